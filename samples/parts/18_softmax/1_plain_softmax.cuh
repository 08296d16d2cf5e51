/** @file
 *  Lesson 18, rungs 1 to 3: the softmax of each row of a matrix, which is stored row by row.
 *
 *  Item i becomes exp(x[i] - most) / total, where `most` is the row's greatest item and `total` is
 *  the sum of all those exponentials. A score of -INFINITY is masked, and gets 0. T is float or
 *  `__nv_bfloat16`, and the arithmetic is always in float. */
#pragma once
#include "card.cuh"
#include "warp.cuh"

#include <float.h>

/** Where a maximum starts. From -INFINITY, a masked score would give -INFINITY - -INFINITY: NaN. */
constexpr float LOWEST_SCORE = -FLT_MAX;

/** What a row's exponentials are multiplied by. A row that is all masked gets zeros. */
inline __device__ float share_of(float total)
{
    return total == 0 ? 0 : 1 / total;
}

/** Rung 1. Each thread reads its row three times. */
//! [three]
template <typename T>
__global__ void softmax_three_passes(const T *input, T *output, size_t rows, int columns)
{
    const size_t row = static_cast<size_t>(blockIdx.x) * blockDim.x + threadIdx.x;
    if (row >= rows)
        return;
    input += row * columns;
    output += row * columns;
    float most = LOWEST_SCORE;
    for (int column = 0; column < columns; column++)
        most = fmaxf(most, input[column]);
    float total = 0;
    for (int column = 0; column < columns; column++)
        total += expf(static_cast<float>(input[column]) - most);
    for (int column = 0; column < columns; column++)
        output[column] = expf(static_cast<float>(input[column]) - most) * share_of(total);
}
//! [three]

//! [running]
/** All that a softmax needs to know of some scores. */
struct RunningTotal {
    float most;  ///< The greatest of them.
    float total; ///< The sum of exp(score - most).
};

/** Joins two sets of scores. The total that was made with the lower maximum is scaled down. */
inline __device__ RunningTotal join(RunningTotal left, RunningTotal right)
{
    const float most = fmaxf(left.most, right.most);
    return {most, left.total * expf(left.most - most) + right.total * expf(right.most - most)};
}
//! [running]

/** Rungs 2 and 3. Lanes threads, 1 or 32, share a row and read it twice. */
//! [online]
template <int Lanes, typename T>
__global__ void softmax_running(const T *input, T *output, size_t rows, int columns)
{
    const size_t row = (static_cast<size_t>(blockIdx.x) * blockDim.x + threadIdx.x) / Lanes;
    const int lane = threadIdx.x % Lanes;
    if (row >= rows)
        return;
    input += row * columns;
    output += row * columns;
    RunningTotal running = {LOWEST_SCORE, 0};
    for (int column = lane; column < columns; column += Lanes)
        running = join(running, {input[column], 1});
    for (int distance = 1; distance < Lanes; distance *= 2)
        running = join(running, {__shfl_xor_sync(FULL_MASK, running.most, distance),
                                 __shfl_xor_sync(FULL_MASK, running.total, distance)});
    const float share = share_of(running.total);
    for (int column = lane; column < columns; column += Lanes)
        output[column] = expf(static_cast<float>(input[column]) - running.most) * share;
}
//! [online]

/** Launches one of the kernels above, which gives @p lanes threads to each row. */
template <typename T>
cudaError_t launch_by_rows(void (*kernel)(const T *, T *, size_t, int), int lanes, const T *input,
                           T *output, size_t rows, int columns, cudaStream_t stream)
{
    constexpr int THREADS = 128;
    if (rows > 0)
        kernel<<<pieces(rows * lanes, THREADS), THREADS, 0, stream>>>(input, output, rows, columns);
    return cudaGetLastError();
}
