/** @file
 *  A program of four files: two in CUDA, one in C++ and one in C. */
#pragma once
#include <cuda_runtime.h>

#ifdef __cplusplus
extern __device__ int offset;
__device__ int2 shifted(int2 point);
void launch(int *out);

inline __host__ __device__ int squared(int x)
{
    return x * x;
}

extern "C"
#endif
    int *
    device_integer(int value);
