/** @file
 *  Prints what the threads of one block computed, the same way on a GPU and on the simulator. */
#pragma once
#include <stdio.h>

/** Every thread of the block calls it. Thread 0 prints the values in order, `v*n` for n in a row.
 */
static inline __device__ void show(const char *name, long long value)
{
    __shared__ long long values[256];
    const int threads = blockDim.x * blockDim.y * blockDim.z;
    const int rank = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
    values[rank] = value;
    __syncthreads();
    if (rank == 0) {
        printf("%s:", name);
        for (int first = 0, end = 0; first < threads; first = end) {
            while (end < threads && values[end] == values[first])
                end++;
            printf(end - first > 1 ? " %lld*%d" : " %lld", values[first], end - first);
        }
        printf("\n");
    }
    __syncthreads();
}

#define SHOW(...) show(#__VA_ARGS__, (long long)(__VA_ARGS__))

/** Folds one more result into a short number, for sweeps that are too long to print. */
static inline __device__ unsigned digest(unsigned so_far, unsigned long long value)
{
    return (unsigned)((so_far * 131ull + value % 99991) % 99991);
}

static inline int finish(void)
{
    const cudaError_t launch = cudaGetLastError();
    return launch == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
