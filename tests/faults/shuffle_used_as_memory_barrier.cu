// expect: race
// A shuffle makes lanes meet but does not order their memory accesses.
#include <cuda_runtime.h>
#include <stdio.h>

__global__ void neighbour_plus_base(int *out)
{
    __shared__ int slot[32];
    int lane = threadIdx.x;
    slot[lane] = lane; // FAULT
    int base = __shfl_sync(0xffffffffu, 100 + lane, 0);
#ifdef FIXED
    __syncwarp();
#endif
    out[lane] = base + slot[lane ^ 1]; // FAULT
}

int main()
{
    int got[32] = {}, *out;
    cudaMalloc(&out, sizeof got);
    neighbour_plus_base<<<1, 32>>>(out);
    bool ok = cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost) == cudaSuccess;
    cudaFree(out);
    for (int i = 0; i < 32; ++i)
        ok = ok && got[i] == 100 + (i ^ 1);
    puts(ok ? "ok" : "wrong");
    return ok ? 0 : 1;
}
