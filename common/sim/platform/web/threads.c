#include "platform/threads.h"

#include "base/fatal.h"
#include "platform/clocks.h"

unsigned sim_usable_cores(void)
{
    return 1;
}

int sim_start_host_thread(sim_host_thread *thread, void *(*run)(void *), void *argument)
{
    (void)thread, (void)run, (void)argument;
    ww_fatal_now("simcc", WW_CANNOT_RUN,
                 "unchecked blocks cannot run in a browser, which gives a program one thread");
}

bool sim_program_has_threads(void)
{
    return false;
}

sim_host_thread sim_this_host_thread(void)
{
    return pthread_self();
}

void sim_call_in_copies(void (*forget)(void))
{
    (void)forget;
}

void sim_rest(double seconds)
{
    (void)seconds; // There is nobody to leave the core to.
}

double sim_wall_seconds(void)
{
    return 1e-9 * (double)sim_real_nanoseconds(CLOCK_MONOTONIC);
}

double sim_thread_seconds(sim_host_thread thread)
{
    (void)thread;
    return sim_wall_seconds();
}
