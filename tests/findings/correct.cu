// Correct kernels that look dangerous. Each must give its closed form, with no finding.
// Every kernel leaves its answer in data[0], and finds the rest of data zeroed.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cuda/atomic>
#include <stdio.h>

namespace cg = cooperative_groups;

static const unsigned ALL = 0xffffffffU;
enum { WORDS = 1 << 16, COUNTER = 1, ARRAY = 16 };

__device__ void sum_if_last(int *data, bool last, int count)
{
    if (!last)
        return;
    __threadfence();
    for (int i = threadIdx.x; i < count; i += blockDim.x)
        atomicAdd(data, data[ARRAY + i]);
    if (threadIdx.x == 0)
        data[COUNTER] = 0;
}

// Every thread fences, or only the one that counts; either way a barrier joins them.
__global__ void last_block(int *data, bool all_fence)
{
    __shared__ bool last;
    data[ARRAY + blockIdx.x * blockDim.x + threadIdx.x] = 1;
    if (all_fence)
        __threadfence();
    __syncthreads();
    if (threadIdx.x == 0) {
        if (!all_fence)
            __threadfence();
        last = atomicAdd(&data[COUNTER], 1) == (int)gridDim.x - 1;
    }
    __syncthreads();
    sum_if_last(data, last, gridDim.x * blockDim.x);
}

// Each block waits for the one before it, and then trusts all the earlier ones too.
__global__ void chain(int *data)
{
    const int tile = atomicAdd(&data[COUNTER], 1);
    volatile int *ready = data + ARRAY;
    int *values = data + ARRAY + gridDim.x;
    while (tile > 0 && !ready[tile - 1]) {
    }
    __threadfence();
    values[tile] = tile == 0 ? 1 : values[tile - 1] + values[0];
    __threadfence();
    ready[tile] = 1;
    if (tile == (int)gridDim.x - 1)
        *data = values[tile];
}

// Look-back with the flag and the value in one word, which needs no fence.
__global__ void look_back(int *data)
{
    enum { OWN = 1 << 28, INCLUSIVE = 2 << 28, VALUE = OWN - 1 };
    const int tile = atomicAdd(&data[COUNTER], 1);
    volatile int *status = data + ARRAY;
    status[tile] = OWN | 2;
    int sum = 2, seen = 0;
    for (int other = tile - 1; other >= 0 && !(seen & INCLUSIVE); other--) {
        while (!(seen = status[other])) {
        }
        sum += seen & VALUE;
    }
    status[tile] = INCLUSIVE | sum;
    if (tile == (int)gridDim.x - 1)
        *data = sum;
}

// One thread publishes two independent status words, and another meets them in the other order.
__global__ void two_statuses(int *data)
{
    volatile int *status = data + ARRAY;
    if (atomicAdd(&data[COUNTER], 1) == 0) {
        status[0] = 3;
        status[1] = 4;
        return;
    }
    for (int tile = 1; tile >= 0; tile--) {
        int seen = 0;
        while (!(seen = status[tile])) {
        }
        *data += seen;
    }
}

__global__ void lock(int *data)
{
    for (bool done = false; !done;) {
        if (atomicCAS(&data[COUNTER], 0, 1) != 0)
            continue;
        __threadfence();
        ++*data;
        __threadfence();
        atomicExch(&data[COUNTER], 0);
        done = true;
    }
}

// It peeks before it tries the lock, and frees it with a volatile store.
__global__ void lock_with_store(int *data)
{
    volatile int *word = data + COUNTER;
    while (*word != 0 || atomicCAS(&data[COUNTER], 0, 1) != 0) {
    }
    __threadfence();
    ++*data;
    __threadfence();
    *word = 0;
}

__global__ void ticket_lock(int *data)
{
    volatile int *serving = data + ARRAY;
    const int mine = atomicAdd(&data[COUNTER], 1);
    while (*serving != mine) {
    }
    __threadfence();
    ++*data;
    __threadfence();
    *serving = *serving + 1;
}

__global__ void lock_with_orders(int *data)
{
    const cuda::atomic_ref<int, cuda::thread_scope_device> word(data[COUNTER]);
    while (word.exchange(1, cuda::memory_order_acquire)) {
    }
    ++*data;
    word.store(0, cuda::memory_order_release);
}

// As CUDA's programming guide has it: volatile results, no fence in the reader, and the last block
// overwrites the first result and the counter.
__global__ void last_block_volatile(int *data)
{
    __shared__ bool last;
    volatile int *results = data + ARRAY;
    if (threadIdx.x == 0) {
        results[blockIdx.x] = 2;
        __threadfence();
        last = atomicInc((unsigned *)&data[COUNTER], gridDim.x) == gridDim.x - 1;
    }
    __syncthreads();
    for (unsigned i = threadIdx.x; last && i < gridDim.x; i += blockDim.x)
        atomicAdd(data, results[i]);
    __syncthreads();
    if (last && threadIdx.x == 0)
        results[0] = data[COUNTER] = 0;
}

// A barrier of the grid, made by hand. Then everyone reads the count that only one waited for.
__global__ void count_and_wait(int *data)
{
    volatile int *arrived = data + COUNTER;
    if (threadIdx.x == 0) {
        atomicAdd(&data[COUNTER], 1);
        while (*arrived < (int)gridDim.x) {
        }
    }
    __syncthreads();
    atomicAdd(data, *arrived);
}

// The first read is outside the loop, the lanes vote, and "not yet" is no round number.
__global__ void wait_by_vote(int *data)
{
    enum { NOT_YET = 0x7654321 };
    volatile int *slots = data + ARRAY;
    if (threadIdx.x < 32)
        slots[threadIdx.x] = NOT_YET;
    __syncthreads();
    if (threadIdx.x < 32) {
        slots[threadIdx.x] = 3;
        return;
    }
    int seen = slots[threadIdx.x - 32];
    while (__any_sync(ALL, seen == NOT_YET))
        seen = slots[threadIdx.x - 32];
    atomicAdd(data, seen);
}

// The block goes round together, and one thread reads the flag for it.
__global__ void wait_as_a_block(int *data)
{
    __shared__ volatile int go;
    if (atomicAdd(&data[ARRAY + blockIdx.x], 1) == 0 && blockIdx.x == 0)
        *(volatile int *)&data[COUNTER] = 4;
    for (int seen = 0; !seen; __syncthreads()) {
        if (threadIdx.x == 0)
            go = *(volatile int *)&data[COUNTER];
        __syncthreads();
        seen = go;
    }
    atomicAdd(data, go);
}

// Most threads find that they have nothing to swap.
__global__ void maximum_by_swapping(int *data)
{
    const int mine = blockIdx.x == 3 && threadIdx.x == 7 ? 99 : 0;
    for (int old = *data, guess;
         old < mine && (guess = old) != (old = atomicCAS(data, guess, mine));) {
    }
}

// One tile is read while the next is on its way.
__global__ void two_copies(int *data)
{
    __shared__ __align__(16) int tiles[2][32];
    const cg::thread_block block = cg::this_thread_block();
    data[ARRAY + threadIdx.x] = data[ARRAY + 32 + threadIdx.x] = 1;
    block.sync();
    for (int tile = 0; tile < 2; tile++)
        cg::memcpy_async(block, tiles[tile], data + ARRAY + 32 * tile, sizeof tiles[0]);
    cg::wait_prior<1>(block);
    atomicAdd(data, tiles[0][31 - threadIdx.x]);
    cg::wait(block);
    atomicAdd(data, tiles[1][31 - threadIdx.x]);
}

__global__ void warp_to_warp(int *data)
{
    __shared__ int message;
    __shared__ volatile int ready;
    if (threadIdx.x == 0)
        ready = 0;
    __syncthreads();
    if (threadIdx.x == 32) {
        message = 42;
        __threadfence_block();
        ready = 1;
    } else if (threadIdx.x == 0) {
        while (!ready) {
        }
        __threadfence_block();
        *data = message;
    }
}

// The flag is the whole message, so it needs no fence.
__global__ void flag_in_block(int *data)
{
    volatile int *flag = data + COUNTER;
    if (threadIdx.x == 0)
        *flag = 5;
    int seen = 0;
    while (threadIdx.x == 32 && !(seen = *flag)) {
    }
    if (seen)
        *data = seen;
}

__global__ void compare_swap_loop(int *data)
{
    int old = *data, guess;
    do {
        guess = old;
        old = atomicCAS(data, guess, guess + 3);
    } while (old != guess);
}

__global__ void rotate_across_grid(int *data)
{
    const cg::grid_group grid = cg::this_grid();
    const int rank = (int)grid.thread_rank(), size = (int)grid.size();
    int value = rank;
    for (int round = 0; round < 5; round++) {
        data[ARRAY + rank] = value;
        grid.sync();
        value = data[ARRAY + (rank + 50) % size];
        grid.sync();
    }
    if (rank == 0)
        *data = value;
}

__global__ void early_exits(int *data)
{
    __shared__ int slot[96];
    slot[threadIdx.x] = threadIdx.x;
    if (threadIdx.x >= 40)
        return;
    __syncthreads();
    const int voters = __popc(__ballot_sync(ALL, true));
    if (threadIdx.x == 39)
        *data = voters + slot[95];
}

__global__ void byte_counters(int *data)
{
    __shared__ __align__(4) unsigned char counts[4][64];
    for (int bin = 0; bin < 4; bin++)
        counts[bin][threadIdx.x] = 0;
    for (int i = 0; i < 10; i++)
        counts[(threadIdx.x + i) % 4][threadIdx.x]++;
    __syncthreads();
    const unsigned four = ((const unsigned *)counts)[threadIdx.x];
    atomicAdd(data, (int)(four * 0x01010101U >> 24));
}

__global__ void half_warps(int *data)
{
    __shared__ int slot[32];
    const int lane = threadIdx.x;
    const unsigned mask = lane < 16 ? 0x0000ffffU : 0xffff0000U;
    int value = lane;
    for (int round = 0; round < (lane < 16 ? 4 : 2); round++) {
        slot[lane] = value;
        __syncwarp(mask);
        value = slot[lane ^ 1] + __shfl_xor_sync(mask, 1, 8);
        __syncwarp(mask);
    }
    atomicAdd(data, value);
}

// Lanes 0 and 2 never meet, but lane 1 meets one and then the other.
__global__ void through_a_third_lane(int *data)
{
    if (threadIdx.x == 0)
        data[ARRAY] = 7;
    if (threadIdx.x < 2)
        __syncwarp(0x3);
    if (threadIdx.x > 0)
        __syncwarp(0x6);
    if (threadIdx.x == 2)
        *data = data[ARRAY];
}

__global__ void padded_struct(int *data)
{
    struct padded {
        char letter;
        int number;
    };
    __shared__ padded slot[32];
    slot[threadIdx.x].letter = "ab"[threadIdx.x % 2];
    slot[threadIdx.x].number = 1;
    __syncwarp();
    const padded copy = slot[31 - threadIdx.x];
    atomicAdd(data, copy.number + copy.letter - 'a');
}

// Long, and at first it changes nothing, but it is no deadlock.
__global__ void slow_producer(int *data)
{
    if (atomicAdd(&data[COUNTER], 1) == 0) {
        int sum = 0;
        for (int i = 0; i < 3000000; i++)
            sum += i % 3;
        atomicExch(data, sum);
    }
    while (atomicAdd(data, 0) == 0) {
    }
}

// Between two looks at the flag, it works for longer than a short rehearsal lasts.
__global__ void work_while_waiting(int *data)
{
    volatile int *arrived = data + COUNTER;
    data[ARRAY + blockIdx.x] = 1;
    __threadfence();
    atomicAdd(&data[COUNTER], 1);
    int *own = data + 2 * ARRAY + 8192 * blockIdx.x;
    while (*arrived != (int)gridDim.x)
        for (int i = 0; i < 100000; i++)
            own[i % 8192] = i;
    __threadfence();
    atomicAdd(data, data[ARRAY + (blockIdx.x + 1) % gridDim.x]);
}

// The flag counts rounds, and each wait would give up in the end.
__global__ void wait_for_each_round(int *data)
{
    volatile int *rounds = data + COUNTER;
    for (int round = 0; round < 3; round++) {
        if (threadIdx.x == 0) {
            data[ARRAY + round] = 2;
            __threadfence();
            *rounds = round + 1;
        } else if (threadIdx.x == 32) {
            for (int tries = 0; *rounds <= round && tries < 1000000; tries++) {
            }
            __threadfence();
            *data += data[ARRAY + round];
        }
    }
}

// A look before each swap, which is never repeated: if it fails, another thread has won the slot.
__global__ void claim_slots(int *data)
{
    enum { FREE = 0, ERASED = 1, SLOTS = 256 };
    const int key = 2 + threadIdx.x;
    for (int slot = key % 7;; slot = (slot + 1) % SLOTS) {
        const int seen = data[ARRAY + slot];
        if (seen == key)
            return;
        if (seen != FREE && seen != ERASED)
            continue;
        const int old = atomicCAS(&data[ARRAY + slot], seen, key);
        if (old == seen)
            atomicAdd(data, 1);
        if (old == seen || old == key)
            return;
    }
}

// Each try reads the word again, and after a few the thread adds in another way.
__global__ void swap_or_add(int *data)
{
    for (int i = 0; i < 5; i++) {
        int tries = 0;
        for (; tries < 4; tries++) {
            const int old = *(volatile int *)data;
            if (atomicCAS(data, old, old + 1) == old)
                break;
        }
        if (tries == 4)
            atomicAdd(data, 1);
    }
}

static int *data, failures;

static void expect(const char *name, int expected)
{
    int got = -1;
    cudaMemcpy(&got, data, sizeof got, cudaMemcpyDeviceToHost);
    cudaMemset(data, 0, WORDS * sizeof(int));
    printf("%s: %s\n", name, got == expected ? "ok" : "wrong");
    failures += got != expected;
}

int main()
{
    cudaMalloc(&data, WORDS * sizeof(int));
    cudaMemset(data, 0, WORDS * sizeof(int));
    last_block<<<200, 96>>>(data, true);
    expect("last block, all fence", 200 * 96);
    last_block<<<200, 96>>>(data, false);
    expect("last block, one fences", 200 * 96);
    chain<<<500, 1>>>(data);
    expect("chain", 500);
    look_back<<<500, 1>>>(data);
    expect("look-back", 2 * 500);
    two_statuses<<<2, 1>>>(data);
    expect("two statuses", 7);
    lock<<<5, 64>>>(data);
    expect("lock", 5 * 64);
    lock_with_store<<<3, 40>>>(data);
    expect("lock freed by a store", 3 * 40);
    ticket_lock<<<3, 20>>>(data);
    expect("ticket lock", 3 * 20);
    lock_with_orders<<<3, 40>>>(data);
    expect("lock with acquire and release", 3 * 40);
    last_block_volatile<<<200, 32>>>(data);
    expect("last block, volatile", 2 * 200);
    count_and_wait<<<4, 64>>>(data);
    expect("count and wait", 4 * 4 * 64);
    wait_by_vote<<<1, 64>>>(data);
    expect("wait by vote", 3 * 32);
    wait_as_a_block<<<3, 64>>>(data);
    expect("wait as a block", 4 * 3 * 64);
    maximum_by_swapping<<<6, 32>>>(data);
    expect("maximum by swapping", 99);
    two_copies<<<1, 32>>>(data);
    expect("two copies", 64);
    warp_to_warp<<<1, 64>>>(data);
    expect("warp to warp", 42);
    flag_in_block<<<1, 64>>>(data);
    expect("flag in a block", 5);
    compare_swap_loop<<<5, 64>>>(data);
    expect("compare-and-swap loop", 3 * 5 * 64);
    void *arguments[] = {&data};
    cudaLaunchCooperativeKernel((void *)rotate_across_grid, 6, 64, arguments);
    expect("grid sync", 5 * 50);
    early_exits<<<1, 96>>>(data);
    expect("early exits", 8 + 95);
    byte_counters<<<1, 64>>>(data);
    expect("byte counters", 64 * 10);
    half_warps<<<1, 32>>>(data);
    expect("half-warps", 31 * 32 / 2 + 16 * 4 + 16 * 2);
    through_a_third_lane<<<1, 3>>>(data);
    expect("through a third lane", 7);
    padded_struct<<<1, 32>>>(data);
    expect("padded struct", 32 + 16);
    slow_producer<<<2, 1>>>(data);
    expect("slow producer", 3000000);
    work_while_waiting<<<3, 1>>>(data);
    expect("work while waiting", 3);
    wait_for_each_round<<<1, 64>>>(data);
    expect("wait for each round", 6);
    claim_slots<<<3, 64>>>(data);
    expect("claim slots", 64);
    swap_or_add<<<2, 64>>>(data);
    expect("swap or add", 5 * 2 * 64);
    return failures != 0;
}
