/** @file
 *  Lesson 21, rung 4: a multiply of halves whose tensor cores never wait for a load. */
#pragma once
#include "parts/21_tensor_cores/1_wmma.cuh"
#include "parts/21_tensor_cores/2_instructions.cuh"
#include "parts/21_tensor_cores/3_half_tiles.cuh"
#include "parts/21_tensor_cores/4_warp_tiles.cuh"

constexpr int STAGES = 3; ///< One is in use, while the next two are on their way.

/** There are two pipelines. Stages come from global memory two rounds early, and operands come from
 *  shared memory one step early, even across the end of a round. */
//! [pipeline]
template <int Across>
__global__ void __launch_bounds__(Stage<Across, true>::THREADS)
    multiply_pipelined(Product<half> product)
{
    extern __shared__ uint4 room[];
    auto *stages = reinterpret_cast<Stage<Across, true> *>(room);
    const int2 tile = tile_of_product(product, MMA_ROWS, Across * WARP_TILE);
    for (int early = 0; early < STAGES - 1; early++) {
        fill_stage<Copying::ASYNC>(stages[early], product, tile, early * MMA_DEPTH);
        __pipeline_commit();
    }
    __pipeline_wait_prior(STAGES - 2);
    __syncthreads(); // Every thread's copies into the first stage have ended.

    WarpSums sums = {};
    Operands next = load_operands(stages[0], 0);
    int now = 0, spare = STAGES - 1;
    for (int first = 0; first < product.k; first += MMA_DEPTH) {
#pragma unroll
        for (int term = 0; term < MMA_DEPTH; term += 16) {
            const Operands operands = next;
            if (term + 16 == MMA_DEPTH) {
                __pipeline_wait_prior(STAGES - 2);
                __syncthreads(); // The next stage has come, and no warp still loads from this one.
                spare = now;
                now = now + 1 < STAGES ? now + 1 : 0;
            }
            next = load_operands(stages[now], (term + 16) % MMA_DEPTH);
            if (term == 0) {
                fill_stage<Copying::ASYNC>(stages[spare], product, tile,
                                           first + (STAGES - 1) * MMA_DEPTH);
                __pipeline_commit();
            }
            add_operands(sums, operands);
        }
    }
    __pipeline_wait_prior(0);
    store_warp_sums<Copying::ASYNC>(product, tile, sums);
}
//! [pipeline]

/** Launches multiply_pipelined(), which needs more shared memory than a kernel gets unasked. */
template <int Across>
cudaError_t launch_pipelined(Product<half> product, cudaStream_t stream)
{
    using Shape = Stage<Across, true>;
    constexpr int BYTES = STAGES * sizeof(Shape);
    const auto kernel = multiply_pipelined<Across>;
    if (const cudaError_t error =
            cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, BYTES))
        return error;
    return launch_product(kernel, product, MMA_ROWS, Shape::COLUMNS, Shape::THREADS, stream, BYTES);
}

/** Sets C to A * B, for any sizes. The sums are made in float, and rounded once to half.
 *
 *  It is fastest if n and k are multiples of 8. Before sm_80 it uses WMMA. */
//! [launch]
inline cudaError_t device_half_matmul(Product<half> product, cudaStream_t stream = nullptr)
{
    if (check_for_mma(multiply_pipelined<2>) != cudaSuccess)
        return launch_product(multiply_by_wmma<>, product, WMMA_TILE, WMMA_TILE, WMMA_THREADS,
                              stream);
    if (!has_whole_chunks(product))
        return launch_by_mma<true>(product, stream);
    int room = 0;
    if (const cudaError_t error = card_attribute(&room, cudaDevAttrMaxSharedMemoryPerBlockOptin))
        return error;
    const bool fits_wide_tile = static_cast<size_t>(room) >= STAGES * sizeof(Stage<4, true>);
    return fits_wide_tile ? launch_pipelined<4>(product, stream)
                          : launch_pipelined<2>(product, stream);
}
//! [launch]
