/** @file
 *  The pools of cudaMallocAsync. They keep count as a GPU's do, and hold no memory themselves, so
 *  that no address is given out twice and a use after a free is always seen. */
#pragma once
#include "cuda/calls.h"

/** Counts the bytes as used. Null stands for the device's current pool, and is replaced by it. */
cudaError_t sim_take_from_pool(cudaMemPool_t *pool, size_t bytes);
void sim_return_to_pool(cudaMemPool_t pool, size_t bytes);

/** The host has waited, so each pool gives up what it holds beyond its threshold. */
void sim_trim_pools(void);
