/** @file
 *  Lesson 18: softmax and layer norm of rows of any length, nearly as fast as a copy. */
#pragma once
#include "parts/18_softmax/4_long_rows.cuh"

#include <cuda_bf16.h>

/** The longest row that one block holds. It takes three quarters of an SM's registers. */
constexpr int LONGEST_HELD_ROW = (LONG == 104 ? 512 : 1024) * LONG;

/** Launches normalise_rows(), with as many threads for each row as it needs. */
template <int Items, int Width, int Threads, typename T, typename Norm>
cudaError_t launch_held_rows(const T *input, T *output, size_t rows, int columns, Norm norm,
                             cudaStream_t stream)
{
    constexpr int LEAST_THREADS = 128;
    int lanes = 1;
    while (lanes * Items < columns)
        lanes += lanes < WARP_SIZE ? lanes : WARP_SIZE;
    const dim3 block(lanes, lanes <= WARP_SIZE ? LEAST_THREADS / lanes : 1);
    normalise_rows<Items / Width, Width, Threads><<<pieces(rows, block.y), block, 0, stream>>>(input, output, rows, columns, norm);
    return cudaGetLastError();
}

/** Picks the kernel by the length of a row. */
//! [choose]
template <int Width, typename T, typename Norm>
cudaError_t normalise(const T *input, T *output, size_t rows, int columns, Norm norm, void *scratch,
                      cudaStream_t stream)
{
    if (rows == 0 || columns == 0)
        return cudaSuccess;
    if (columns <= 128)
        return launch_held_rows<32 / sizeof(T), Width, 1024>(input, output, rows, columns, norm, stream);
    if (columns <= 1024 * 32)
        return launch_held_rows<Width == 8 ? BIG : 32, Width, Width == 8 ? 1024 : 1024>(input, output, rows, columns, norm, stream);
    if constexpr (LONG % Width == 0) if (columns <= LONGEST_HELD_ROW)
        return launch_held_rows<LONG, Width, LONG == 104 ? 512 : 1024>(input, output, rows, columns, norm, stream);
    return normalise_long_rows<Width>(input, output, rows, columns, norm,
                                      static_cast<RowSummary *>(scratch), stream);
}
//! [choose]

/** Whether every row of @p columns items, from @p items on, is made of whole 16-byte chunks. */
template <typename T>
bool has_wide_rows(const T *items, int columns)
{
    return aligned_for<uint4>(items) && columns * sizeof(T) % sizeof(uint4) == 0;
}

/** The scratch memory that device_softmax() and device_layer_norm() need. Most rows need none. */
inline size_t device_softmax_scratch_bytes(size_t rows, int columns)
{
    return columns > LONGEST_HELD_ROW ? rows * (1 + pieces(columns, ROW_PART)) * sizeof(RowSummary) : 0;
}

/** Sets each row of @p output to the softmax of that row of @p input.
 *
 *  T is float or `__nv_bfloat16`. Both matrices are in device memory, stored row by row with no gaps,
 *  and may be the same. A score of -INFINITY gets 0, even if all its row does. @p scratch holds
 *  device_softmax_scratch_bytes(), is aligned as a float, and need not be cleared. */
template <typename T>
cudaError_t device_softmax(const T *input, T *output, size_t rows, int columns, void *scratch,
                           cudaStream_t stream = nullptr)
{
    if (has_wide_rows(input, columns) && has_wide_rows(output, columns))
        return normalise<sizeof(uint4) / sizeof(T)>(input, output, rows, columns, Softmax{}, scratch, stream);
    return normalise<1>(input, output, rows, columns, Softmax{}, scratch, stream);
}

/** Sets each item of @p output to (x - mean) / sqrt(variance + epsilon) * gain + bias, with the mean
 *  and the variance of its row of @p input. The rest is as for device_softmax(). */
template <typename T>
cudaError_t device_layer_norm(const T *input, T *output, size_t rows, int columns, LayerNorm<T> norm,
                              void *scratch, cudaStream_t stream = nullptr)
{
    if (has_wide_rows(input, columns) && has_wide_rows(output, columns) &&
        has_wide_rows(norm.gain, columns) && has_wide_rows(norm.bias, columns))
        return normalise<sizeof(uint4) / sizeof(T)>(input, output, rows, columns, norm, scratch, stream);
    return normalise<1>(input, output, rows, columns, norm, scratch, stream);
}
