/** @file
 *  Lesson 21's rungs in one list. */
#pragma once
#include "21_tensor_cores.cuh"
#include "product_rung.cuh"

/** device_half_matmul(), but only where it has the instructions that this rung is about. */
inline cudaError_t run_pipelined(Product<half> product, cudaStream_t stream)
{
    const cudaError_t error = check_for_mma(multiply_pipelined<2>);
    return error ? error : device_half_matmul(product, stream);
}

/** The rungs, from the plainest up. */
constexpr ProductRung<half> TENSOR_LADDER[] = {
    {"WMMA", run_by_tiles<half, multiply_by_wmma<>, WMMA_TILE, WMMA_THREADS>},
    {"mma.sync", launch_by_mma<false>},
    {"swizzle", launch_by_mma<true>},
    {"cp.async", run_pipelined}};
