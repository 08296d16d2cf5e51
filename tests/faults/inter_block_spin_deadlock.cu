// expect: deadlock
// Every block waits for all the others, and the grid is one block more than fits at once.
#include <cuda_runtime.h>
#include <stdio.h>

__global__ void meet(int *arrived, int *gave_up, bool arrive, bool wait)
{
    if (threadIdx.x == 0) {
        if (arrive)
            atomicAdd(arrived, 1);
        int patience = 1000000;
        while (wait && patience > 0 && atomicAdd(arrived, 0) < (int)gridDim.x) // FAULT
            --patience;
        if (patience == 0)
            atomicAdd(gave_up, 1);
    }
    __syncthreads();
}

int main()
{
    int processors = 0, blocks_each = 0, got[2] = {}, *state;
    cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0);
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks_each, meet, 1024, 0);
    int blocks = processors * blocks_each + 1;
    cudaMalloc(&state, sizeof got);
    cudaMemset(state, 0, sizeof got);
#ifdef FIXED
    meet<<<blocks, 1024>>>(state, state + 1, true, false);
    meet<<<blocks, 1024>>>(state, state + 1, false, true);
#else
    meet<<<blocks, 1024>>>(state, state + 1, true, true);
#endif
    cudaMemcpy(got, state, sizeof got, cudaMemcpyDeviceToHost);
    cudaFree(state);
    bool ok = got[0] == blocks && got[1] == 0;
    puts(ok ? "ok" : "wrong");
    return ok ? 0 : 1;
}
