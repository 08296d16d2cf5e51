/** @file
 *  What a program's clocks and its sleeps share. */
#pragma once
#include "platform/clocks.h"
#include "tools/estimate/host_time.h"

/** What @p clock tells at time 0 of the estimated time line, or -1 if there is no such clock. */
sim_time sim_clock_origin(clockid_t clock);

static inline struct timespec sim_as_timespec(sim_time time)
{
    return (struct timespec){time / SIM_SECOND, time % SIM_SECOND};
}
