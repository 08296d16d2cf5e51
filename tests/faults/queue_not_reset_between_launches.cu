// expect: wrong-result
// The second launch finds the tile counter already drained and does no work.
#include <cuda_runtime.h>
#include <stdio.h>

__global__ void visit_tiles(int *next, int *visits, int tiles)
{
    for (int tile = atomicAdd(next, 1); tile < tiles; tile = atomicAdd(next, 1)) {
        visits[tile] += 1;
    }
}

int main()
{
    int got[8] = {}, *next, *visits;
    cudaMalloc(&next, sizeof(int));
    cudaMalloc(&visits, sizeof got);
    cudaMemset(next, 0, sizeof(int));
    cudaMemset(visits, 0, sizeof got);
    visit_tiles<<<3, 1>>>(next, visits, 8);
#ifdef FIXED
    cudaMemset(next, 0, sizeof(int));
#endif
    visit_tiles<<<3, 1>>>(next, visits, 8); // FAULT
    bool ok = cudaMemcpy(got, visits, sizeof got, cudaMemcpyDeviceToHost) == cudaSuccess;
    cudaFree(next);
    cudaFree(visits);
    for (int i = 0; i < 8; ++i)
        ok = ok && got[i] == 2;
    puts(ok ? "ok" : "wrong");
    return ok ? 0 : 1;
}
