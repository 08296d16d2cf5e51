// expect: divergent-barrier
// may hang a GPU
// Writers and readers each wait at a barrier of their own.
#include <cuda_runtime.h>
#include <stdio.h>

__global__ void hand_over(int *out)
{
    __shared__ int slot[32];
    int t = threadIdx.x;
#ifdef FIXED
    if (t < 32)
        slot[t] = t + 1;
    __syncthreads();
    if (t >= 32)
        out[t - 32] = slot[t - 32];
#else
    if (t < 32) {
        slot[t] = t + 1;
        __syncthreads(); // FAULT
    } else {
        __syncthreads(); // FAULT
        out[t - 32] = slot[t - 32];
    }
#endif
}

int main()
{
    int got[32] = {}, *out;
    cudaMalloc(&out, sizeof got);
    hand_over<<<1, 64>>>(out);
    bool ok = cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost) == cudaSuccess;
    cudaFree(out);
    for (int i = 0; i < 32; ++i)
        ok = ok && got[i] == i + 1;
    puts(ok ? "ok" : "wrong");
    return ok ? 0 : 1;
}
