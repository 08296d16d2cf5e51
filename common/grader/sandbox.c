#include "sandbox.h"
#include "check/protocol.h"
#include "options.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <grp.h>
#include <pwd.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MB = 1 << 20, COMPILER_FILE_LIMIT_MB = 64, CANNOT_START = 127 };

static uid_t user;
static gid_t group;

static void require(bool done, const char *what)
{
    if (!done)
        give_up(STATUS_CANNOT_RUN, "cannot %s: %s", what, strerror(errno));
}

void check_sandbox_user(void)
{
    if (!options.run_as)
        return;
    const struct passwd *entry = getpwnam(options.run_as);
    if (!entry)
        give_up(STATUS_BAD_USAGE, "RUN_AS is \"%s\", but there is no such user", options.run_as);
    if (geteuid() != 0)
        give_up(STATUS_BAD_USAGE, "RUN_AS works only for root");
    user = entry->pw_uid;
    group = entry->pw_gid;
}

static double now(void)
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

struct sandbox open_sandbox(void)
{
    const sigset_t signals = awaited_signals();
    sigprocmask(SIG_BLOCK, &signals, NULL);
    const char *parent = getenv("TMPDIR");
    struct path folder = path_of("%s/warpwise-XXXXXX", parent && *parent ? parent : "/tmp");
    struct sandbox sandbox = {.deadline = now() + options.time_limit};
    require(mkdtemp(folder.text) && realpath(folder.text, sandbox.folder.text),
            "make a temporary folder");
    if (options.run_as)
        require(chown(folder.text, user, group) == 0, "hand over the temporary folder");
    return sandbox;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

void close_sandbox(const struct sandbox *sandbox)
{
    nftw(sandbox->folder.text, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    const sigset_t signals = awaited_signals();
    sigprocmask(SIG_UNBLOCK, &signals, NULL);
}

void add_to_sandbox(const struct sandbox *sandbox, const char *name, const char *text)
{
    const struct path path = path_of("%s/%s", sandbox->folder.text, name);
    require(create_text(path.text, text), "write a temporary file");
    if (options.run_as)
        require(lchown(path.text, user, group) == 0, "hand over a temporary file");
}

static void limit(int resource, rlim_t soft, rlim_t hard)
{
    // This fails only where a stricter limit is already in force.
    setrlimit(resource, &(struct rlimit){soft, hard});
}

/** Nothing that a user has set may change a mark, and an answer sees none of their secrets. */
static void replace_environment(void)
{
    const char *path = getenv("PATH");
    const struct path kept = path_of("%s", path ? path : "/usr/bin:/bin");
    clearenv();
    setenv("PATH", kept.text, 1);
    setenv("SIMCC_MEMORY", "64M", 1);
    setenv("SIMCC_STEPS", "10000000", 1);
}

static void confine(enum confinement confinement)
{
    if (options.run_as)
        require(setgroups(0, NULL) == 0 && setgid(group) == 0 && setuid(user) == 0, "change user");
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    limit(RLIMIT_CORE, 0, 0);
    if (confinement == AS_GPU_TOOL)
        return;
    replace_environment();
    const rlim_t file_mb = confinement == AS_ANSWER ? OUTPUT_LIMIT_MB : COMPILER_FILE_LIMIT_MB;
    limit(RLIMIT_FSIZE, file_mb * MB, file_mb * MB);
    limit(RLIMIT_CPU, CPU_LIMIT_SECONDS, CPU_LIMIT_SECONDS + 1);
    limit(RLIMIT_AS, (rlim_t)MEMORY_LIMIT_MB * MB, (rlim_t)MEMORY_LIMIT_MB * MB);
    if (confinement == AS_ANSWER)
        limit(RLIMIT_NPROC, 0, 0);
}

/** @p descriptors become the command's standard streams and its verdict, in that order. */
static __attribute__((noreturn)) void start(const struct sandbox *sandbox,
                                            enum confinement confinement,
                                            const char *const *command, const int *descriptors)
{
    setpgid(0, 0);
    for (int i = 0; i <= VERDICT_DESCRIPTOR; ++i)
        dup2(descriptors[i], i);
    closefrom(VERDICT_DESCRIPTOR + 1);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGXFSZ, SIG_DFL);
    require(chdir(sandbox->folder.text) == 0, "enter the temporary folder");
    confine(confinement);
    setenv("TMPDIR", sandbox->folder.text, 1);
    execvp(command[0], (char *const *)command);
    fprintf(stderr, "cannot start %s: %s\n", command[0], strerror(errno));
    _exit(CANNOT_START);
}

/** Waits until @p child has ended or must be stopped. Returns false if time ran out. */
static bool wait_for(const struct sandbox *sandbox, pid_t child)
{
    const sigset_t signals = awaited_signals();
    for (;;) {
        siginfo_t ended = {0};
        waitid(P_PID, child, &ended, WEXITED | WNOHANG | WNOWAIT);
        if (ended.si_pid == child)
            return true;
        if (now() > sandbox->deadline)
            return false;
        const int caught = sigtimedwait(&signals, NULL, &(struct timespec){.tv_nsec = 100000000});
        if (caught > 0 && caught != SIGCHLD) {
            raise(caught); // It stays pending until the sandbox is closed.
            return false;
        }
    }
}

/** Closes @p file, and returns the start of what it holds. */
static char *collect(FILE *file)
{
    char *text = malloc((size_t)OUTPUT_LIMIT_MB * MB + 1);
    require(text, "hold a program's output");
    rewind(file);
    const size_t size = fread(text, 1, (size_t)OUTPUT_LIMIT_MB * MB, file);
    fclose(file);
    return blank_nuls(text, size);
}

static enum ending ending_of(int status, const struct rusage *usage)
{
    const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    // The signal may have gone to one of a compiler's own children, whose time is counted here.
    struct timeval spent;
    timeradd(&usage->ru_utime, &usage->ru_stime, &spent);
    if (signal == SIGXCPU || (status != 0 && spent.tv_sec >= CPU_LIMIT_SECONDS - 1))
        return OUT_OF_TIME;
    if (signal == SIGXFSZ)
        return TOO_MUCH_OUTPUT;
    // A refused allocation sends no signal of its own, but no sound answer comes near the limit.
    if (status != 0 && usage->ru_maxrss > MEMORY_LIMIT_MB * 1024 * 2 / 3)
        return OUT_OF_MEMORY;
    return signal ? CRASHED : EXITED;
}

struct outcome run_in_sandbox(const struct sandbox *sandbox, enum confinement confinement,
                              const char *const *command, const char *input)
{
    int channel[2];
    require(pipe(channel) == 0 && write(channel[1], input, strlen(input)) >= 0, "make a pipe");
    close(channel[1]);
    FILE *printed = tmpfile();
    FILE *errors = tmpfile();
    FILE *verdict = tmpfile();
    require(printed && errors && verdict, "make a temporary file");
    const int descriptors[] = {channel[0], fileno(printed), fileno(errors), fileno(verdict)};

    const pid_t child = fork();
    require(child >= 0, "start a process");
    if (child == 0)
        start(sandbox, confinement, command, descriptors);
    setpgid(child, child);
    close(channel[0]);
    const bool in_time = wait_for(sandbox, child);
    kill(-child, SIGKILL);
    kill(child, SIGKILL); // In case it has left its group.
    int status;
    struct rusage usage;
    require(wait4(child, &status, 0, &usage) == child, "wait for a process");
    return (struct outcome){.ending = in_time ? ending_of(status, &usage) : OUT_OF_TIME,
                            .code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status),
                            .printed = collect(printed),
                            .errors = collect(errors),
                            .verdict = collect(verdict)};
}

void free_outcome(struct outcome *outcome)
{
    free(outcome->printed);
    free(outcome->errors);
    free(outcome->verdict);
}
