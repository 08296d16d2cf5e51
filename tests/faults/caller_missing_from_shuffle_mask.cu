// expect: bad-mask
// may hang a GPU
// Both half-warps shuffle, but the mask names only the lower half.
#include <cuda_runtime.h>
#include <stdio.h>

__global__ void half_warp_sums(int *out)
{
    int lane = threadIdx.x;
#ifdef FIXED
    unsigned mask = lane < 16 ? 0x0000ffffu : 0xffff0000u;
#else
    unsigned mask = 0x0000ffffu;
#endif
    int sum = lane;
    for (int gap = 8; gap > 0; gap /= 2) {
        sum += __shfl_xor_sync(mask, sum, gap, 16); // FAULT
    }
    out[lane] = sum;
}

int main()
{
    int got[32] = {}, *out;
    cudaMalloc(&out, sizeof got);
    half_warp_sums<<<1, 32>>>(out);
    bool ok = cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost) == cudaSuccess;
    cudaFree(out);
    for (int i = 0; i < 32; ++i)
        ok = ok && got[i] == 15 * 16 / 2 + (i / 16) * 16 * 16;
    puts(ok ? "ok" : "wrong");
    return ok ? 0 : 1;
}
