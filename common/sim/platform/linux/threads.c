#include "platform/threads.h"
#include <link.h>
#include <sched.h>
#include <signal.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/** The simulator's threads, which never end, and the process that they belong to. */
static unsigned started;
static pid_t started_in;

unsigned sim_usable_cores(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (unsigned)CPU_COUNT(&cores) : 1;
}

static int add_thread_locals(struct dl_phdr_info *object, size_t size, void *bytes)
{
    (void)size;
    for (int i = 0; i < object->dlpi_phnum; i++)
        if (object->dlpi_phdr[i].p_type == PT_TLS)
            *(size_t *)bytes += object->dlpi_phdr[i].p_memsz + 2 * object->dlpi_phdr[i].p_align;
    return 0;
}

int sim_start_host_thread(sim_host_thread *thread, void *(*run)(void *), void *argument)
{
    sigset_t others, before;
    sigfillset(&others);
    // Crashes are the thread's own, and so is the interrupt of signals.c.
    for (const int *own = (const int[]){SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGURG, 0}; *own; own++)
        sigdelset(&others, *own);
    pthread_sigmask(SIG_SETMASK, &others, &before);
    size_t stack_bytes = 1 << 20; // Thread-local variables come out of the stack, and may be large.
    dl_iterate_phdr(add_thread_locals, &stack_bytes);
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, stack_bytes);
    const int error = pthread_create(thread, &small, run, argument);
    pthread_attr_destroy(&small);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    started = (started_in == getpid() ? started : 0) + !error;
    started_in = getpid();
    return error;
}

bool sim_program_has_threads(void)
{
    struct stat folder; // It has two links, and one for each thread.
    return stat("/proc/self/task", &folder) != 0 ||
           folder.st_nlink != 2 + 1 + (started_in == getpid() ? started : 0);
}

sim_host_thread sim_this_host_thread(void)
{
    return pthread_self();
}

void sim_call_in_copies(void (*forget)(void))
{
    pthread_atfork(NULL, NULL, forget);
}

void sim_rest(double seconds)
{
    const long long nanoseconds = (long long)(seconds * 1e9);
    if (nanoseconds)
        nanosleep(&(struct timespec){nanoseconds / 1000000000, nanoseconds % 1000000000}, NULL);
    else
        sched_yield();
}

static double seconds_on(clockid_t clock)
{
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

double sim_wall_seconds(void)
{
    return seconds_on(CLOCK_MONOTONIC);
}

double sim_thread_seconds(sim_host_thread thread)
{
    clockid_t clock;
    pthread_getcpuclockid(thread, &clock);
    return seconds_on(clock);
}
