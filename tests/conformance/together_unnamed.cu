// Lanes that ask who is with them in a function that is not called by its name: a lambda, an
// operator, a constructor, or one behind a pointer.
#include <stdio.h>

enum { BINS = 4, WAYS = 5 };

__device__ void count(int *counter)
{
    const unsigned together = __activemask();
    if (threadIdx.x % 32 == __ffs(together) - 1)
        atomicAdd(counter, __popc(together));
}

struct tally {
    int *counter;
    __device__ void operator++() const { count(counter); }
};

struct counted {
    __device__ explicit counted(int *counter) { count(counter); }
};

template <class Action>
__device__ void for_own_bin(int bins, Action action)
{
    for (int bin = 0; bin < bins; bin++)
        if (threadIdx.x % 7 == bin)
            action(bin);
}

__device__ void (*pointer)(int *) = count;

__global__ void count_in_every_way(int (*counts)[BINS], int bins)
{
    for_own_bin(bins, [&](int bin) { count(&counts[0][bin]); });
    for (int bin = 0; bin < bins; bin++) {
        const tally own = {&counts[1][bin]};
        if (threadIdx.x % 7 != bin)
            continue;
        ++own;
        const counted once(&counts[2][bin]);
        pointer(&counts[3][bin]);
    }
    const auto add_to = [=](int bin) { count(&counts[4][bin]); };
    threadIdx.x % 3 ? add_to(0) : add_to(1);
}

int main()
{
    int(*device)[BINS], host[WAYS][BINS];
    cudaMalloc(&device, sizeof host);
    cudaMemset(device, 0, sizeof host);
    count_in_every_way<<<20, 80>>>(device, BINS);
    cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
    for (int i = 0; i < WAYS; i++)
        printf("way %d => %d %d %d %d\n", i, host[i][0], host[i][1], host[i][2], host[i][3]);
}
