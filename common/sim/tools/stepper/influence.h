/** @file
 *  Which of a thread's reads each of its later events depends on.
 *
 *  Registers cannot be seen, so this is measured. A copy of the process runs the block and keeps a
 *  *script* of what each thread did. Then, in each *experiment*, another copy gives every thread
 *  what the script says that it read, except for one read, which is changed. Threads meet only
 *  through their reads, so one experiment tests them all. An event depends on that read if its
 *  value or its address changes, or if it is a write that no longer happens. */
#pragma once
#include "tools/trace/recording.h"

struct sim_influence {
    /** A bit for each of the thread's turns. It includes the reads that were not tested. */
    uint64_t reads[SIM_TRACED_EVENTS / 64];
    bool unsure; /**< There are such reads, or some tests were left out. */
};

/** Tests the first @p turns events of each thread of @p block, which is about to begin. @p which
 *  is its place in the recording.
 *  It also returns in each copy, where sim_experiment_listener then follows the block. */
void sim_measure_influence(const struct sim_block *block, unsigned which, unsigned turns);
struct sim_influence sim_influence_on(const struct sim_event *event);
