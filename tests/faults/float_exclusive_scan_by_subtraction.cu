// expect: wrong-result
// 31 + 1e10 rounds to 1e10 in float, so subtracting 1e10 again gives 0, not 31.
#include <cuda_runtime.h>
#include <stdio.h>

__global__ void exclusive_scan(float *out)
{
    int lane = threadIdx.x;
    float value = lane == 31 ? 1e10f : 1.0f;
    float sum = value;
    for (int gap = 1; gap < 32; gap *= 2) {
        float below = __shfl_up_sync(0xffffffffu, sum, gap);
        if (lane >= gap)
            sum += below;
    }
#ifdef FIXED
    float before = __shfl_up_sync(0xffffffffu, sum, 1);
    out[lane] = lane == 0 ? 0.0f : before;
#else
    out[lane] = sum - value; // FAULT
#endif
}

int main()
{
    float got[32] = {}, *out;
    cudaMalloc(&out, sizeof got);
    exclusive_scan<<<1, 32>>>(out);
    bool ok = cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost) == cudaSuccess;
    cudaFree(out);
    for (int i = 0; i < 32; ++i)
        ok = ok && got[i] == (float)i;
    puts(ok ? "ok" : "wrong");
    return ok ? 0 : 1;
}
