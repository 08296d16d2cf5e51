/** @file
 *  The calls by which a program reads a timer. simcc sends a .cu file's calls here.
 *
 *  The linker takes this file only for a program that has such a call. Those that wait are in
 *  sleeps.c, since a program that only sleeps needs no estimates. */
#include "cuda/timers.h"
#include "checks/calls/timers.h"
#include "core/grid.h"
#include "core/steps.h"
#include "cuda/calls.h"
#include "tools/compiler/recipes.h"
#include "tools/estimate/launch_times.h"
#include "tools/estimate/model.h"
#include "tools/estimate/thread_clocks.h"

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end)
{
    return sim_time_between(milliseconds, start, end);
}

/** Returns nanoseconds, or -1 if there is no such clock. */
static sim_time read_clock(clockid_t clock)
{
    sim_note_clock_read();
    if (sim_settings.has_real_timers)
        return sim_real_nanoseconds(clock);
    const sim_time origin = sim_clock_origin(clock);
    const bool is_processors = sim_is_processor_clock(clock);
    return origin < 0
               ? -1
               : origin + sim_read_timer(is_processors ? SIM_PROCESSOR_CLOCK : SIM_WALL_CLOCK);
}

int simcc_timed_clock_gettime(clockid_t clock, struct timespec *time)
{
    const sim_time now = read_clock(clock);
    if (now < 0)
        return -1;
    *time = sim_as_timespec(now);
    return 0;
}

int simcc_timed_timespec_get(struct timespec *time, int base)
{
    if (base != TIME_UTC)
        return timespec_get(time, base);
    simcc_timed_clock_gettime(CLOCK_REALTIME, time);
    return base;
}

/** @p time is a `struct timeval`, and @p zone a `struct timezone`, which is always zeros. */
int simcc_timed_gettimeofday(time_t time[2], int zone[2])
{
    const sim_time now = read_clock(CLOCK_REALTIME);
    if (time) {
        time[0] = now / SIM_SECOND;
        time[1] = now % SIM_SECOND / SIM_MICROSECOND;
    }
    if (zone)
        zone[0] = zone[1] = 0;
    return 0;
}

long long simcc_clock(void)
{
    __atomic_store_n(&sim_grid.has_effects, true, __ATOMIC_RELAXED);
    if (sim_settings.has_real_timers || !sim_current)
        return (long long)sim_steps();
    sim_label_timers();
    return (long long)sim_since_first_launch(sim_read_thread_clock());
}

long long simcc_global_timer(void)
{
    return (long long)((double)simcc_clock() * SIM_MICROSECOND / sim_gpu()->clock_mhz);
}

clock_t simcc_libc_clock(void)
{
    if (sim_current)
        return (clock_t)simcc_clock();
    return read_clock(CLOCK_PROCESS_CPUTIME_ID) / (SIM_SECOND / CLOCKS_PER_SEC);
}

double simcc_timed_omp_get_wtime(void)
{
    return (double)read_clock(CLOCK_MONOTONIC) / SIM_SECOND;
}

/* A std::chrono::time_point is returned as its count. */

int64_t simcc_steady_nanoseconds(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

int64_t simcc_system_nanoseconds(void)
{
    return read_clock(CLOCK_REALTIME);
}

int64_t simcc_system_microseconds(void)
{
    return read_clock(CLOCK_REALTIME) / SIM_MICROSECOND;
}

/* After the settings are read, and before the program's own constructors. */
__attribute__((constructor(102))) static void announce_timers(void)
{
    static const void *const clocks[] = {simcc_clock, simcc_global_timer, simcc_libc_clock};
    sim_name_clocks(clocks, sizeof clocks / sizeof *clocks);
    sim_settings.has_timers = true;
}
