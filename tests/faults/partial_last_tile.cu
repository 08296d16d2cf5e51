// expect: out-of-bounds
// Each thread loads two items, but only the first load checks the length.
#include <cuda_runtime.h>
#include <stdio.h>

__global__ void total(const int *in, int count, int *out)
{
    int first = blockIdx.x * 64 + threadIdx.x, second = first + 32;
    if (first >= count)
        return;
    int sum = in[first];
#ifdef FIXED
    if (second < count)
        sum += in[second];
#else
    sum += in[second]; // FAULT
#endif
    atomicAdd(out, sum);
}

int main()
{
    int items[100], want = 0, got = -1, *in, *out;
    for (int i = 0; i < 100; ++i)
        want += items[i] = i + 1;
    cudaMalloc(&in, sizeof items);
    cudaMalloc(&out, sizeof got);
    cudaMemcpy(in, items, sizeof items, cudaMemcpyHostToDevice);
    cudaMemset(out, 0, sizeof got);
    total<<<2, 32>>>(in, 100, out);
    cudaMemcpy(&got, out, sizeof got, cudaMemcpyDeviceToHost);
    cudaFree(in);
    cudaFree(out);
    bool ok = got == want;
    puts(ok ? "ok" : "wrong");
    return ok ? 0 : 1;
}
