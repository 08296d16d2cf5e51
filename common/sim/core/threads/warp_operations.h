/** @file
 *  Warp operations: the lanes named in a mask meet, and exchange values or order memory. */
#pragma once
#include "core/grid.h"

/** Returns once every live lane has brought the like of @p collective, and that is carried out. It
 *  ends any rehearsal. */
void sim_meet_warp(struct sim_collective *collective, struct sim_call call);

/** The same, for an instruction that all 32 lanes must reach, and on the same line. */
void sim_meet_whole_warp(struct sim_collective *collective, struct sim_call call);
