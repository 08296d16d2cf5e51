/** @file
 *  Makes a launch's sim_launch_work from the tallies of its measured blocks. */
#pragma once
#include "tools/cost/tallies.h"
#include "tools/cost/ways.h"

void sim_begin_measuring(struct sim_caches caches);
void sim_begin_measured_block(struct sim_counted_block *block);
/** Likewise for a block that was only counted. @p mean_load is that of its warps. */
void sim_end_counted_block(struct sim_counted_block *block, double mean_load);
/** The work lasts until the next launch is measured. */
const struct sim_launch_work *sim_end_measuring(void);
