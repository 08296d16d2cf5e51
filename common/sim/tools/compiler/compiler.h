/** @file
 *  What nvcc would make of the code on one thread's path.
 *
 *  The simulator runs code that is built with no optimisation. This goes over the same code again
 *  with symbols in place of values, and does as nvcc does: it folds constants, computes nothing
 *  twice, unrolls loops, keeps values in registers, and joins neighbouring accesses. */
#pragma once
#include "tools/cost/ways.h"

struct sim_path_entry {
    const struct sim_event *event;
    size_t offset; /**< Of an access. */
};

/** Adds to the fate of each tally on the path, and to the arithmetic of each basic block. Returns
 *  how many registers the thread needs. Call it once the caches have been settled. */
unsigned sim_compile_path(const struct sim_path_entry *entries, size_t count);
/** The same for a basic block that no followed thread has come to. */
void sim_compile_block(struct sim_block_tally *block);
/** Call after the last path of a launch. */
void sim_end_compiling(void);
