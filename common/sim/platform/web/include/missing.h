/** @file
 *  What our code uses of Linux's C library, and WASI's lacks. It comes before each file, and
 *  missing.c defines it. */
#pragma once

#include <errno.h>
#include <fenv.h>
#include <fnmatch.h>
#include <libgen.h>
#include <stddef.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define M_LOG2El 1.442695040888963407359924681001892137L

/* A program has the processor to itself, and there is one process, one user and one thread. */
#define CLOCK_PROCESS_CPUTIME_ID CLOCK_MONOTONIC
#define CLOCK_THREAD_CPUTIME_ID CLOCK_MONOTONIC
#define getpid() 1
#define dup(descriptor) (-1)
#define fchown(descriptor, user, group) 0
#define chmod(path, mode) ((void)(path), (void)(mode), 0)
#define umask(mask) ((void)(mask), 0)
#define pthread_cond_clockwait(condition, mutex, clock, time)                                      \
    ((void)(condition), (void)(mutex), ETIMEDOUT)
#define pthread_mutex_clocklock(mutex, clock, time) ((void)(mutex), ETIMEDOUT)

/* Nothing says how much memory is used or allowed. An allocation that does not fit fails. */
struct mallinfo2 {
    size_t uordblks, hblkhd;
};
struct rlimit {
    size_t rlim_cur, rlim_max;
};
enum { RLIMIT_AS, RLIMIT_DATA };
#define RLIM_INFINITY ((size_t)-1)
#define mallinfo2() ((struct mallinfo2){0, 0})
#define getrlimit(resource, limit) ((void)(resource))

/* WebAssembly rounds only to the nearest. Asking for another way ends the program. */
enum { FE_TOWARDZERO = 1, FE_DOWNWARD, FE_UPWARD };
#define fesetround sim_set_rounding
int sim_set_rounding(int mode);

/* GNU's, which never changes its argument. */
#define basename sim_basename
char *sim_basename(const char *path);

/* With `?(a|b)`, `@(a|b)`, `*(a|b)` and `+(a|b)`. */
#define FNM_EXTMATCH 0
#define fnmatch sim_match_pattern
int sim_match_pattern(const char *pattern, const char *text, int flags);

void qsort_r(void *items, size_t count, size_t bytes,
             int (*compare)(const void *, const void *, void *), void *context);
