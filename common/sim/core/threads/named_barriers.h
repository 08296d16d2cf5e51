/** @file
 *  PTX's 16 barriers, at each of which some of a block's warps meet. */
#pragma once
#include "core/grid.h"

/** Counts a warp whose @p lanes have come to the barrier. @p threads is 0 for the whole block. */
void sim_reach_named_barrier(struct sim_thread *lanes, unsigned name, unsigned threads,
                             unsigned votes, bool waits);

/** Call when a thread has exited, since a barrier of the whole block waits only for the live. */
void sim_retry_named_barriers(struct sim_block *block);

/** Stops the grid if any of a stuck block's warps waits at such a barrier. Returns whether it did.
 */
bool sim_stop_stuck_barrier(const struct sim_block *block);
