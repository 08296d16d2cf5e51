/** @file
 *  Lesson 1 in every block, with the widest tile that divides it. */
#include "01_cg_reduce.cuh"

#include "sweep.cuh"

static void check(dim3 block, int threads)
{
    int tile = 32;
    while (threads % tile != 0)
        tile /= 2;
    Array<int> sums(1 + threads / tile);
    CUDA_CHECK(launch_sum_ranks(sums.device, block, tile));
    const int *got = sums.download();
    expect(threads * (threads - 1) / 2, got[0], "the block's sum");
    for (int index = 0; index < threads / tile; index++)
        expect(tile * (tile - 1) / 2, got[1 + index], "a tile's sum", index);
}

int main()
{
    sweep_blocks(check);
}
