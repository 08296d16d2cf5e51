// expect: host-pointer
// The kernel is handed the malloc pointer instead of the device copy.
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

__global__ void total(const int *in, int *out)
{
    atomicAdd(out, in[threadIdx.x]); // FAULT
}

int main()
{
    int *items = (int *)malloc(32 * sizeof(int));
    int want = 0, got = -1, *in, *out;
    for (int i = 0; i < 32; ++i)
        want += items[i] = i + 1;
    cudaMalloc(&in, 32 * sizeof(int));
    cudaMalloc(&out, sizeof got);
    cudaMemcpy(in, items, 32 * sizeof(int), cudaMemcpyHostToDevice);
    cudaMemset(out, 0, sizeof got);
#ifdef FIXED
    total<<<1, 32>>>(in, out);
#else
    total<<<1, 32>>>(items, out); // FAULT
#endif
    cudaMemcpy(&got, out, sizeof got, cudaMemcpyDeviceToHost);
    cudaFree(in);
    cudaFree(out);
    free(items);
    bool ok = got == want;
    puts(ok ? "ok" : "wrong");
    return ok ? 0 : 1;
}
