// Races of many shapes: see cases.cuh.
// clang-format off
#include "cases.cuh"

struct triple { int a, b, c; };
__device__ int tally;

__global__ void lost_update(int *data, bool fixed)
{
    if (fixed) atomicAdd(&data[3], 1);
    else data[3]++; // lost_update: error: race: thread 32 reads data[3], which thread 0 wrote
}

__global__ void device_variable(int *, bool fixed)
{
    if (fixed) atomicAdd(&tally, 1);
    else tally += 1; // device_variable: error: race: thread 0 of block 1 reads tally, which thread 0 of block 0
}

__global__ void overwrite_too_soon(int *data, bool fixed)
{
    __shared__ int slot[64];
    const int t = threadIdx.x;
    slot[t] = t;
    __syncthreads();
    data[t] = slot[t % 32];
    if (fixed) __syncthreads();
    if (t == 32) slot[5] = 0; // overwrite_too_soon: error: race: thread 32 writes slot[5], which thread 5 read
}

__global__ void next_round(int *data, bool fixed)
{
    __shared__ int slot[64];
    for (int round = 0; round < 2; round++) {
        slot[threadIdx.x] = round;
        __syncthreads();
        data[threadIdx.x] = slot[0]; // next_round: error: race: thread 32 reads slot[0], which thread 0 wrote
        if (fixed) __syncthreads();
    }
}

__global__ void two_dimensions(int *data, bool fixed)
{
    __shared__ int tile[8][9];
    tile[threadIdx.y][threadIdx.x] = 1;
    if (fixed) __syncthreads();
    if (threadIdx.y == 7 && threadIdx.x == 2)
        *data = tile[2][7]; // two_dimensions: error: race: thread (2,7) reads tile[2][7], which thread (7,2) wrote
}

// Only one reader of many is outside the mask.
__global__ void behind_partial_mask(int *data, bool fixed)
{
    __shared__ int value;
    const int t = threadIdx.x;
    if (t == 0) value = 1;
    __syncwarp();
    data[t] = value;
    if (fixed) __syncwarp();
    else if (t != 13) __syncwarp(~(1U << 13));
    if (t == 31) value = 2; // behind_partial_mask: error: race: thread 31 writes value, which thread 13 read
}

__global__ void syncwarp_across_warps(int *data, bool fixed)
{
    data[threadIdx.x] = 1;
    if (fixed) __syncthreads();
    else __syncwarp();
    if (threadIdx.x == 40) data[99] = data[8]; // syncwarp_across_warps: error: race: thread 40 reads data[8]
}

__global__ void other_tile(int *data, bool fixed)
{
    const cg::thread_group tile = cg::tiled_partition(cg::this_thread_block(), fixed ? 32 : 16);
    data[threadIdx.x] = 1;
    tile.sync();
    if (threadIdx.x == 20) data[99] = data[4]; // other_tile: error: race: thread 20 reads data[4]
}

__global__ void other_wide_tile(int *data, bool fixed)
{
    const auto tile = cg::tiled_partition<64>(cg::this_thread_block());
    data[threadIdx.x] = 1;
    tile.sync();
    if (threadIdx.x == 100) data[200] = data[fixed ? 64 : 63]; // other_wide_tile: error: race: thread 100 reads data[63]
}

__global__ void barrier_across_blocks(int *data, bool fixed)
{
    if (threadIdx.x == 0) data[blockIdx.x] = 1;
    __syncthreads();
    if (threadIdx.x == 1 && blockIdx.x == 299)
        data[999] = data[fixed ? 299 : 0]; // barrier_across_blocks: error: race: thread 1 of block 299 reads data[0]
}

__global__ void vote_is_no_barrier(int *data, bool fixed)
{
    data[threadIdx.x] = 1;
    const unsigned mask = __ballot_sync(ALL, true);
    if (fixed) __syncwarp(mask);
    if (threadIdx.x == 0) data[99] = data[9]; // vote_is_no_barrier: error: race: thread 0 reads data[9]
}

// The reader comes last in the default schedule, so it even sees the right total.
__global__ void read_among_atomics(int *data, bool fixed)
{
    atomicAdd(data, 1);
    if (fixed) __syncthreads();
    if (threadIdx.x == 63) data[1] = data[0]; // read_among_atomics: error: race: thread 63 reads data[0], which thread 0 atomically updated
}

__global__ void cleared_too_late(int *, bool fixed)
{
    __shared__ int bins[64];
    bins[threadIdx.x] = 0; // cleared_too_late: error: race: thread 63 writes bins[63], which thread 0 atomically updated
    if (fixed) __syncthreads();
    if (threadIdx.x == 0) atomicAdd(&bins[63], 1);
}

__global__ void block_atomic(int *data, bool fixed)
{
    if (fixed) atomicAdd(data, 1);
    else atomicAdd_block(data, 1); // block_atomic: error: race: thread 0 of block 1 atomically updates data[0]
}

__global__ void block_fence(int *data, bool fixed)
{
    data[1 + blockIdx.x] = 1;
    if (fixed) __threadfence();
    else __threadfence_block();
    if (atomicAdd(data, 1) != 1) return;
    __threadfence();
    data[9] = data[2 - blockIdx.x]; // block_fence: error: race: thread 0 of block 1 reads data[1]
}

__global__ void write_after_fence(int *data, bool fixed)
{
    __threadfence();
    data[1 + blockIdx.x] = 1;
    if (fixed) __threadfence();
    if (atomicAdd(data, 1) != 1) return;
    __threadfence();
    data[9] = data[2 - blockIdx.x]; // write_after_fence: error: race: thread 0 of block 1 reads data[1]
}

__global__ void volatile_result(int *data, bool fixed)
{
    volatile int *results = data + 1;
    results[blockIdx.x] = 1;
    if (fixed) __threadfence();
    if (atomicAdd(data, 1) == 1)
        data[9] = results[1 - blockIdx.x]; // volatile_result: error: race: thread 0 of block 1 reads data[1]
}

__global__ void volatile_neighbour(int *data, bool fixed)
{
    volatile int *slot = data;
    slot[threadIdx.x] = 1;
    if (fixed) __syncthreads();
    data[64 + threadIdx.x] = slot[63 - threadIdx.x]; // volatile_neighbour: error: race: thread
}

__global__ void volatile_chain(int *data, bool fixed)
{
    volatile int *ready = data, *sums = data + 64;
    int sum = 1;
    if (blockIdx.x < 3) {
        while (!ready[blockIdx.x + 1]) {}
        sum += sums[blockIdx.x + 1]; // volatile_chain: error: race: thread 0 of block 2 reads data[67]
    }
    sums[blockIdx.x] = sum;
    if (fixed) __threadfence();
    ready[blockIdx.x] = 1;
}

// Each pair of these lines races, and all for one reason.
__global__ void unrolled_last_warp(int *data, bool fixed)
{
    __shared__ volatile int slot[64];
    const int t = threadIdx.x;
    slot[t] = slot[t + 32] = 1;
    __syncwarp();
    if (fixed) return;
    slot[t] += slot[t + 16]; // unrolled_last_warp: error: race: thread
    slot[t] += slot[t + 8];
    slot[t] += slot[t + 4];
    data[t] = slot[t];
}

__global__ void tree_on_one_line(int *data, bool fixed)
{
    for (unsigned half = 32; half > 0; half /= 2) {
        if (threadIdx.x < half) data[threadIdx.x] += data[threadIdx.x + half]; // tree_on_one_line: error: race: thread
        if (fixed) __syncthreads();
    }
}

__global__ void two_extern_arrays(int *, bool fixed)
{
    extern __shared__ int keys[];
    extern __shared__ int values[];
    keys[threadIdx.x] = 1; // two_extern_arrays: error: race: thread 1 writes
    values[fixed ? 2 + threadIdx.x : 1 - threadIdx.x] = 2;
}

// Thread 0's fence does not cover thread 40's write unless a barrier comes first.
__global__ void fence_for_others(int *data, bool fixed)
{
    if (threadIdx.x == 40) data[1 + blockIdx.x] = 1;
    if (fixed) __syncthreads();
    __shared__ bool last;
    if (threadIdx.x == 0) {
        __threadfence();
        last = atomicAdd(data, 1) == 1;
        __threadfence();
    }
    __syncthreads();
    if (last && threadIdx.x == 0) data[9] = data[2 - blockIdx.x]; // fence_for_others: error: race: thread 0 of block 1 reads data[1]
}

__global__ void lock_without_fences(int *data, bool fixed)
{
    while (atomicCAS(data, 0, 1) != 0) {}
    if (fixed) __threadfence();
    data[1]++; // lock_without_fences: error: race: thread 0 of block 1 reads data[1]
    if (fixed) __threadfence();
    atomicExch(data, 0);
}

__global__ void plain_flag(int *data, bool fixed)
{
    if (blockIdx.x == 1) {
        if (fixed) atomicExch(data, 1);
        else *data = 1; // plain_flag: error: race: thread 0 of block 1 writes data[0], which thread 0 of block 0 read
    } else if (fixed) {
        while (!*(volatile int *)data) {}
    } else {
        for (int patience = 0; patience < 10 && !*data; patience++) {}
    }
}

__global__ void volatile_counter(int *data, bool fixed)
{
    volatile int *counter = data;
    if (fixed) atomicAdd(data, 1);
    else *counter = blockIdx.x; // volatile_counter: error: race: thread 0 of block 1 writes data[0]
}

__global__ void same_value(int *data, bool fixed)
{
    if (!fixed || threadIdx.x == 0) data[2] = 7; // same_value: warning: race: thread 32 writes data[2], which thread 31 wrote with the same value
}

__global__ void one_differs(int *data, bool fixed)
{
    const int value = threadIdx.x == 50 ? 8 : 7;
    if (!fixed || threadIdx.x == 0) data[2] = value; // one_differs: error: race: thread 50 writes data[2]
}

__global__ void byte_in_word(int *data, bool fixed)
{
    if (threadIdx.x == 0) data[0] = 1;
    else ((char *)data)[fixed ? 4 : 3] = 9; // byte_in_word: error: race: thread 1 writes byte 3 of data[0]
}

__device__ triple make_triple(int t) { return {t, t, t}; }

__global__ void whole_struct(int *data, bool fixed)
{
    __shared__ triple slot[64];
    slot[threadIdx.x] = make_triple(threadIdx.x);
    if (fixed) __syncthreads();
    if (threadIdx.x == 63) *data = slot[2].c; // whole_struct: error: race: thread 63 reads byte 8 of slot[2]
}

// The race that comes first is within a warp, but __syncwarp() would leave the other.
__global__ void two_arrays_one_warp_each(int *data, bool fixed)
{
    __shared__ int rows[64], columns[64];
    rows[threadIdx.x] = 1;
    columns[threadIdx.x] = 1;
    if (fixed) __syncthreads();
    data[threadIdx.x] = rows[threadIdx.x ^ 1] + columns[threadIdx.x ^ 32]; // two_arrays_one_warp_each: error: race: thread
}

__global__ void next_round_in_a_warp(int *data, bool fixed)
{
    __shared__ int slot[32];
    for (int round = 0; round < 2; round++) {
        slot[threadIdx.x] = round;
        __syncwarp();
        data[threadIdx.x] = slot[0]; // next_round_in_a_warp: error: race: thread
        if (fixed) __syncwarp();
    }
}

__global__ void fence_for_barrier(int *data, bool fixed)
{
    data[threadIdx.x] = 1;
    if (fixed) __syncthreads();
    else __threadfence_block();
    if (threadIdx.x == 63) data[99] = data[0]; // fence_for_barrier: error: race: thread 63
}

// A barrier between the two would end the race, and give every thread the same place.
__global__ void place_in_queue(int *data, bool fixed)
{
    const int place = fixed ? atomicAdd(data, 1) : *data; // place_in_queue: error: race: thread
    if (!fixed) atomicAdd(data, 1);
    data[1 + threadIdx.x] = place;
}

__global__ void lock_in_a_block(int *data, bool fixed)
{
    while (atomicCAS(data, 0, 1) != 0) {}
    if (fixed) __threadfence();
    data[1]++; // lock_in_a_block: error: race: thread
    if (fixed) __threadfence();
    atomicExch(data, 0);
}

__global__ void plain_unlock(int *data, bool fixed)
{
    while (atomicCAS(data, 0, 1) != 0) {} // plain_unlock: error: race: thread
    if (fixed) atomicExch(data, 0);
    else *data = 0;
}

static void host_reads_too_soon()
{
    int *data;
    cudaMallocManaged(&data, 64 * sizeof(int));
    same_value<<<1, 1>>>(data, true);
    if (fixed) cudaDeviceSynchronize();
    printf("%d\n", data[2]); // host_reads_too_soon: error: race: host code reads byte 8
}

static void run_chosen_case()
{
    CASE(lost_update, 1, 64);
    CASE(device_variable, 2, 1);
    CASE(overwrite_too_soon, 1, 64);
    CASE(next_round, 1, 64);
    CASE(two_dimensions, 1, dim3(8, 8));
    CASE(behind_partial_mask, 1, 32);
    CASE(syncwarp_across_warps, 1, 64);
    CASE(other_tile, 1, 32);
    CASE(other_wide_tile, 1, 128);
    CASE(barrier_across_blocks, 300, 64);
    CASE(vote_is_no_barrier, 1, 32);
    CASE(read_among_atomics, 1, 64);
    CASE(cleared_too_late, 1, 64);
    CASE(block_atomic, 2, 1);
    CASE(block_fence, 2, 1);
    CASE(write_after_fence, 2, 1);
    CASE(volatile_result, 2, 1);
    CASE(volatile_neighbour, 1, 64);
    CASE(volatile_chain, 4, 1);
    CASE(unrolled_last_warp, 1, 32);
    CASE(tree_on_one_line, 1, 64);
    CASE(two_extern_arrays, 1, 2, 16);
    CASE(fence_for_others, 2, 64);
    CASE(lock_without_fences, 2, 1);
    CASE(plain_flag, 2, 1);
    CASE(volatile_counter, 2, 1);
    CASE(same_value, 1, 64);
    CASE(one_differs, 1, 64);
    CASE(byte_in_word, 1, 2);
    CASE(whole_struct, 1, 64);
    CASE(two_arrays_one_warp_each, 1, 64);
    CASE(next_round_in_a_warp, 1, 32);
    CASE(fence_for_barrier, 1, 64);
    CASE(place_in_queue, 1, 64);
    CASE(lock_in_a_block, 1, 64);
    CASE(plain_unlock, 2, 1);
    HOST_CASE(host_reads_too_soon);
}
