/** @file
 *  Has each launch counted and estimated, in a program that can tell the difference. */
#pragma once
#include "core/settings.h"
#include "tools/estimate/model.h"

static inline bool sim_estimates_times(void)
{
    return sim_settings.reads_timers || sim_settings.cost;
}

/** Of the latest launch, or null if it was not estimated. */
const struct sim_estimate *sim_launch_estimate(void);
