/** @file
 *  Lesson 18, rung 4: the threads hold a row in their registers, so it is read only once.
 *
 *  blockDim.x threads share a row: a power of two below 32, or whole warps. Where they are fewer
 *  than a block, it takes blockDim.y rows. */
#pragma once
#include "2_norms.cuh"
#include "operators.cuh"

/** Gives each thread of a row the fold of all their values. @p op must be commutative.
 *
 *  All the block's threads must call it. @p warp_results is shared memory, one float per warp. Call
 *  `__syncthreads()` before that memory is used again. */
//! [fold]
template <typename Op>
__device__ float fold_row(float value, Op op, float nothing, float *warp_results)
{
    const int lanes = blockDim.x;
#pragma unroll
    for (int distance = 1; distance < WARP_SIZE; distance *= 2) {
        if (distance < lanes)
            value = op(value, __shfl_xor_sync(FULL_MASK, value, distance));
    }
    if (lanes <= WARP_SIZE)
        return value;
    const int lane = threadIdx.x % WARP_SIZE;
    if (lane == 0)
        warp_results[threadIdx.x / WARP_SIZE] = value;
    __syncthreads(); // Every warp has stored its result before each warp folds them all.
    value = lane < lanes / WARP_SIZE ? warp_results[lane] : nothing;
#pragma unroll
    for (int distance = 1; distance < WARP_SIZE; distance *= 2)
        value = op(value, __shfl_xor_sync(FULL_MASK, value, distance));
    return value;
}
//! [fold]

/** What the two reductions find. */
struct RowSummary {
    float folded; ///< The maximum, or the sum.
    float total;  ///< The sum of the terms, from the centre that `folded` gives.
};

//! [held]
/** A thread's share of a row: Steps loads of Width items each. */
template <int Steps, int Width, typename T>
struct Held {
    Packed<Width, T> words[Steps]; ///< As they were in memory, since that takes the fewest registers.
    int count;                     ///< The items of all the row's threads.
};

/** The first of the Width columns that the calling thread holds in this @p step. */
template <int Steps, int Width>
__device__ int column_of(int step)
{
#if LAYOUT
    if (Steps > 8)
        return (threadIdx.x / 32 * 32 * Steps + step * 32 + threadIdx.x % 32) * Width;
#endif
    return (step * blockDim.x + threadIdx.x) * Width;
}

/** Loads the calling thread's share of @p count @p items. */
template <int Steps, int Width, typename T>
__device__ Held<Steps, Width, T> load_row(const T *items, int count)
{
    Held<Steps, Width, T> held = {{}, count};
#pragma unroll
    for (int step = 0; step < Steps; step++) {
        if (column_of<Steps, Width>(step) < count)
            held.words[step] = *reinterpret_cast<const Packed<Width, T> *>(items + column_of<Steps, Width>(step));
    }
    return held;
}
//! [held]

/** Makes both reductions of the items that are @p held. All the block's threads must call it, once,
 *  and all get the result. */
//! [summarise]
template <int Steps, int Width, typename T, typename Norm>
__device__ RowSummary summarise(const Held<Steps, Width, T> &held, Norm norm)
{
    __shared__ float warp_results[2][MAX_WARPS]; // Two arrays save a barrier between the folds.
    RowSummary summary = {Norm::NOTHING, 0};
    float values[Width];
#pragma unroll
    for (int step = 0; step < Steps; step++) {
        unpack_floats<T>(values, held.words[step]);
        for (const float value : values)
            summary.folded = column_of<Steps, Width>(step) < held.count ? norm(summary.folded, value) : summary.folded;
    }
    summary.folded = fold_row(summary.folded, norm, Norm::NOTHING, warp_results[0]);
    const float centre = norm.centre(summary.folded, max(held.count, 1));
#pragma unroll
    for (int step = 0; step < Steps; step++) {
        unpack_floats<T>(values, held.words[step]);
        for (const float value : values)
            summary.total += column_of<Steps, Width>(step) < held.count ? norm.term(value - centre) : 0;
    }
    summary.total = fold_row(summary.total, Sum{}, 0, warp_results[1]);
    return summary;
}
//! [summarise]

/** Stores the results of the items that are @p held. They start at column @p first of a row of
 *  @p columns, which has this @p summary. */
template <int Steps, int Width, typename T, typename Norm>
__device__ void finish_row(T *output, const Held<Steps, Width, T> &held, int first, int columns,
                           RowSummary summary, Norm norm)
{
    const float centre = norm.centre(summary.folded, columns);
    const float scale = norm.scale(summary.total, columns);
#pragma unroll
    for (int step = 0; step < Steps; step++) {
        const int column = column_of<Steps, Width>(step);
        float values[Width];
        unpack_floats<T>(values, held.words[step]);
        for (float &value : values)
            value -= centre;
        // With no branch round them, the loads of several steps can be in flight together.
        norm.finish(values, scale, min(first + column, columns - Width));
        if (column < held.count)
            *reinterpret_cast<Packed<Width, T> *>(output + column) = pack_floats<T>(values);
    }
}

/** Each thread makes up to Steps loads of Width items. A block has at most Threads threads. */
//! [kernel]
template <int Steps, int Width, int Threads, typename T, typename Norm>
__global__ void __launch_bounds__(Threads)
    normalise_rows(const T *input, T *output, size_t rows, int columns, Norm norm)
{
    const size_t row = static_cast<size_t>(blockIdx.x) * blockDim.y + threadIdx.y;
    // A thread past the last row stays, with no items, since the shuffles name its whole warp.
    const auto held = load_row<Steps, Width>(input + row * columns, row < rows ? columns : 0);
    finish_row(output + row * columns, held, 0, columns, summarise(held, norm), norm);
}
//! [kernel]
