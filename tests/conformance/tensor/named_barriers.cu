// Some warps fill a buffer in turns while others empty it, and groups of warps meet on their own.
#include <initializer_list>
#include <stdio.h>

enum { FULL = 1, EMPTY = 3, ROUNDS = 7 };

__device__ void wait(int barrier, int threads)
{
    asm volatile("bar.sync %0, %1;" ::"r"(barrier), "r"(threads) : "memory");
}

__device__ void arrive(int barrier, int threads)
{
    asm volatile("bar.arrive %0, %1;" ::"r"(barrier), "r"(threads) : "memory");
}

__global__ void hand_over(int *out)
{
    __shared__ int buffers[2][64];
    int sum = 0;
    for (int round = 0; round < ROUNDS; round++) {
        const int slot = round % 2;
        if (threadIdx.x < 64) {
            if (round >= 2)
                wait(EMPTY + slot, 128);
            buffers[slot][threadIdx.x] = round * 100 + threadIdx.x;
            arrive(FULL + slot, 128);
        } else {
            wait(FULL + slot, 128);
            sum += buffers[slot][127 - threadIdx.x];
            if (round + 2 < ROUNDS)
                arrive(EMPTY + slot, 128);
        }
    }
    out[blockIdx.x * 128 + threadIdx.x] = sum;
}

__global__ void in_groups(int *out)
{
    __shared__ int values[128];
    const int group = threadIdx.x / 32 % 2;
    values[threadIdx.x] = threadIdx.x;
    asm volatile("barrier.cta.sync.aligned %0, 64;" ::"r"(group + 5) : "memory");
    int odd, all;
    asm volatile("{ .reg .pred p, q; setp.ne.u32 p, %3, 0; bar.red.popc.u32 %0, %2, 64, p;"
                 "bar.red.and.pred q, %2, 64, !p; selp.u32 %1, 1, 0, q; }"
                 : "=r"(odd), "=r"(all)
                 : "r"(group + 5), "r"((int)(group && threadIdx.x % 3)));
    const int other = values[threadIdx.x ^ 64];
    if (group)
        asm volatile("barrier.sync 9;" ::: "memory");
    else
        asm volatile("barrier.sync 9; // From another line." ::: "memory");
    out[blockIdx.x * 128 + threadIdx.x] = 1000000 * all + 1000 * odd + other;
}

int main()
{
    int *device, host[384];
    cudaMalloc(&device, sizeof host);
    for (auto kernel : {hand_over, in_groups}) {
        kernel<<<3, 128>>>(device);
        cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
        for (int i = 0; i < 384; i += 37)
            printf("%d ", host[i]);
        printf("\n");
    }
    return cudaGetLastError();
}
