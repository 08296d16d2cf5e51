// expect: wrong-result
// Halving 96 reaches 3, and halving 3 drops a third of the sum.
#include <cooperative_groups.h>
#include <cuda_runtime.h>
#include <stdio.h>

namespace cg = cooperative_groups;

__global__ void count_threads(int *out)
{
    __shared__ int slot[96];
    cg::thread_block block = cg::this_thread_block();
    int t = block.thread_rank();
    slot[t] = 1;
    block.sync();
    for (int left = block.size(); left > 1;) {
#ifdef FIXED
        int keep = (left + 1) / 2;
#else
        int keep = left / 2; // FAULT
#endif
        if (t < left / 2)
            slot[t] += slot[t + keep];
        block.sync();
        left = keep;
    }
    if (t == 0)
        *out = slot[0];
}

int main()
{
    int got = -1, *out;
    cudaMalloc(&out, sizeof got);
    count_threads<<<1, 96>>>(out);
    cudaMemcpy(&got, out, sizeof got, cudaMemcpyDeviceToHost);
    cudaFree(out);
    bool ok = got == 96;
    puts(ok ? "ok" : "wrong");
    return ok ? 0 : 1;
}
