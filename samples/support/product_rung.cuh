/** @file
 *  What the ladders of lessons 20 and 21 are made of. */
#pragma once
#include "parts/20_matmul/1_plain_matmul.cuh"

/** Launches Kernel with a block of X by Y threads for each square of Side by Side items of C. */
template <typename T, void (*Kernel)(Product<T>), int Side, int X, int Y = 1>
cudaError_t run_by_tiles(Product<T> product, cudaStream_t stream)
{
    return launch_product(Kernel, product, Side, Side, dim3(X, Y), stream);
}

/** One way to multiply. It returns cudaErrorNotSupported if the GPU lacks its instructions. */
template <typename T>
struct ProductRung {
    const char *name;                             ///< The idea that it adds.
    cudaError_t (*run)(Product<T>, cudaStream_t); ///< The call.
};
