/** @file
 *  The host's place on the estimated time line, which is what a program's clocks tell.
 *
 *  What a CUDA call takes is estimated. What the program's own code takes can only be measured, and
 *  must not blur an estimate. So it counts in just these cases:
 *
 *  | Host code | Counts as |
 *  |---|---|
 *  | between two readings of a clock, or two events, with no GPU work between | the time it took |
 *  | otherwise, 10 ms or more of it between two CUDA calls | its processor time |
 *  | a sleep | the time that was asked for | */
#pragma once
#include <stdbool.h>
#include <stdint.h>

/** Nanoseconds since the program began. Whole numbers give a span the same length anywhere. */
typedef int64_t sim_time;

enum { SIM_MICROSECOND = 1000, SIM_SECOND = 1000000000 };

static inline sim_time sim_from_us(double microseconds)
{
    return (sim_time)(microseconds * SIM_MICROSECOND + 0.5);
}

static inline sim_time sim_later(sim_time one, sim_time other)
{
    return one > other ? one : other;
}

enum sim_timer { SIM_NO_TIMER, SIM_WALL_CLOCK, SIM_PROCESSOR_CLOCK, SIM_EVENT };

/** The program reads a timer. No timer ever runs backwards. */
sim_time sim_read_timer(enum sim_timer timer);
/** The same as a wall clock, but it is no reading. */
sim_time sim_host_time(void);

/** A CUDA call that does no work on the GPU takes this long. */
void sim_host_spends(double microseconds);
/** The host hands the GPU some work, or waits for it, until @p end. */
void sim_host_serves_gpu(sim_time end);

/** A thread is about to sleep for @p length. Returns when it will wake. */
sim_time sim_host_falls_asleep(sim_time length);
void sim_host_wakes(sim_time time);

/** Says, once, that timers tell estimates. */
void sim_label_timers(void);
