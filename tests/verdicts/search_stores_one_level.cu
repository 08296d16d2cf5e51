// expect: at most a warning
// Right on any schedule, though it races: the textbook level-by-level search, where all finders
// store the same level.
#include <cuda_runtime.h>
#include <stdio.h>

constexpr int W = 8, N = W * W;

__global__ void step(int *level, int now, int *changed)
{
    int v = blockIdx.x * 32 + threadIdx.x;
    if (level[v] != now)
        return;
    int next[2] = {v % W + 1 < W ? v + 1 : v, v + W < N ? v + W : v};
    for (int u : next)
        if (level[u] < 0)
            level[u] = now + 1, *changed = 1;
}

int main()
{
    int h[N], more = 1, *level, *changed;
    cudaMalloc(&level, sizeof h), cudaMalloc(&changed, sizeof more);
    cudaMemset(level, 0xff, sizeof h), cudaMemset(level, 0, sizeof(int));
    for (int now = 0; more; ++now) {
        cudaMemset(changed, 0, sizeof more);
        step<<<2, 32>>>(level, now, changed);
        cudaMemcpy(&more, changed, sizeof more, cudaMemcpyDeviceToHost);
    }
    bool ok = cudaMemcpy(h, level, sizeof h, cudaMemcpyDeviceToHost) == cudaSuccess;
    cudaFree(level), cudaFree(changed);
    for (int v = 0; v < N; ++v)
        ok = ok && h[v] == v / W + v % W;
    puts(ok ? "ok" : "wrong");
    return ok ? 0 : 1;
}
