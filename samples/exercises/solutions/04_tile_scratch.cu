// Exercise 4 (Hunt, lesson 01): Four tiles, four sums
//
// A block of 64 threads splits into four tiles of 16. The first thread of each tile should return
// the sum of that tile's values. With one tile this worked; with four it does not. Fix it.
//
// Budget: no block barrier, so that a tile need not wait for the other warp.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__device__ int tile_sum(int value)
{
    const cg::thread_block_tile<16> tile = cg::tiled_partition<16>(cg::this_thread_block());
    const int rank = tile.thread_rank();
    // SOLUTION
    // Shared memory belongs to the block, so each tile takes a slice of its own.
    __shared__ int slices[64];
    int *scratch = slices + 16 * tile.meta_group_rank();
    // STARTER
    // __shared__ int scratch[16];
    // END

    scratch[rank] = value;
    for (int stride = 8; stride > 0; stride /= 2) {
        tile.sync(); // The last round's sums are stored.
        if (rank < stride)
            scratch[rank] += scratch[rank + stride];
    }
    return scratch[rank];
}
