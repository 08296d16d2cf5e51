// expect: misaligned
// Doubles are placed straight after three ints, at byte 12 of the shared buffer.
#include <cuda_runtime.h>
#include <stdio.h>

__global__ void weighted(double *out, int count)
{
    extern __shared__ double buffer[];
    int *weights = (int *)buffer;
#ifdef FIXED
    double *values = (double *)(weights + (count + 1) / 2 * 2);
#else
    double *values = (double *)(weights + count);
#endif
    int t = threadIdx.x;
    weights[t] = 2;
    values[t] = t + 0.5; // FAULT
    __syncthreads();
    out[t] = weights[count - 1 - t] * values[count - 1 - t];
}

int main()
{
    double got[3] = {}, *out;
    cudaMalloc(&out, sizeof got);
    weighted<<<1, 3, 4 * sizeof(int) + 3 * sizeof(double)>>>(out, 3);
    bool ok = cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost) == cudaSuccess;
    cudaFree(out);
    for (int i = 0; i < 3; ++i)
        ok = ok && got[i] == 2 * (2 - i + 0.5);
    puts(ok ? "ok" : "wrong");
    return ok ? 0 : 1;
}
