// expect: bad-mask
// may hang a GPU
// Four lanes shuffle with a full mask while the other 28 wait at the block barrier.
#include <cuda_runtime.h>
#include <stdio.h>

__global__ void scan_warp_totals(int *out)
{
    __shared__ int running[4];
    int t = threadIdx.x;
#ifdef FIXED
    unsigned mask = 0xfu;
#else
    unsigned mask = 0xffffffffu;
#endif
    if (t < 4) {
        int sum = 32;
        for (int gap = 1; gap < 4; gap *= 2) {
            int below = __shfl_up_sync(mask, sum, gap); // FAULT
            if (t >= gap)
                sum += below;
        }
        running[t] = sum;
    }
    __syncthreads();
    out[t] = running[t / 32];
}

int main()
{
    int got[128] = {}, *out;
    cudaMalloc(&out, sizeof got);
    scan_warp_totals<<<1, 128>>>(out);
    bool ok = cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost) == cudaSuccess;
    cudaFree(out);
    for (int i = 0; i < 128; ++i)
        ok = ok && got[i] == 32 * (i / 32 + 1);
    puts(ok ? "ok" : "wrong");
    return ok ? 0 : 1;
}
