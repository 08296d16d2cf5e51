/** @file
 *  Lesson 18: softmax and layer norm of rows of any length, nearly as fast as a copy. */
#pragma once
#include "parts/18_softmax/1_plain_softmax.cuh"
#include "parts/18_softmax/2_packed.cuh"
#include "parts/18_softmax/3_norms.cuh"
#include "parts/18_softmax/4_row_in_registers.cuh"
#include "parts/18_softmax/5_row_in_shared.cuh"
#include "parts/18_softmax/6_long_rows.cuh"

constexpr int HELD_ITEMS = 32;                                ///< Half of a thread's registers.
constexpr int LONGEST_HELD_ROW = HELD_ITEMS * MAX_BLOCK_SIZE; ///< What a block's registers hold.

/** Launches normalise_in_registers(), with Items for each thread. */
template <int Items, int Width, typename T, typename Norm>
cudaError_t launch_in_registers(const T *input, T *output, size_t rows, int columns, Norm norm,
                                cudaStream_t stream)
{
    int lanes = 1; // A power of two, or whole warps.
    while (lanes * Items < columns)
        lanes += lanes < WARP_SIZE ? lanes : WARP_SIZE;
    const int least = Items == Width ? 8 * WARP_SIZE : 4 * WARP_SIZE;
    const dim3 block(lanes, lanes <= WARP_SIZE ? least / lanes : 1);
    normalise_in_registers<Items / Width, Width>
        <<<pieces(rows, block.y), block, 0, stream>>>(input, output, rows, columns, norm);
    return cudaGetLastError();
}

/** Launches normalise_in_shared(), and lets it have all of an SM's @p room. */
template <int Threads, typename T, typename Norm>
cudaError_t launch_in_shared(const T *input, T *output, size_t rows, int columns, Norm norm,
                             int room, cudaStream_t stream)
{
    const auto kernel = normalise_in_shared<Threads, T, Norm>;
    if (const cudaError_t error =
            cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, room))
        return error;
    kernel<<<rows, Threads, shared_row_bytes<T>(columns), stream>>>(input, output, columns, norm);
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
    if (columns <= 2 * Width)
        return launch_in_registers<Width, Width>(input, output, rows, columns, norm, stream);
    if (columns <= (Width > 1 ? 128 : 256))
        return launch_in_registers<32 / sizeof(T), Width>(input, output, rows, columns, norm,
                                                          stream);
    if constexpr (Width > 1) {
        if (columns <= LONGEST_HELD_ROW)
            return launch_in_registers<HELD_ITEMS, Width>(input, output, rows, columns, norm,
                                                          stream);
    }
    int room = 0;
    if (const cudaError_t error = card_attribute(&room, cudaDevAttrMaxSharedMemoryPerBlockOptin))
        return error;
    room -= 2 * MAX_WARPS * sizeof(float); // The folds need that much.
    if (columns <= 2048)
        return launch_in_shared<WARP_SIZE>(input, output, rows, columns, norm, room, stream);
    if (shared_row_bytes<T>(columns) <= static_cast<size_t>(room) / 8)
        return launch_in_shared<4 * WARP_SIZE>(input, output, rows, columns, norm, room, stream);
    if (shared_row_bytes<T>(columns) <= static_cast<size_t>(room))
        return launch_in_shared<MAX_BLOCK_SIZE>(input, output, rows, columns, norm, room, stream);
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

/** The scratch memory that device_softmax() and device_layer_norm() need. Short rows need none. */
inline size_t device_softmax_scratch_bytes(size_t rows, int columns)
{
    return columns > ROW_PART ? rows * (1 + pieces(columns, ROW_PART)) * sizeof(RowSummary) : 0;
}

/** Sets each row of @p output to the softmax of that row of @p input.
 *
 *  T is float or `__nv_bfloat16`. Both matrices are in device memory, stored row by row with no
 * gaps, and may be the same. A score of -INFINITY gets 0, even if all its row does. @p scratch
 * holds device_softmax_scratch_bytes(), is aligned as a float, and need not be cleared. */
template <typename T>
cudaError_t device_softmax(const T *input, T *output, size_t rows, int columns, void *scratch,
                           cudaStream_t stream = nullptr)
{
    if (has_wide_rows(input, columns) && has_wide_rows(output, columns))
        return normalise<sizeof(uint4) / sizeof(T)>(input, output, rows, columns, Softmax{},
                                                    scratch, stream);
    return normalise<1>(input, output, rows, columns, Softmax{}, scratch, stream);
}

/** Sets each item of @p output to (x - mean) / sqrt(variance + epsilon) * gain + bias, with the
 * mean and the variance of its row of @p input. The rest is as for device_softmax(). */
template <typename T>
cudaError_t device_layer_norm(const T *input, T *output, size_t rows, int columns,
                              LayerNorm<T> norm, void *scratch, cudaStream_t stream = nullptr)
{
    if (has_wide_rows(input, columns) && has_wide_rows(output, columns) &&
        has_wide_rows(norm.gain, columns) && has_wide_rows(norm.bias, columns))
        return normalise<sizeof(uint4) / sizeof(T)>(input, output, rows, columns, norm, scratch,
                                                    stream);
    return normalise<1>(input, output, rows, columns, norm, scratch, stream);
}
