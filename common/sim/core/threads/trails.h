/** @file
 *  Keeps each thread's place in the source, as simcc/trail.h describes it. */
#pragma once
#include "simcc/trail.h"

/** Below zero if a warp comes to @p one before @p other, and zero if they are the same place. */
int sim_compare_trails(const struct simcc_trail *one, const struct simcc_trail *other);
