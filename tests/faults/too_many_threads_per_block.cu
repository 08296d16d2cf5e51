// expect: bad-launch
// Each side of a 40 x 40 block is legal, but 1600 threads is more than 1024.
#include <cuda_runtime.h>
#include <stdio.h>

__global__ void count_cells(int *out)
{
    atomicAdd(out, 1);
}

int main()
{
    int got = -1, *out;
    cudaMalloc(&out, sizeof got);
    cudaMemset(out, 0, sizeof got);
#ifdef FIXED
    count_cells<<<dim3(2, 2), dim3(20, 20)>>>(out);
#else
    count_cells<<<1, dim3(40, 40)>>>(out); // FAULT
#endif
    bool launched = cudaGetLastError() == cudaSuccess;
    cudaMemcpy(&got, out, sizeof got, cudaMemcpyDeviceToHost);
    cudaFree(out);
    bool ok = launched && got == 40 * 40;
    puts(ok ? "ok" : "wrong");
    return ok ? 0 : 1;
}
