// expect: uninitialised
// 32 threads clear one bin each, but there are 64 bins.
#include <cuda_runtime.h>
#include <stdio.h>

__global__ void histogram(int *counts)
{
    __shared__ int bins[64];
    int t = threadIdx.x;
#ifdef FIXED
    for (int b = t; b < 64; b += 32)
        bins[b] = 0;
#else
    bins[t] = 0;
#endif
    __syncthreads();
    for (int sample = t; sample < 128; sample += 32) {
        atomicAdd(&bins[sample % 64], 1); // FAULT
    }
    __syncthreads();
    for (int b = t; b < 64; b += 32)
        atomicAdd(&counts[b], bins[b]);
}

int main()
{
    int got[64] = {}, *out;
    cudaMalloc(&out, sizeof got);
    cudaMemset(out, 0, sizeof got);
    histogram<<<2, 32>>>(out);
    bool ok = cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost) == cudaSuccess;
    cudaFree(out);
    for (int i = 0; i < 64; ++i)
        ok = ok && got[i] == 2 * 128 / 64;
    puts(ok ? "ok" : "wrong");
    return ok ? 0 : 1;
}
