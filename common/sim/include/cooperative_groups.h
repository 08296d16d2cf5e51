/** @file
 *  The simulator's stand-in for cooperative groups. */
#pragma once
#include "cuda_runtime.h"

#ifdef __CUDACC__
#include "cooperative_groups/simcc_groups.h"
#include "cooperative_groups/simcc_tiles.h"

namespace cooperative_groups {
#define SIMCC_CLUSTERS(Result, name) SIMCC_UNAVAILABLE(Result, name, "thread block clusters")
struct cluster_group {
    SIMCC_CLUSTERS(void, sync)
    SIMCC_CLUSTERS(unsigned, block_rank)
    SIMCC_CLUSTERS(unsigned, thread_rank)
    SIMCC_CLUSTERS(unsigned, num_blocks)
    SIMCC_CLUSTERS(unsigned, num_threads)
    SIMCC_CLUSTERS(dim3, block_index)
    SIMCC_CLUSTERS(dim3, dim_blocks)
    template <class T>
    SIMCC_UNAVAILABLE_AS(T *map_shared_rank(T *, int), "thread block clusters")
};
SIMCC_CLUSTERS(cluster_group, this_cluster)
#undef SIMCC_CLUSTERS
} // namespace cooperative_groups
#endif
