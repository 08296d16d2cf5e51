/** @file
 *  Lesson 21: the two instructions behind WMMA. All 32 lanes of a warp must call each.
 *
 *  Their unit is a matrix of 8 by 8 halves, which takes one register of each lane. Lane i holds two
 *  neighbours of row i / 4, from column i % 4 * 2 on. */
#pragma once
#include "card.cuh"
#include "warp.cuh"

#include <cuda_fp16.h>

//! [square]
/** A lane's part of 16 by 16 halves: four matrices, the left two before the right two. */
struct Square {
    unsigned pairs[4]; ///< Two halves in each.
};

/** Loads a square from shared memory. Each lane gives the address of one @p row of 16 bytes: lanes
 * 0 to 7 those of the first matrix, and so on. IsTransposed swaps rows and columns in each matrix.
 */
template <bool IsTransposed>
__device__ Square load_square([[maybe_unused]] const uint4 *row)
{
    Square square = {};
#if __CUDA_ARCH__ >= 800
    const unsigned address = __cvta_generic_to_shared(row);
    unsigned *pairs = square.pairs;
    if constexpr (IsTransposed)
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                     : "=r"(pairs[0]), "=r"(pairs[1]), "=r"(pairs[2]), "=r"(pairs[3])
                     : "r"(address));
    else
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                     : "=r"(pairs[0]), "=r"(pairs[1]), "=r"(pairs[2]), "=r"(pairs[3])
                     : "r"(address));
#endif
    return square;
}
//! [square]

/** Adds @p a times a matrix of 16 terms by 8 columns to 16 by 8 @p sums. That matrix is two
 * registers
 *  @p b, in which a row is a column of it. A lane's sums are two in row i / 4 and two 8 rows below.
 */
//! [mma]
inline __device__ void add_product([[maybe_unused]] float (&sums)[4], [[maybe_unused]] Square a,
                                   [[maybe_unused]] const unsigned *b)
{
#if __CUDA_ARCH__ >= 800
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, "
        "{%8, %9}, {%0, %1, %2, %3};"
        : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
        : "r"(a.pairs[0]), "r"(a.pairs[1]), "r"(a.pairs[2]), "r"(a.pairs[3]), "r"(b[0]), "r"(b[1]));
#endif
}
//! [mma]

/** Succeeds if @p kernel was built for a GPU that has those instructions: sm_80 or later. */
template <typename Kernel>
cudaError_t check_for_mma(Kernel kernel)
{
    cudaFuncAttributes attributes;
    if (const cudaError_t error = cudaFuncGetAttributes(&attributes, kernel))
        return error;
    return attributes.ptxVersion >= 80 ? cudaSuccess : cudaErrorNotSupported;
}
