// expect: wrong-result
// sample * bins wraps at 32 bits before the division, so high samples land in low bins.
#include <cuda_runtime.h>
#include <stdio.h>

__global__ void histogram(int *counts, unsigned bins, unsigned range)
{
    unsigned sample = threadIdx.x * (range / 32);
#ifdef FIXED
    unsigned bin = (unsigned long long)sample * bins / range;
#else
    unsigned bin = sample * bins / range; // FAULT
#endif
    atomicAdd(&counts[bin], 1);
}

int main()
{
    int got[8] = {}, *out;
    cudaMalloc(&out, sizeof got);
    cudaMemset(out, 0, sizeof got);
    histogram<<<1, 32>>>(out, 8, 1u << 30);
    bool ok = cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost) == cudaSuccess;
    cudaFree(out);
    for (int i = 0; i < 8; ++i)
        ok = ok && got[i] == 32 / 8;
    puts(ok ? "ok" : "wrong");
    return ok ? 0 : 1;
}
