/** @file
 *  Carrying out a warp operation once its lanes have come, and waking them. */
#pragma once
#include "core/grid.h"

/** Completes the operation at which @p waiter waits, if all of its live lanes are there too. */
void sim_try_warp(const struct sim_thread *waiter);
/** No thread of @p block can run. If some lanes wait at a warp operation for one that is
 *  elsewhere, this lets them go on without it, and returns true. */
bool sim_free_stuck_warp(struct sim_block *block);
/** Completes each operation in the warp of @p thread that has all of its live lanes. */
void sim_retry_warp(const struct sim_thread *thread);
