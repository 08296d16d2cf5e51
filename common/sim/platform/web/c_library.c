/** @file
 *  Where WASI's C library would make a program behave otherwise than on Linux. */
#include "base/fatal.h"
#include "platform/web/host.h"

#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>

/** The library's own is a trap, which would pass for a kernel's crash. */
void abort(void)
{
    sim_host_abort();
}

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                   void *argument)
{
    (void)thread, (void)attributes, (void)run, (void)argument;
    ww_fatal_now("simcc", WW_CANNOT_RUN, "a program cannot start host threads in a browser");
}

int __cxa_atexit(void (*destroy)(void *), void *object, void *library);

/** The one thread ends when the program does. */
int __cxa_thread_atexit(void (*destroy)(void *), void *object, void *library)
{
    return __cxa_atexit(destroy, object, library);
}

/* rand() gives glibc's numbers: each is the sum of the 3rd and the 31st before it. */
enum { LONG_LAG = 31, SHORT_LAG = 3 };

static uint32_t latest[LONG_LAG];
static int oldest = -1;

int rand(void)
{
    if (oldest < 0)
        srand(1);
    const uint32_t sum = latest[oldest] += latest[(oldest + LONG_LAG - SHORT_LAG) % LONG_LAG];
    oldest = (oldest + 1) % LONG_LAG;
    return (int)(sum >> 1);
}

void srand(unsigned seed)
{
    int64_t word = (int32_t)(seed ? seed : 1);
    for (int i = 0; i < LONG_LAG; i++) {
        latest[i] = (uint32_t)word;
        word = (16807 * word % INT32_MAX + INT32_MAX) % INT32_MAX;
    }
    oldest = SHORT_LAG;
    for (int i = 0; i < 10 * LONG_LAG; i++)
        rand();
}
