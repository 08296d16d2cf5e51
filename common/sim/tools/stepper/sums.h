/** @file
 *  Atomic additions of integers whose results no thread uses, as in a histogram.
 *
 *  In the run, one thread may make all of its additions before the next thread's first, which would
 *  take a step for each. They give the same sum in any order. So they go in the order of the
 *  program, and each shows the sum that this order gives. */
#pragma once

#include "tools/trace/rows.h"

/** Call this before the recording is lined up, once its influences have been measured. */
void sim_let_sums_commute(const struct sim_recording *recording);

/** Works out those additions' values and givers for the order of @p lineup, in which each row's
 *  events must be in order of time. */
void sim_redo_sums(const struct sim_lineup *lineup);
