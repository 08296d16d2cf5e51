/** @file
 *  Runs the rest of a block on trial, and takes all of it back.
 *
 *  A rehearsal is of one thread alone. In a trial the whole block goes on, with real barriers and
 *  shuffles, while the other blocks stand still. Only listeners marked `hears_trials` hear of it.
 *  The order of the threads does not depend on how many steps each takes. */
#pragma once
#include "core/grid.h"

struct sim_trial {
    uint64_t steps;
    bool finished, ran_out; /**< Neither, if it was stopped, or waits for another block. */
    bool exited[SIM_MAX_THREADS];
};

/** Calls @p judge on a stack of its own, while sim_current stands here. Like setjmp, this returns
 *  once in each trial that the judge runs, and then once more for real. */
void sim_hold_trials(void (*judge)(void));
/** For the judge: one trial, of at most about @p steps. */
void sim_run_trial(struct sim_trial *trial, uint64_t steps);
/** Call in a trial before changing anything but the block's stacks and shared variables. */
void sim_keep_until_after_trial(void *start, size_t bytes);
