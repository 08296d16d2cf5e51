#include "grader/marking/sandbox.h"
#include "grader/check/protocol.h"
#include "grader/confinement/confinement.h"
#include "grader/folders.h"
#include "grader/marking/machine_faults.h"
#include "grader/options.h"
#include "grader/printable.h"
#include "grader/text_files.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    MB = 1 << 20,
    FILE_LIMIT_MB = 256,
    TOOL_OUTPUT_LIMIT_MB = 32,
    RESERVED_MB = 4096, /**< Address space for the threads' stacks, of which little is touched. */
    MOST_OPEN = 2,
    POLLS_PER_SECOND = 10,
    LONGEST_SLEEP = 30,  /**< In seconds. */
    SLOWEST_MACHINE = 50 /**< Seconds on the clock for each one of processor time. */
};

static struct path open_folders[MOST_OPEN];
static int open_count;
static double seconds_spent;
static bool in_doubt;

double seconds_now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

/** The signals that end a wait: the command is done, or we are told to stop. */
static sigset_t awaited_signals(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGHUP);
    return signals;
}

bool is_interrupted(void)
{
    sigset_t pending;
    sigpending(&pending);
    return sigismember(&pending, SIGINT) || sigismember(&pending, SIGTERM) ||
           sigismember(&pending, SIGHUP);
}

static void remove_open_folders(void)
{
    while (open_count > 0)
        remove_folder(open_folders[--open_count].text);
}

struct sandbox open_sandbox(const struct terms *terms)
{
    choose_confinement();
    static bool cleans_up;
    cleans_up = cleans_up || atexit(remove_open_folders) == 0;
    const sigset_t signals = awaited_signals();
    sigprocmask(SIG_BLOCK, &signals, NULL);
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : "/tmp";
    struct path folder = path_of("%s/warpwise-XXXXXX", parent);
    struct sandbox sandbox = {.terms = terms ? terms : &usual_terms};
    sandbox.total_seconds =
        terms && options.time_limit ? options.time_limit : 60 + 16 * (int)sandbox.terms->seconds;
    if (!mkdtemp(folder.text) || !realpath(folder.text, sandbox.folder.text))
        give_up(STATUS_CANNOT_RUN, "cannot make a temporary folder in %s: %s", parent,
                strerror(errno));
    seconds_spent = open_count > 0 ? seconds_spent : 0;
    open_folders[open_count++] = sandbox.folder;
    hand_over(folder.text);
    return sandbox;
}

void close_sandbox(const struct sandbox *sandbox)
{
    remove_folder(sandbox->folder.text);
    const sigset_t signals = awaited_signals();
    if (--open_count == 0)
        sigprocmask(SIG_UNBLOCK, &signals, NULL);
}

void add_to_sandbox(const struct sandbox *sandbox, const char *name, const char *text)
{
    const struct path path = sandbox_path(sandbox, name);
    remove_folder(path.text);
    require(create_text(path.text, text), "write a temporary file");
    hand_over(path.text);
}

static long long size_of(int descriptor)
{
    struct stat status;
    return fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : 0;
}

static char *read_start(int descriptor)
{
    const long long most = (long long)TOOL_OUTPUT_LIMIT_MB * MB;
    const long long size = size_of(descriptor) < most ? size_of(descriptor) : most;
    char *text = ww_new(size + 1, 1);
    const ssize_t length = size > 0 ? pread(descriptor, text, size, 0) : 0;
    return blank_nuls(text, length > 0 ? length : 0);
}

char *read_from_sandbox(const struct sandbox *sandbox, const char *name)
{
    const int descriptor =
        open(sandbox_path(sandbox, name).text, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
    char *text = read_start(descriptor);
    close(descriptor);
    return text;
}

FILE *open_memory_file(void)
{
    FILE *file = fdopen(memfd_create("warpwise", 0), "w+");
    require(file, "make a file in memory");
    return file;
}

static int own_seconds(const struct sandbox *sandbox, const struct job *job)
{
    return job->seconds             ? job->seconds
           : job->kind == AS_ANSWER ? (int)sandbox->terms->seconds
                                    : COMPILER_SECONDS;
}

/** The job's own limit, or what is left of the total. */
static int seconds_for(const struct sandbox *sandbox, const struct job *job)
{
    const int left = sandbox->total_seconds - (int)seconds_spent;
    return left < own_seconds(sandbox, job) ? left : own_seconds(sandbox, job);
}

static struct allowance allowance_for(const struct sandbox *sandbox, const struct job *job)
{
    // The system cannot limit resident memory, so wait_for() watches an answer's.
    const size_t reserved = job->kind == AS_COMPILER ? 0 : RESERVED_MB;
    const size_t megabytes = megabytes_for(sandbox->terms);
    return (struct allowance){sandbox->folder.text, (size_t)FILE_LIMIT_MB * MB, megabytes * MB,
                              (megabytes + reserved) * MB};
}

static void limit(int resource, rlim_t soft, rlim_t hard)
{
    // This fails only where a stricter limit is already in force.
    setrlimit(resource, &(struct rlimit){soft, hard});
}

/** Nothing that a user has set may change a mark, and an answer sees none of their secrets. */
static void clear_environment(void)
{
    const char *path = getenv("PATH");
    const struct path kept = path_of("%s", path ? path : "/usr/bin:/bin");
    clearenv();
    setenv("PATH", kept.text, 1);
}

static void restrain(const struct sandbox *sandbox, const struct job *job)
{
    limit(RLIMIT_CORE, 0, 0);
    // Only one's own answers go to a GPU, whose driver needs the whole system.
    if (job->kind == AS_GPU_TOOL) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        return;
    }
    clear_environment();
    const struct allowance allowance = allowance_for(sandbox, job);
    limit(RLIMIT_FSIZE, allowance.file_bytes, allowance.file_bytes);
    limit(RLIMIT_CPU, seconds_for(sandbox, job), seconds_for(sandbox, job) + 1);
    limit(RLIMIT_AS, allowance.address_bytes, allowance.address_bytes);
    confine(sandbox->folder.text,
            job->kind == AS_ANSWER ? sandbox_path(sandbox, job->command[0]).text : NULL);
}

/** @p descriptors become the command's standard streams and its record, in that order. @p started
 *  is shared with the parent. */
static __attribute__((noreturn)) void start(const struct sandbox *sandbox, const struct job *job,
                                            const int *descriptors, volatile bool *started)
{
    open_count = 0;
    setpgid(0, 0);
    for (int i = 0; i <= RECORD_DESCRIPTOR; ++i)
        dup2(descriptors[i], i);
    closefrom(RECORD_DESCRIPTOR + 1);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGXFSZ, SIG_DFL);
    require(chdir(sandbox->folder.text) == 0, "enter the temporary folder");
    restrain(sandbox, job);
    setenv("TMPDIR", sandbox->folder.text, 1);
    for (const char *const *setting = job->settings; setting && *setting; ++setting)
        putenv((char *)*setting);
    *started = true;
    execvp(job->command[0], (char *const *)job->command);
    *started = false;
    fprintf(stderr, "cannot start %s: %s\n", job->command[0], strerror(errno));
    _exit(STATUS_CANNOT_RUN);
}

static bool printed_too_much(const struct job *job, const int *descriptors)
{
    const long long most = job->kind == AS_COMPILER ? TOOL_OUTPUT_LIMIT_MB : OUTPUT_LIMIT_MB;
    return size_of(descriptors[STDOUT_FILENO]) > most * MB ||
           size_of(descriptors[STDERR_FILENO]) > most * MB;
}

struct process_state {
    bool sleeps;         /**< It waits, and not for a processor or a disk. */
    unsigned long ticks; /**< Of processor time. */
    long megabytes;      /**< Resident. */
};

static struct process_state state_of(pid_t process)
{
    enum { STATE = 3, USER_TIME = 14, SYSTEM_TIME = 15, RESIDENT_PAGES = 24 };
    struct process_state state = {0};
    char line[1024];
    FILE *file = fopen(ww_phrase("/proc/%d/stat", (int)process).text, "r");
    char *rest = file && fgets(line, sizeof line, file) ? strrchr(line, ')') : NULL;
    for (int number = STATE - 1; rest; ++number) {
        const char *field = strsep(&rest, " ");
        state.sleeps |= number == STATE && *field == 'S';
        if (number == USER_TIME || number == SYSTEM_TIME)
            state.ticks += strtoul(field, NULL, 10);
        if (number == RESIDENT_PAGES)
            state.megabytes = strtol(field, NULL, 10) * sysconf(_SC_PAGESIZE) / MB;
    }
    if (file)
        fclose(file);
    return state;
}

static int longest_sleep(const struct sandbox *sandbox, const struct job *job)
{
    // A program on a GPU sleeps or spins while its kernels run, and its outcome changes no mark.
    return job->kind == AS_GPU_TOOL || sandbox->total_seconds < LONGEST_SLEEP
               ? sandbox->total_seconds
               : LONGEST_SLEEP;
}

/** Waits until @p child has ended, which gives EXITED, or until it must be stopped. No ending goes
 *  by the clock, so none depends on what else the machine is doing. */
static enum ending wait_for(const struct sandbox *sandbox, const struct job *job,
                            const int *descriptors, pid_t child)
{
    const sigset_t signals = awaited_signals();
    const struct timespec poll = {.tv_nsec = 1000000000 / POLLS_PER_SECOND};
    const int most_seconds = SLOWEST_MACHINE * own_seconds(sandbox, job);
    unsigned long ticks = 0;
    for (int polls = 0, asleep = 0; polls < most_seconds * POLLS_PER_SECOND || asleep > 0;
         ++polls) {
        siginfo_t ended = {0};
        waitid(P_PID, child, &ended, WEXITED | WNOHANG | WNOWAIT);
        if (printed_too_much(job, descriptors))
            return TOO_MUCH_OUTPUT;
        if (ended.si_pid == child)
            return EXITED;
        const struct process_state state =
            job->kind == AS_ANSWER ? state_of(child) : (struct process_state){0};
        if (state.megabytes > megabytes_for(sandbox->terms))
            return OUT_OF_MEMORY;
        const bool waits = job->kind == AS_GPU_TOOL || (state.sleeps && state.ticks == ticks);
        asleep = waits ? asleep + 1 : 0;
        ticks = state.ticks;
        if (asleep > longest_sleep(sandbox, job) * POLLS_PER_SECOND)
            return ASLEEP;
        const int caught = sigtimedwait(&signals, NULL, &poll);
        if (caught > 0 && caught != SIGCHLD) {
            raise(caught); // It stays pending until the sandbox is closed.
            return ASLEEP;
        }
    }
    kill(-child, SIGKILL);
    give_up(STATUS_CANNOT_RUN, "the machine is stuck or far too busy: %s has not ended in %d s",
            job->command[0], most_seconds);
}

/** A compiler's own children are counted too. */
static double seconds_in(const struct rusage *usage)
{
    struct timeval spent;
    timeradd(&usage->ru_utime, &usage->ru_stime, &spent);
    return (double)spent.tv_sec + (double)spent.tv_usec * 1e-6;
}

static enum ending ending_of(const struct sandbox *sandbox, const struct job *job, int status,
                             const struct rusage *usage)
{
    const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    // The signal may have gone to one of a compiler's own children, a little before its time.
    const int seconds = seconds_for(sandbox, job);
    const double slack = job->kind == AS_COMPILER ? 0.05 : 0;
    if (signal == SIGXCPU || (status != 0 && seconds_in(usage) >= seconds * (1 - slack)))
        return seconds < own_seconds(sandbox, job) ? OUT_OF_TOTAL_TIME : OUT_OF_TIME;
    if (signal == SIGXFSZ)
        return TOO_MUCH_OUTPUT;
    // A compiler that is refused an allocation just fails, but no sound answer comes near the
    // limit.
    const long most = megabytes_for(sandbox->terms) * 1024L;
    if (job->kind == AS_ANSWER ? usage->ru_maxrss > most
                               : status != 0 && usage->ru_maxrss > most * 2 / 3)
        return OUT_OF_MEMORY;
    return signal ? CRASHED : EXITED;
}

static int limit_of(const struct sandbox *sandbox, const struct job *job, enum ending ending)
{
    return ending == OUT_OF_TIME         ? own_seconds(sandbox, job)
           : ending == OUT_OF_TOTAL_TIME ? sandbox->total_seconds
           : ending == ASLEEP            ? longest_sleep(sandbox, job)
           : ending == OUT_OF_MEMORY     ? megabytes_for(sandbox->terms)
                                         : OUTPUT_LIMIT_MB;
}

static struct outcome run_job(const struct sandbox *sandbox, const struct job *job, bool *started)
{
    int channel[2];
    const char *input = job->input ? job->input : "";
    require(pipe(channel) == 0 && write(channel[1], input, strlen(input)) >= 0, "make a pipe");
    close(channel[1]);
    FILE *printed = open_memory_file();
    FILE *errors = open_memory_file();
    // The record moves to a high number, so that setting the first three cannot replace it.
    const int record = fcntl(job->record ? fileno(job->record) : channel[0], F_DUPFD, 10);
    require(record >= 0, "open the record");
    const int descriptors[] = {channel[0], fileno(printed), fileno(errors), record};

    fflush(stdout);
    const pid_t child = fork();
    require(child >= 0, "start a process");
    if (child == 0)
        start(sandbox, job, descriptors, started);
    setpgid(child, child);
    close(channel[0]);
    close(record);
    const enum ending stopped = wait_for(sandbox, job, descriptors, child);
    kill(-child, SIGKILL);
    kill(child, SIGKILL); // In case it has left its group.
    int status;
    struct rusage usage;
    require(wait4(child, &status, 0, &usage) == child, "wait for a process");
    struct outcome outcome = {.ending = stopped == EXITED ? ending_of(sandbox, job, status, &usage)
                                                          : stopped,
                              .code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status),
                              .printed = read_start(fileno(printed)),
                              .errors = read_start(fileno(errors))};
    outcome.limit = limit_of(sandbox, job, outcome.ending);
    seconds_spent += seconds_in(&usage);
    fclose(printed);
    fclose(errors);
    return outcome;
}

struct outcome run_in_sandbox(const struct sandbox *sandbox, const struct job *job)
{
    if (seconds_for(sandbox, job) <= 0)
        return (struct outcome){OUT_OF_TOTAL_TIME, 0, sandbox->total_seconds, ww_new(1, 1),
                                ww_new(1, 1)};
    bool *started =
        mmap(NULL, sizeof *started, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    require(started != MAP_FAILED, "start a process");
    struct outcome outcome = run_job(sandbox, job, started);
    if (!succeeded(&outcome) && !is_interrupted() && job->kind != AS_GPU_TOOL) {
        if (!*started && outcome.ending == EXITED)
            give_up(STATUS_CANNOT_RUN, "in %s%s: %s", sandbox->folder.text, doubt_about_user(),
                    printable(strsep(&outcome.errors, "\n")).text);
        in_doubt |= examine_failure(job, &outcome, allowance_for(sandbox, job));
    }
    munmap(started, sizeof *started);
    return outcome;
}

double pause_total_time(void)
{
    const double spent = seconds_spent;
    seconds_spent = 0;
    return spent;
}

void resume_total_time(double spent)
{
    seconds_spent = spent;
}

bool take_doubt(void)
{
    const bool doubt = in_doubt;
    in_doubt = false;
    return doubt;
}
