/** @file
 *  What hooks.c and the later listeners need of the counts. */
#pragma once
#include "report/source.h"
#include "tools/cost/ways.h"

/** For a block that is followed, in place of announcing to every listener. */
void sim_count_access(const struct sim_access *access);
/** The table of the launch that has just ended, if costs are to be printed. */
const char *sim_cost_table(void);
/** Adds that launch's estimate to what simcc_take_cost() will give. */
void sim_count_time(unsigned long long nanoseconds);

/** Passes this on to the watcher of simcc_set_line_watcher(), if there is one. */
void sim_tell_line_cost(struct sim_line line, const struct simcc_cost *cost);
