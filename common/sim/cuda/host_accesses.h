/** @file
 *  What host code does to the simulator's memory by itself, outside any CUDA call. */
#pragma once
#include "core/memory/access.h"

/** Call it before the access. */
void sim_follow_host_access(const void *address, size_t bytes, enum sim_access_kind kind);
/** The same, for a compare-and-swap. */
void sim_follow_host_swap(const void *address, size_t bytes);
