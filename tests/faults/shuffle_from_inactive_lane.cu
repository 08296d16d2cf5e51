// expect: bad-mask
// The mask is right, but the sum takes in values from lanes outside it.
#include <cuda_runtime.h>
#include <stdio.h>

__global__ void sum_first_lanes(int *out, int count)
{
    int lane = threadIdx.x;
    int sum = lane + 1;
    unsigned mask = __ballot_sync(0xffffffffu, lane < count);
    if (lane < count) {
        for (int gap = 16; gap > 0; gap /= 2) {
#ifdef FIXED
            bool inside = lane + gap < count;
            int other = __shfl_sync(mask, sum, inside ? lane + gap : lane);
            if (inside)
                sum += other;
#else
            sum += __shfl_down_sync(mask, sum, gap); // FAULT
#endif
        }
    }
    __syncwarp();
    if (lane == 0)
        *out = sum;
}

int main()
{
    int got = -1, *out;
    cudaMalloc(&out, sizeof got);
    sum_first_lanes<<<1, 32>>>(out, 5);
    cudaMemcpy(&got, out, sizeof got, cudaMemcpyDeviceToHost);
    cudaFree(out);
    bool ok = got == 5 * 6 / 2;
    puts(ok ? "ok" : "wrong");
    return ok ? 0 : 1;
}
