/** @file
 *  The end of a program that has reached something that the simulator cannot run. */
#include "core/fatal.h"
#include "core/stopping.h"
#include "core/worker_lock.h"
#include "cuda/calls.h"
#include "report/source.h"

void simcc_refuse(const char *reason)
{
    sim_end_any_rehearsal();
    sim_end_any_trial();
    SIM_ALONE;
    const struct sim_place place = sim_host_place();
    const struct sim_line line = sim_line_at(&place, 0);
    ww_fatal_now(line.file ? ww_format("%s:%d", line.file, line.number) : "simcc", WW_CANNOT_RUN,
                 "error: %s", reason);
}
