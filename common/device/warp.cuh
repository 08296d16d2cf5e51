/** @file
 *  Where a thread stands in its block and in its warp, and masks that name lanes. */
#pragma once
#include <cuda_runtime.h>

constexpr int WARP_SIZE = 32;                         ///< Lanes in a full warp.
constexpr int MAX_BLOCK_SIZE = 1024;                  ///< Threads in the largest block.
constexpr int MAX_WARPS = MAX_BLOCK_SIZE / WARP_SIZE; ///< Warps in the largest block.
constexpr unsigned FULL_MASK = 0xffffffffU;           ///< Names every lane of a full warp.

/** The number of threads in the block, whatever its shape. */
inline __device__ int block_size()
{
    return static_cast<int>(blockDim.x * blockDim.y * blockDim.z);
}

/** The caller's place in its block, from 0 to block_size() - 1. x counts fastest. */
//! [rank]
inline __device__ int thread_rank()
{
    return static_cast<int>(threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z));
}
//! [rank]

//! [lane]
/** The caller's place in its warp. Warps are cut from ranks, not from threadIdx.x. */
inline __device__ int lane_id()
{
    return thread_rank() % WARP_SIZE;
}

/** Which warp of its block the caller is in. */
inline __device__ int warp_id()
{
    return thread_rank() / WARP_SIZE;
}
//! [lane]

/** The number of warps that @p threads threads make. The last one may be partial. */
inline __host__ __device__ int warp_count(int threads)
{
    return (threads + WARP_SIZE - 1) / WARP_SIZE;
}

/** How many lanes of the caller's warp are among the block's first @p threads threads: 0 to 32. */
//! [lanes]
inline __device__ int lanes_among(int threads)
{
    return max(0, min(WARP_SIZE, threads - warp_id() * WARP_SIZE));
}
//! [lanes]

/** The mask that names lanes 0 to @p lanes - 1. */
// Do not test for 32 in place of the wide shift: after lanes_among(), nvcc 13.0 gets that test
// wrong on an H100.
//! [mask]
inline __host__ __device__ unsigned first_lanes_mask(int lanes)
{
    // 64 bits, because shifting a 32-bit word by 32 places is undefined.
    return static_cast<unsigned>((1ULL << lanes) - 1);
}
//! [mask]
