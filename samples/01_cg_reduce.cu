/** @file
 *  Driver for lesson 1: sums ranks and random values, over a block and over its tiles. */
#include "01_cg_reduce.cuh"

#include "block_driver.cuh"
#include "warp.cuh"

static int sum_of_ranks(int threads)
{
    return threads * (threads - 1) / 2;
}

/** With a @p tile of 0, only the block is summed. */
static void check_ranks(dim3 block, int tile)
{
    const int threads = static_cast<int>(thread_count(block));
    const int tiles = tile == 0 ? 0 : threads / tile;
    int sums[1 + MAX_BLOCK_SIZE];

    int *device_sums = output_array<int>(1 + tiles);
    show_begin();
    require_cuda(launch_sum_ranks(device_sums, block, tile), "sum_ranks");
    finish_launch("sum_ranks");
    show_end();
    collect(sums, device_sums, 1 + tiles);
    add_result(sums, 1 + tiles);

    constexpr int ROWS = 8;
    check_heading("group");
    check_int(sum_of_ranks(threads), sums[0], "block of %d", threads);
    for (int index = 0; index < tiles; index++) {
        check_quietly(index >= ROWS);
        check_int(sum_of_ranks(tile), sums[1 + index], "tile %d of %d", index, tile);
    }
    check_quietly(false);
    if (tiles > ROWS)
        say("  ... and %d more tiles\n", tiles - ROWS);
}

static void check_library(dim3 block, int tile)
{
    void (*const kernels[])(int *) = {sum_ranks_with_library<1>,  sum_ranks_with_library<2>,
                                      sum_ranks_with_library<4>,  sum_ranks_with_library<8>,
                                      sum_ranks_with_library<16>, sum_ranks_with_library<32>};
    const int tiles = static_cast<int>(thread_count(block)) / tile;
    int expected[MAX_BLOCK_SIZE], sums[MAX_BLOCK_SIZE];
    for (int index = 0; index < tiles; index++)
        expected[index] = sum_of_ranks(tile);

    int *device_sums = output_array<int>(tiles);
    const auto library_kernel = kernels[__builtin_ctz(tile)];
    library_kernel<<<1, block>>>(device_sums);
    finish_launch("sum_ranks_with_library");
    collect(sums, device_sums, tiles);
    check_array(expected, sums, tiles, {}, "cg::reduce on each tile");
}

/** Sums @p values in groups of @p size: the whole block, or its tiles. */
static __global__ void sum_values(const int *values, int *sums, unsigned size)
{
    extern __shared__ int workspace[];
    const cg::thread_block block = cg::this_thread_block();
    const unsigned rank = block.thread_rank();
    int *slice = workspace + (rank - rank % size);
    const int sum = size == block.size()
                        ? group_sum(block, slice, values[rank])
                        : group_sum(cg::tiled_partition(block, size), slice, values[rank]);
    if (rank % size == 0)
        sums[rank / size] = sum;
}

static void check_random(dim3 block, int size)
{
    const int threads = static_cast<int>(thread_count(block));
    int values[MAX_BLOCK_SIZE], sums[MAX_BLOCK_SIZE], expected[MAX_BLOCK_SIZE] = {};
    fill_ints(values, threads, -1000, 1000);
    for (int rank = 0; rank < threads; rank++)
        expected[rank / size] += values[rank];

    int *device_values = to_device(values, threads);
    int *device_sums = output_array<int>(threads / size);
    sum_values<<<1, block, threads * sizeof(int)>>>(device_values, device_sums, size);
    finish_launch("sum_values");
    collect(sums, device_sums, threads / size);
    device_free(device_values);
    if (size == threads)
        check_int(expected[0], sums[0], "random values, block");
    else
        check_array(expected, sums, threads / size, {}, "random values, tiles");
}

int main(int argc, char **argv)
{
    dim3 block(64);
    int tile = 16;
    option_threads(&block);
    option_power_of_two("tile", &tile, 1, WARP_SIZE, "threads in a tile");
    harness_start(argc, argv, "01_cg_reduce",
                  "one sum function for a whole block and for its tiles");

    const int threads = static_cast<int>(thread_count(block));
    const bool tiled = threads % tile == 0;
    say("Each thread holds its rank, so a group of n threads sums to n(n-1)/2.\n\n");
    check_ranks(block, tiled ? tile : 0);
    if (tiled)
        check_library(block, tile);
    check_random(block, threads);
    if (tiled && tile < threads)
        check_random(block, tile);
    if (!tiled)
        say("\nThe tiles are skipped: %d does not divide %d, and CUDA leaves such a partition\n"
            "undefined.\n",
            tile, threads);
    return harness_finish("--threads 48    --trace    --cost");
}
