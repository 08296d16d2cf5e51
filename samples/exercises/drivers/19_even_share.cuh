#include "exercise.cuh"

static __device__ void even_share(int items, int tile_size, int *begin, int *end);

namespace driver {

static __global__ void run(int items, int tile_size, int *ranges)
{
    int begin = -1;
    int end = -2;
    even_share(items, tile_size, &begin, &end);
    if (threadIdx.x == blockDim.x - 1) {
        ranges[2 * blockIdx.x] = begin;
        ranges[2 * blockIdx.x + 1] = end;
    }
}

static void test(int items, int tile_size, int blocks)
{
    check_case("%d items, tiles of %d and %d blocks", items, tile_size, blocks);
    int *ranges = blank(2 * blocks);
    run<<<blocks, 3>>>(items, tile_size, ranges);
    const int *got = download(ranges, 2 * blocks);
    for (int block = 0, begin = 0; check_is_judge() && block < blocks; ++block, got += 2) {
        // Each block takes an even share of the tiles that are left, rounded down.
        const int tiles = (items - begin + tile_size - 1) / tile_size / (blocks - block);
        const int end = min(items, begin + tiles * tile_size);
        if (begin == end ? got[0] != got[1] : got[0] != begin || got[1] != end)
            check_fail("wrong-value", "block %d has [%d, %d), but should have [%d, %d)", block,
                       got[0], got[1], begin, end);
        begin = end;
    }
}

} // namespace driver

void check_exercise(void)
{
    driver::test(1024, 128, 4);
    driver::test(1000, 128, 3);
    driver::test(900, 100, 8);
    driver::test(130, 64, 7);
    driver::test(1, 32, 1);
    driver::test(0, 32, 3);
    driver::test(1000000001, 250, 7);
    driver::test(999999999, 1, 300);
    // Here the sizes are the data, so the last of them follow the seed.
    for (int i = 0; i < 32; ++i) {
        int (*pick)(int, int) = i < 30 ? check_size : check_random;
        const int items = pick(1, 9999);
        const int tile_size = pick(1, 500);
        driver::test(items, tile_size, pick(1, 40));
    }
}
