/** @file
 *  Lesson 18, rung 4: the threads hold a row in their registers, so it is read only once.
 *
 *  blockDim.x threads share a row: a power of two below 32, or whole warps. Where they are fewer
 *  than a block, it takes blockDim.y rows. */
#pragma once
#include "operators.cuh"
#include "parts/18_softmax/3_norms.cuh"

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
template <int Steps, int Width>
struct Held {
    float values[Steps][Width]; ///< Neighbouring threads hold neighbouring loads.
    int count;                  ///< The items of all the row's threads.
};

/** The first of the Width columns that the calling thread holds in this @p step. */
template <int Width>
__device__ int column_of(int step)
{
    return (step * blockDim.x + threadIdx.x) * Width;
}

/** Loads the calling thread's share of @p count @p items. */
template <int Steps, int Width, typename T>
__device__ Held<Steps, Width> load_row(const T *items, int count)
{
    Held<Steps, Width> held = {{}, count};
#pragma unroll
    for (int step = 0; step < Steps; step++) {
        if (column_of<Width>(step) < count)
            unpack_floats<T>(held.values[step], *reinterpret_cast<const Packed<Width, T> *>(
                                                    items + column_of<Width>(step)));
    }
    return held;
}
//! [held]

/** Shapes the items that are @p held, whose row has this @p centre. Returns the sum of their terms.
 */
template <int Steps, int Width, typename Norm>
__device__ float shape_row(Held<Steps, Width> &held, float centre, Norm norm)
{
    float total = 0;
#pragma unroll
    for (int step = 0; step < Steps; step++) {
        if (column_of<Width>(step) >= held.count)
            continue;
        for (float &value : held.values[step]) {
            value = norm.shape(value - centre);
            total += norm.term(value);
        }
    }
    return total;
}

/** Makes both reductions of the items that are @p held, and leaves them shaped. All the block's
 *  threads must call it, once, and all get the result. */
//! [summarise]
template <int Steps, int Width, typename Norm>
__device__ RowSummary summarise(Held<Steps, Width> &held, Norm norm)
{
    __shared__ float warp_results[2][MAX_WARPS]; // Two arrays save a barrier between the folds.
    float folded = Norm::NOTHING;
#pragma unroll
    for (int step = 0; step < Steps; step++) {
        if (column_of<Width>(step) < held.count) {
            for (const float value : held.values[step])
                folded = norm(folded, value);
        }
    }
    folded = fold_row(folded, norm, Norm::NOTHING, warp_results[0]);
    const float total = shape_row(held, norm.centre(folded, max(held.count, 1)), norm);
    return {folded, fold_row(total, Sum{}, 0, warp_results[1])};
}
//! [summarise]

/** Stores the results of the shaped items that are @p held. They start at column @p first. */
template <int Steps, int Width, typename T, typename Norm>
__device__ void finish_row(T *output, Held<Steps, Width> &held, int first, float scale, Norm norm)
{
#pragma unroll
    for (int step = 0; step < Steps; step++) {
        const int column = column_of<Width>(step);
        // With no branch round it, a layer norm's loads for several steps can be in flight
        // together.
        norm.finish(held.values[step], scale, first + min(column, max(held.count - Width, 0)));
        if (column < held.count)
            *reinterpret_cast<Packed<Width, T> *>(output + column) =
                pack_floats<T>(held.values[step]);
    }
}

/** Each thread makes up to Steps loads of Width items. */
//! [kernel]
template <int Steps, int Width, typename T, typename Norm>
__global__ void __launch_bounds__(MAX_BLOCK_SIZE)
    normalise_in_registers(const T *input, T *output, size_t rows, int columns, Norm norm)
{
    const size_t row = static_cast<size_t>(blockIdx.x) * blockDim.y + threadIdx.y;
    // A thread past the last row stays, with no items, since the shuffles name its whole warp.
    auto held = load_row<Steps, Width>(input + row * columns, row < rows ? columns : 0);
    const float scale = norm.scale(summarise(held, norm).total, columns);
    finish_row(output + row * columns, held, 0, scale, norm);
}
//! [kernel]
