// Races that look like a wait, a first guess or a harmless search, and are none: see cases.cuh.
// clang-format off
#include "cases.cuh"

// ---- A loop's bound is no flag ----

__global__ void unsigned_bound(int *data, bool fixed)
{
    volatile unsigned *count = (unsigned *)data;
    atomicAdd((unsigned *)data, 1);
    if (fixed) __syncthreads();
    unsigned steps = 0;
    while (steps < *count) steps++; // unsigned_bound: error: race: thread
    data[1 + threadIdx.x] = steps;
}

__global__ void strided_bound(int *data, bool fixed)
{
    const int rank = blockIdx.x * blockDim.x + threadIdx.x;
    if (!fixed) atomicAdd(data, 1);
    int sum = 0;
    for (int i = rank + 300; i < *(volatile int *)data; i += blockDim.x * gridDim.x) sum += i; // strided_bound: error: race: thread
    data[1 + rank] = sum;
}

__global__ void float_bound(int *data, bool fixed)
{
    if (threadIdx.x == 0) *(volatile float *)data = 20;
    if (fixed) __syncthreads();
    for (float x = 0; threadIdx.x == 32 && x < *(volatile float *)data; x++) data[1]++; // float_bound: error: race: thread 32 reads data[0]
}

__device__ int much_work(int seed)
{
    for (int i = 0; i < 50000; i++) seed = (seed * 3 + i) % 1009;
    return seed;
}

__global__ void bound_with_much_work(int *data, bool fixed)
{
    if (threadIdx.x == 0) atomicAdd(data, 6);
    if (fixed) __syncthreads();
    for (int i = 0; threadIdx.x == 1 && i < *(volatile int *)data; i++) data[1] = much_work(i); // bound_with_much_work: error: race: thread 1 reads data[0]
}

__global__ void one_look_before_much_work(int *data, bool fixed)
{
    if (threadIdx.x == 0) *(volatile int *)data = 1;
    if (fixed) __syncthreads();
    if (threadIdx.x == 1 && *(volatile int *)data) data[1] = much_work(1); // one_look_before_much_work: error: race: thread 1 reads data[0]
}

// ---- A compare-and-swap must be tried until it succeeds ----

__global__ void one_swap_for_each_block(int *data, bool fixed)
{
    __syncthreads();
    if (threadIdx.x > 0) return;
    int old = *data, seen; // one_swap_for_each_block: error: race: thread 0 of block
    while ((seen = atomicCAS(data, old, old + 2)) != old && fixed) old = seen;
}

// The largest comes first, so the others never swap in this run.
__global__ void maximum_in_one_try(int *data, bool fixed)
{
    const int mine = 100 - threadIdx.x;
    int old = *data, seen; // maximum_in_one_try: error: race: thread
    while (old < mine && (seen = atomicCAS(data, old, mine)) != old && fixed) old = seen;
}

__global__ void few_tries(int *data, bool fixed)
{
    for (int tries = 0; fixed || tries < 10; tries++) {
        const int old = *(volatile int *)data; // few_tries: error: race: thread
        if (atomicCAS(data, old, old + 1) == old) break;
    }
}

__global__ void stale_sum(int *data, bool fixed)
{
    int old = *data, sum = old + 1, seen; // stale_sum: error: race: thread
    while ((seen = atomicCAS(data, old, sum)) != old) {
        old = seen;
        if (fixed) sum = old + 1;
    }
}

__global__ void bins_in_one_try(int *, bool fixed)
{
    __shared__ int bins[8];
    if (threadIdx.x < 8) bins[threadIdx.x] = 0;
    __syncthreads();
    for (int i = 0; i < 4; i++) {
        int *bin = &bins[(threadIdx.x + i) % 8], old = *bin, seen; // bins_in_one_try: error: race: thread
        while ((seen = atomicCAS(bin, old, old + 1)) != old && fixed) old = seen;
    }
}

// ---- A race is only a warning if neither order can change the result ----

// Each vertex looks for a neighbour on the last level, which is all of the first 8.
__global__ void pull_search(int *data, bool fixed)
{
    int *next = fixed ? data + 64 : data;
    const int v = threadIdx.x;
    if (v < 8 || data[v] != 0) return;
    for (int u = v + 1; u >= v - 8; u -= 9)
        if (u < 8 || data[u % 64] == 1) {
            next[v] = 2; // pull_search: warning: race: thread
            break;
        }
}

__global__ void look_before_maximum(int *data, bool fixed)
{
    if (fixed || (int)threadIdx.x > *data) atomicMax(data, threadIdx.x); // look_before_maximum: warning: race: thread
}

__global__ void search_with_queue(int *data, bool fixed)
{
    int *seen = &data[threadIdx.x / 2];
    if (fixed ? atomicExch(seen, 1) : *seen) return; // search_with_queue: error: race: thread
    if (!fixed) *seen = 1;
    data[100 + atomicAdd(data + 99, 1)] = threadIdx.x / 2;
}

// Hundreds of its races change nothing, and the last few do.
__global__ void heat_in_place(int *data, bool fixed)
{
    const int i = 1 + threadIdx.x;
    data[i + 2000 * fixed] = (data[i - 1] + data[i] + data[i + 1] + 900 * (i == 990)) / 3; // heat_in_place: error: race: thread
}

static void run_chosen_case()
{
    CASE(unsigned_bound, 1, 64);
    CASE(strided_bound, 2, 64);
    CASE(float_bound, 1, 64);
    CASE(bound_with_much_work, 1, 2);
    CASE(one_look_before_much_work, 1, 2);
    CASE(one_swap_for_each_block, 8, 128);
    CASE(maximum_in_one_try, 1, 64);
    CASE(few_tries, 1, 64);
    CASE(stale_sum, 1, 64);
    CASE(bins_in_one_try, 1, 64);
    CASE(pull_search, 1, 64);
    CASE(look_before_maximum, 1, 64);
    CASE(search_with_queue, 1, 64);
    CASE(heat_in_place, 1, 1000);
}
