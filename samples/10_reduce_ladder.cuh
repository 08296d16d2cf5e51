/** @file
 *  Lesson 10's ladder: the plainer sums that lead up to device_sum(), one idea a rung.
 *
 *  Each takes the arguments of device_sum(), with sum_ladder_scratch_bytes() of scratch memory. */
#pragma once
#include "10_device_reduce.cuh"

/** Each block stores the sum of its share of @p input, which it loads an item at a time. */
//! [items]
template <typename T>
__global__ void sum_items(const T *input, T *block_sums, size_t count)
{
    const size_t stride = static_cast<size_t>(gridDim.x) * SUM_THREADS;
    const size_t thread = static_cast<size_t>(blockIdx.x) * SUM_THREADS + threadIdx.x;
    T sum = 0;
    for (size_t index = thread; index < count; index += stride)
        sum += input[index];
    store_block_sum(sum, &block_sums[blockIdx.x]);
}
//! [items]

/** Each block stores the sum of its share of @p input, which it loads 16 bytes at a time. */
template <typename T>
__global__ void sum_chunks(Chunked<T> input, T *block_sums)
{
    store_block_sum(sum_my_chunks(input), &block_sums[blockIdx.x]);
}

/** Enough scratch memory for every rung. */
template <typename T>
size_t sum_ladder_scratch_bytes(size_t count)
{
    // The levels of the first rung together are under twice the first of them.
    return (2 * pieces(count, SUM_THREADS) + 1) * sizeof(T);
}

/** Rung 1: a thread for each item. Each launch sums the block sums of the one before. */
//! [levels]
template <typename T>
cudaError_t sum_by_levels(const T *input, T *sum, size_t count, void *scratch, cudaStream_t stream)
{
    T *block_sums = static_cast<T *>(scratch);
    while (count > SUM_THREADS) {
        const size_t blocks = pieces(count, SUM_THREADS);
        sum_items<<<blocks, SUM_THREADS, 0, stream>>>(input, block_sums, count);
        if (const cudaError_t error = cudaGetLastError())
            return error;
        input = block_sums;
        block_sums += blocks;
        count = blocks;
    }
    sum_items<<<1, SUM_THREADS, 0, stream>>>(input, sum, count);
    return cudaGetLastError();
}
//! [levels]

/** Rungs 2 and 3: only as many blocks as fill the card, each thread summing many items before its
 *  block cooperates. If Wide, threads load chunks. A second launch sums the block sums. */
//! [stride]
template <typename T, bool Wide>
cudaError_t sum_in_two_launches(const T *input, T *sum, size_t count, void *scratch,
                                cudaStream_t stream)
{
    int blocks = 0;
    if (const cudaError_t error = sum_blocks<T>(&blocks, count))
        return error;
    T *block_sums = static_cast<T *>(scratch);
    if (Wide)
        sum_chunks<<<blocks, SUM_THREADS, 0, stream>>>(cut_into_chunks(input, count), block_sums);
    else
        sum_items<<<blocks, SUM_THREADS, 0, stream>>>(input, block_sums, count);
    if (const cudaError_t error = cudaGetLastError())
        return error;
    sum_items<<<1, SUM_THREADS, 0, stream>>>(block_sums, sum, blocks);
    return cudaGetLastError();
}
//! [stride]

/** One way to sum. */
template <typename T>
struct SumRung {
    const char *name;                                                 ///< The idea that it adds.
    cudaError_t (*run)(const T *, T *, size_t, void *, cudaStream_t); ///< As device_sum().
};

/** The rungs, from the plainest to the tuned. */
template <typename T>
constexpr SumRung<T> SUM_LADDER[] = {{"a thread an item", sum_by_levels<T>},
                                     {"grid-stride loop", sum_in_two_launches<T, false>},
                                     {"16-byte loads", sum_in_two_launches<T, true>},
                                     {"one launch", device_sum<T>}};
