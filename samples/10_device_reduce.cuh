/** @file
 *  Lesson 10: the sum of a whole array, in one launch, as fast as memory can be read. */
#pragma once
#include "02_block_reduce.cuh"
#include "10_chunks.cuh"
#include "card.cuh"

#include <cooperative_groups.h>

constexpr int SUM_THREADS = 512;      ///< Threads in a block.
constexpr int SUM_RESIDENT = 2;       ///< Blocks on each processor. Every card has room for them.
constexpr int SUM_MOST_BLOCKS = 1024; ///< Bounds the scratch memory, whatever the card.

/** The sum of the calling thread's share of @p input: every chunk that is a whole grid further on.
 *  Neighbouring threads take neighbouring chunks, so a warp reads 512 bytes in a row. */
//! [chunks]
template <typename T>
__device__ T sum_my_chunks(Chunked<T> input)
{
    const size_t stride = static_cast<size_t>(gridDim.x) * SUM_THREADS;
    const size_t thread = static_cast<size_t>(blockIdx.x) * SUM_THREADS + threadIdx.x;
    T sum = 0;
    for (size_t first = thread; first < input.chunk_count; first += CHUNKS_IN_FLIGHT * stride) {
        // All the loads come before the first addition, so that they wait side by side.
        Chunk chunks[CHUNKS_IN_FLIGHT] = {};
        for (int load = 0; load < CHUNKS_IN_FLIGHT; load++) {
            if (first + load * stride < input.chunk_count)
                chunks[load] = input.chunks[first + load * stride];
        }
        for (const Chunk chunk : chunks) {
            T items[CHUNK_ITEMS<T>];
            unpack(chunk, items);
            for (const T item : items)
                sum += item;
        }
    }
    if (thread < input.loose)
        sum += input.items[loose_index(input, thread)];
    return sum;
}
//! [chunks]

/** Thread 0 stores the sum of the block's @p value in @p sum. All the block's threads must call
 *  it, and a barrier is due before they call it again. */
//! [block-sum]
template <typename T>
__device__ void store_block_sum(T value, T *sum)
{
    // This is lesson 2's block_reduce() with every warp known to be full, so its loops unroll.
    constexpr int WARPS = SUM_THREADS / WARP_SIZE;
    __shared__ T warp_sums[WARPS];
    value = warp_reduce(value, Sum());
    if (lane_id() == 0)
        warp_sums[warp_id()] = value;
    __syncthreads(); // Every warp has stored its sum before thread 0 reads them.
    if (threadIdx.x == 0) {
        for (int warp = 1; warp < WARPS; warp++)
            value += warp_sums[warp];
        *sum = value;
    }
}
//! [block-sum]

/** Sets @p sum to the sum of @p input. It needs a cooperative launch, and one T of @p block_sums
 *  for each block. */
//! [kernel]
template <typename T>
__global__ void __launch_bounds__(SUM_THREADS, SUM_RESIDENT)
    sum_in_one_launch(Chunked<T> input, T *sum, T *block_sums)
{
    store_block_sum(sum_my_chunks(input), &block_sums[blockIdx.x]);
    const cooperative_groups::grid_group grid = cooperative_groups::this_grid();
    grid.sync(); // Every block's sum is stored before block 0 reads.
    if (blockIdx.x > 0)
        return;

    // An atomicAdd would take the blocks in the order they finish, and floats would round
    // differently each time. This order is fixed.
    T mine = 0;
#pragma unroll 1 // It goes round twice at most, so unrolling would only add code to fetch.
    for (unsigned block = threadIdx.x; block < gridDim.x; block += SUM_THREADS)
        mine += block_sums[block];
    store_block_sum(mine, sum);
}
//! [kernel]

/** The most blocks that have work to do on @p count items. */
template <typename T>
int sum_blocks_wanted(size_t count)
{
    const int items_a_block = SUM_THREADS * CHUNKS_IN_FLIGHT * CHUNK_ITEMS<T>;
    return grid_size(pieces(count, items_a_block), SUM_MOST_BLOCKS);
}

/** The blocks to launch for @p count items: no more than the card runs at one time. */
template <typename T>
cudaError_t sum_blocks(int *blocks, size_t count)
{
    int processors = 0;
    const cudaError_t error = card_attribute(&processors, cudaDevAttrMultiProcessorCount);
    *blocks = grid_size(sum_blocks_wanted<T>(count), processors * SUM_RESIDENT);
    return error;
}

/** The scratch memory that device_sum() needs for @p count items: 8 KiB at most. */
template <typename T>
size_t device_sum_scratch_bytes(size_t count)
{
    return sum_blocks_wanted<T>(count) * sizeof(T);
}

/** Sets @p sum to the sum of @p count items of @p input, or to 0 if there are none.
 *
 *  T is an integer or floating-point type of 4 or 8 bytes. All pointers are to device memory.
 *  @p scratch holds device_sum_scratch_bytes(), is aligned as a T, and need not be cleared.
 *  On one card, the same floats at the same address give the same bits on every run. */
//! [launch]
template <typename T>
cudaError_t device_sum(const T *input, T *sum, size_t count, void *scratch,
                       cudaStream_t stream = nullptr)
{
    int blocks = 0;
    if (const cudaError_t error = sum_blocks<T>(&blocks, count))
        return error;
    Chunked<T> chunked = cut_into_chunks(input, count);
    void *arguments[] = {&chunked, &sum, &scratch};
    // A cooperative launch starts all its blocks together, which lets them share a barrier.
    return cudaLaunchCooperativeKernel(reinterpret_cast<void *>(sum_in_one_launch<T>), blocks,
                                       SUM_THREADS, arguments, 0, stream);
}
//! [launch]
