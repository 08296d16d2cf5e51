/** @file
 *  Lesson 18, for rung 4: a block holds its row in shared memory.
 *
 *  That has room for a longer row than the registers have. It also lets a row of any length, which
 *  may start anywhere, come in whole 16-byte chunks. */
#pragma once
#include "parts/10_device_reduce/2_chunks.cuh"
#include "parts/18_softmax/4_row_in_registers.cuh"

#include <cuda_pipeline.h>

/** The shared memory that fetch_row() needs. */
template <typename T>
size_t shared_row_bytes(int columns)
{
    return columns * sizeof(T) + sizeof(Chunk);
}

/** Copies a row of the @p input into the @p room, and returns where it starts there. All the
 * threads of a block of whole warps must call it. Each thread's copies are all in flight together.
 */
template <typename T>
__device__ const T *fetch_row(const T *input, int columns, Chunk *room)
{
    const Chunked<T> cut = cut_into_chunks(input, columns);
    T *row = reinterpret_cast<T *>(room + 1) - cut.head;
    for (unsigned chunk = threadIdx.x; chunk < cut.chunk_count; chunk += blockDim.x)
        __pipeline_memcpy_async(room + 1 + chunk, cut.chunks + chunk, sizeof(Chunk));
    __pipeline_commit();
    if (threadIdx.x < cut.loose)
        row[loose_index(cut, threadIdx.x)] = input[loose_index(cut, threadIdx.x)];
    __pipeline_wait_prior(0);
    __syncthreads(); // The row is stored before threads read items that others copied.
    return row;
}

/** A block of Threads threads takes each row. */
//! [kernel]
template <int Threads, typename T, typename Norm>
__global__ void __launch_bounds__(Threads)
    normalise_in_shared(const T *input, T *output, int columns, Norm norm)
{
    extern __shared__ Chunk room[];
    __shared__ float warp_results[2][MAX_WARPS];
    const T *row = fetch_row(input + static_cast<size_t>(blockIdx.x) * columns, columns, room);
    output += static_cast<size_t>(blockIdx.x) * columns;

    float folded = Norm::NOTHING, total = 0;
#pragma unroll 8
    for (int column = threadIdx.x; column < columns; column += Threads)
        folded = norm(folded, row[column]);
    const float centre =
        norm.centre(fold_row(folded, norm, Norm::NOTHING, warp_results[0]), columns);
#pragma unroll 8
    for (int column = threadIdx.x; column < columns; column += Threads)
        total += norm.term(norm.shape(static_cast<float>(row[column]) - centre));
    const float scale = norm.scale(fold_row(total, Sum{}, 0, warp_results[1]), columns);
    // The threads take turns from an aligned address on, so that each warp stores whole sectors.
    const int skew = reinterpret_cast<uintptr_t>(output) / sizeof(T) % WARP_SIZE;
#pragma unroll 4
    for (int column = static_cast<int>(threadIdx.x) - skew; column < columns; column += Threads) {
        const int inside = max(column, 0);
        float value[] = {norm.shape(static_cast<float>(row[inside]) - centre)};
        norm.finish(value, scale, inside);
        if (column >= 0)
            output[column] = value[0];
    }
}
//! [kernel]
