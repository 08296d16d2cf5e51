/** @file
 *  Which blocks of a launch are counted, when not all are, and how many each stands for.
 *
 *  The first two and the last stand for themselves. The rest are cut into equal stretches, and one
 *  block of each is counted. The more work the first block has, the fewer the stretches. */
#pragma once
#include "core/grid.h"

/** How many blocks of the launch one counted block stands for. */
struct sim_weights {
    unsigned long long written;  /**< In the counts of the source as written. */
    unsigned long long measured; /**< In the launch's sim_launch_work. */
};

void sim_begin_choice(void);
/** The first block has ended. @p load is how many requests and laps its warps had. */
void sim_choose_by_load(unsigned long long load);
/** 0 if the block is not chosen. */
unsigned long long sim_weight_of_block(uint64_t rank);
