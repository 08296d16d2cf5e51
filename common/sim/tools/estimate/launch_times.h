/** @file
 *  Has each launch counted and estimated, in a program that can tell the difference. */
#pragma once
#include "core/settings.h"

static inline bool sim_estimates_times(void)
{
    return sim_shows_times() || sim_settings.cost;
}

/** What the time line needs of an estimate. It is all zeros if there is none. */
struct sim_launch_time {
    double us, share;
    double lane_instructions;
};

/** The latest launch's. One that is not run, as it repeats another, is given that one's. */
extern struct sim_launch_time sim_launch_time;

/** Turns a thread's @p cycles in the running launch into a reading that no later launch's is below.
 *  Any core may call it. */
uint64_t sim_since_first_launch(uint64_t cycles);
