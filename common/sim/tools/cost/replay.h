/** @file
 *  Lays a warp's ways side by side. Lanes that reach an instruction in the same turn of the same
 *  loops run it together, as they would on a GPU. */
#pragma once
#include "tools/cost/ways.h"

/** Counts and forgets the warp's ways. Call it when no lane has any catching up to do. */
void sim_replay_ways(struct sim_warp_log *warp);
/** Counts and forgets what all lanes have already done. Returns false if that is little. */
bool sim_replay_common_start(struct sim_warp_log *warp);
