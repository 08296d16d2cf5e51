// expect: race
// volatile does not make the lanes of a warp run in step.
#include <cuda_runtime.h>
#include <stdio.h>

__global__ void warp_sum(int *out)
{
    __shared__ volatile int slot[32];
    int lane = threadIdx.x;
    slot[lane] = lane + 1;
    __syncwarp();
    for (int gap = 16; gap > 0; gap /= 2) {
        if (lane < gap) {
            int other = slot[lane + gap];    // FAULT
            slot[lane] = slot[lane] + other; // FAULT
        }
#ifdef FIXED
        __syncwarp();
#endif
    }
    if (lane == 0)
        *out = slot[0];
}

int main()
{
    int got = -1, *out;
    cudaMalloc(&out, sizeof got);
    warp_sum<<<1, 32>>>(out);
    cudaMemcpy(&got, out, sizeof got, cudaMemcpyDeviceToHost);
    cudaFree(out);
    bool ok = got == 32 * 33 / 2;
    puts(ok ? "ok" : "wrong");
    return ok ? 0 : 1;
}
