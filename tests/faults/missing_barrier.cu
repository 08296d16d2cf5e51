// expect: race
// Each thread reads a slot that the other warp writes, with no barrier between.
#include <cuda_runtime.h>
#include <stdio.h>

__global__ void reverse(int *out)
{
    __shared__ int slot[64];
    int t = threadIdx.x;
    slot[t] = t + 1; // FAULT
#ifdef FIXED
    __syncthreads();
#endif
    out[t] = slot[63 - t]; // FAULT
}

int main()
{
    int got[64] = {}, *out;
    cudaMalloc(&out, sizeof got);
    reverse<<<1, 64>>>(out);
    bool ok = cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost) == cudaSuccess;
    cudaFree(out);
    for (int i = 0; i < 64; ++i)
        ok = ok && got[i] == 64 - i;
    puts(ok ? "ok" : "wrong");
    return ok ? 0 : 1;
}
