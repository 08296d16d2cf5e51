// expect: wrong-result
// The offset is stored in 64 bits but multiplied in 32. No large array is needed to see it.
#include <cuda_runtime.h>
#include <stdio.h>

__global__ void share_starts(long long *start, int items_per_block)
{
#ifdef FIXED
    start[blockIdx.x] = (long long)blockIdx.x * items_per_block;
#else
    start[blockIdx.x] = blockIdx.x * items_per_block; // FAULT
#endif
}

int main()
{
    long long got[4] = {}, *out;
    cudaMalloc(&out, sizeof got);
    share_starts<<<4, 1>>>(out, 1500000000);
    bool ok = cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost) == cudaSuccess;
    cudaFree(out);
    for (int i = 0; i < 4; ++i)
        ok = ok && got[i] == i * 1500000000LL;
    puts(ok ? "ok" : "wrong");
    return ok ? 0 : 1;
}
