/** @file
 *  The simulator's stand-in for cooperative groups. */
#pragma once
#include "cuda_runtime.h"

#ifdef __CUDACC__
#include "cooperative_groups/simcc_groups.h"
#include "cooperative_groups/simcc_tiles.h"
#endif
