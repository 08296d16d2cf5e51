// Races that volatile, fences, scopes and asynchronous copies do not cure: see cases.cuh.
// clang-format off
#include "cases.cuh"
#include <cooperative_groups/memcpy_async.h>
#include <cuda/atomic>
#include <cuda_pipeline.h>

using device_ref = cuda::atomic_ref<int, cuda::thread_scope_device>;

// It reads its neighbour on every lap, but is not waiting for it.
__global__ void relaxation(int *data, bool fixed)
{
    volatile int *cells = data;
    for (int lap = 0; lap < 1000; lap++) {
        const int next = cells[(threadIdx.x + 1) % 2]; // relaxation: error: race: thread
        if (fixed) __syncthreads();
        cells[threadIdx.x] = next + 1;
        if (fixed) __syncthreads();
    }
}

__global__ void read_on_every_lap(int *data, bool fixed)
{
    volatile int *scale = data;
    if (threadIdx.x == 0) *scale = 2;
    if (fixed) __syncthreads();
    for (int i = 1; threadIdx.x == 1 && i < 4000; i++)
        data[i] = *scale; // read_on_every_lap: error: race: thread 1 reads data[0]
}

__global__ void read_twice(int *data, bool fixed)
{
    volatile int *cells = data;
    if (threadIdx.x == 0) cells[0] = 2;
    if (fixed) __syncwarp();
    if (threadIdx.x == 1) data[1] = cells[0] > 0 ? cells[0] : 0; // read_twice: error: race: thread 1 reads data[0]
}

__global__ void volatile_total(int *data, bool fixed)
{
    atomicAdd(data, 1);
    if (fixed) __syncthreads();
    if (threadIdx.x == 63) data[1] = *(volatile int *)data; // volatile_total: error: race: thread 63 reads data[0]
}

__global__ void fenced_total(int *data, bool fixed)
{
    __threadfence();
    atomicAdd(data, 1);
    if (fixed) __syncthreads();
    if (threadIdx.x == 63) data[1] = *data; // fenced_total: error: race: thread 63 reads data[0]
}

__global__ void clear_beside_many_adds(int *data, bool fixed)
{
    if (threadIdx.x == 0) *(volatile int *)data = 0;
    if (fixed) __syncthreads();
    for (int i = 0; threadIdx.x == 1 && i < 5000; i++)
        atomicAdd(data, 1); // clear_beside_many_adds: error: race: thread 1 atomically updates data[0]
}

__global__ void volatile_in_lock(int *data, bool fixed)
{
    volatile int *total = data + 1;
    while (atomicCAS(data, 0, 1) != 0) {}
    if (fixed) __threadfence();
    *total = *total + 1; // volatile_in_lock: warning: race: thread 0 of block 1 writes data[1]
    __threadfence();
    atomicExch(data, 0);
}

__global__ void relaxed_flag(int *data, bool fixed)
{
    if (blockIdx.x == 0) {
        data[1] = 5;
        device_ref(*data).store(1, fixed ? cuda::memory_order_release : cuda::memory_order_relaxed);
        return;
    }
    while (!device_ref(*data).load(cuda::memory_order_acquire)) {}
    data[2] = data[1]; // relaxed_flag: error: race: thread 0 of block 1 reads data[1]
}

// A release covers its own word, where a fence covers every later flag.
__global__ void release_of_another_word(int *data, bool fixed)
{
    if (blockIdx.x == 0) {
        data[1] = 5;
        if (fixed) __threadfence();
        device_ref(data[9]).store(1, cuda::memory_order_release);
        atomicExch(data, 1);
        return;
    }
    while (!device_ref(*data).load(cuda::memory_order_acquire)) {}
    data[2] = data[1]; // release_of_another_word: error: race: thread 0 of block 1 reads data[1]
}

// Block 0's swap fails, so it hands nothing over.
__global__ void failed_swap(int *data, bool fixed)
{
    if (blockIdx.x == 0) {
        data[1] = 5;
        __threadfence();
        atomicCAS(data, fixed ? 0 : 7, 1);
        return;
    }
    for (int tries = 0; !atomicAdd(data, 0) && (fixed || tries < 99); tries++) {}
    __threadfence();
    data[2] = data[1]; // failed_swap: error: race: thread 0 of block 1 reads data[1]
}

__global__ void thread_scope(int *data, bool fixed)
{
    if (fixed) cuda::atomic_ref<int, cuda::thread_scope_block>(*data)++;
    else cuda::atomic_ref<int, cuda::thread_scope_thread>(*data)++; // thread_scope: error: race: thread 1 atomically updates data[0]
}

__global__ void own_copy(int *data, bool fixed)
{
    __shared__ int tile[1];
    cg::memcpy_async(cg::this_thread_block(), tile, data, sizeof tile);
    if (fixed) cg::wait(cg::this_thread_block());
    data[1] = tile[0]; // own_copy: error: race: thread 0 reads tile[0], which an asynchronous copy may still be writing
}

__global__ void source_overwritten(int *data, bool fixed)
{
    __shared__ int tile[32];
    cg::memcpy_async(cg::this_thread_block(), tile, data, sizeof tile);
    if (fixed) cg::wait(cg::this_thread_block());
    data[threadIdx.x] = 1; // source_overwritten: error: race: thread 0 writes data[0], which an asynchronous copy may still be reading
}

__global__ void latest_copy(int *data, bool fixed)
{
    __shared__ int tiles[2][32];
    for (int tile = 0; tile < 2; tile++)
        cg::memcpy_async(cg::this_thread_block(), tiles[tile], data, sizeof tiles[0]);
    cg::wait_prior<1>(cg::this_thread_block());
    data[64 + threadIdx.x] = tiles[!fixed][threadIdx.x]; // latest_copy: error: race: thread 0 reads tiles[1][0]
}

__global__ void zeros_in_flight(int *data, bool fixed)
{
    __shared__ int4 tile[1];
    __pipeline_memcpy_async(tile, data, sizeof tile, sizeof tile);
    __pipeline_commit();
    if (fixed) __pipeline_wait_prior(0);
    data[8] = tile[0].w; // zeros_in_flight: error: race: thread 0 reads byte 12 of tile[0]
}

__global__ void crooked_copy(int *data, bool fixed)
{
    __shared__ int4 tile[1];
    __pipeline_memcpy_async(tile, data + (fixed ? 4 : 1), sizeof tile); // crooked_copy: error: misaligned: thread 0
    __pipeline_commit();
    __pipeline_wait_prior(0);
}

__device__ int swap_in(const cg::thread_group &team, int *slots, bool fixed)
{
    slots[team.thread_rank()] = 1;
    if (fixed) team.sync();
    return slots[0]; // in_a_group: error: race: thread 32 reads data[0]
}

__global__ void in_a_group(int *data, bool fixed) { swap_in(cg::this_thread_block(), data, fixed); }

template <class Group>
__device__ int swap_in_any(Group group, int *slots, bool fixed)
{
    slots[group.thread_rank()] = 1;
    if (fixed) group.sync();
    return slots[0]; // in_any_group: error: race: thread 1 reads data[0]
}

__global__ void in_any_group(int *data, bool fixed) { swap_in_any(cg::this_thread_block(), data, fixed); }

__device__ void meet(cg::thread_group group, bool fixed)
{
    if (fixed) group.sync();
    else __syncthreads(); // block_barrier_in_tile: error: divergent-barrier: thread 0
}

__global__ void block_barrier_in_tile(int *, bool fixed)
{
    if (threadIdx.x < 32) meet(cg::tiled_partition(cg::this_thread_block(), 32), fixed);
    __syncthreads();
}

static void run_chosen_case()
{
    CASE(relaxation, 1, 2);
    CASE(read_on_every_lap, 1, 2);
    CASE(read_twice, 1, 2);
    CASE(volatile_total, 1, 64);
    CASE(fenced_total, 1, 64);
    CASE(clear_beside_many_adds, 1, 2);
    CASE(volatile_in_lock, 2, 1);
    CASE(relaxed_flag, 2, 1);
    CASE(release_of_another_word, 2, 1);
    CASE(failed_swap, 2, 1);
    CASE(thread_scope, 1, 2);
    CASE(own_copy, 1, 1);
    CASE(source_overwritten, 1, 32);
    CASE(latest_copy, 1, 32);
    CASE(zeros_in_flight, 1, 1);
    CASE(crooked_copy, 1, 1);
    CASE(in_a_group, 1, 64);
    CASE(in_any_group, 1, 2);
    CASE(block_barrier_in_tile, 1, 64);
}
