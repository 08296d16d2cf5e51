// expect: race
// A block announces its partial sum before a fence has made that sum visible.
#include <cuda_runtime.h>
#include <stdio.h>

__global__ void last_block_sums(int *partial, int *finished, int *out)
{
    partial[blockIdx.x] = blockIdx.x + 1; // FAULT
#ifdef FIXED
    __threadfence();
#endif
    if (atomicAdd(finished, 1) == (int)gridDim.x - 1) {
        __threadfence();
        int sum = 0;
        for (int b = 0; b < (int)gridDim.x; ++b)
            sum += partial[b]; // FAULT
        *out = sum;
    }
}

int main()
{
    int got = -1, *partial, *finished, *out;
    cudaMalloc(&partial, 4 * sizeof(int));
    cudaMalloc(&finished, sizeof(int));
    cudaMalloc(&out, sizeof got);
    cudaMemset(finished, 0, sizeof(int));
    last_block_sums<<<4, 1>>>(partial, finished, out);
    cudaMemcpy(&got, out, sizeof got, cudaMemcpyDeviceToHost);
    cudaFree(partial);
    cudaFree(finished);
    cudaFree(out);
    bool ok = got == 4 * 5 / 2;
    puts(ok ? "ok" : "wrong");
    return ok ? 0 : 1;
}
