/** @file
 *  Which lanes of a warp are together.
 *
 *  A GPU runs a warp's lanes in step, one side of a branch after the other, and they meet again
 *  where the sides join. Here each lane runs alone, so one that needs to know stops until the rest
 *  of its warp has stopped too. Then those that are furthest behind go on, together. */
#pragma once
#include "core/grid.h"

/** Returns when the lanes that come to this place in the source have come, lowest lane first, so
 *  that a warp prints one call at a time. It does not wait long for lanes that poll. */
void sim_line_up_to_print(struct sim_call call);
