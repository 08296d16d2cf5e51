// expect: out-of-bounds
// The launch gives no size for the extern shared array, so it has zero bytes.
#include <cuda_runtime.h>
#include <stdio.h>

__global__ void rotate(int *out)
{
    extern __shared__ int slot[];
    int t = threadIdx.x;
    slot[t] = t; // FAULT
    __syncthreads();
    out[t] = slot[(t + 1) % 64];
}

int main()
{
    int got[64] = {}, *out;
    cudaMalloc(&out, sizeof got);
#ifdef FIXED
    rotate<<<1, 64, 64 * sizeof(int)>>>(out);
#else
    rotate<<<1, 64>>>(out); // FAULT
#endif
    bool ok = cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost) == cudaSuccess;
    cudaFree(out);
    for (int i = 0; i < 64; ++i)
        ok = ok && got[i] == (i + 1) % 64;
    puts(ok ? "ok" : "wrong");
    return ok ? 0 : 1;
}
