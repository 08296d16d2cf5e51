// Threads that wait in the wrong place or for ever, and launches that cannot start: see cases.cuh.
// Most of these would hang a GPU.
// clang-format off
#include "cases.cuh"

__global__ void barrier_in_branch(int *, bool fixed)
{
    for (unsigned half = 32; half > 0; half /= 2)
        if (fixed || threadIdx.x < half) __syncthreads(); // barrier_in_branch: error: divergent-barrier: thread 0 waits at this __syncthreads(), but thread 32
    __syncthreads();
}

__device__ void wait_for_all() { __syncthreads(); } // one_function_two_calls: error: divergent-barrier: thread 0

__global__ void one_function_two_calls(int *data, bool fixed)
{
    if (fixed || threadIdx.x < 32) {
        wait_for_all();
    } else {
        data[threadIdx.x] = 1;
        wait_for_all();
    }
}

__global__ void group_sync_in_branches(int *data, bool fixed)
{
    if (fixed || threadIdx.x < 32) {
        cg::this_thread_block().sync(); // group_sync_in_branches: warning: divergent-barrier: thread 0
    } else {
        data[threadIdx.x] = 1;
        cg::this_thread_block().sync();
    }
}

__global__ void half_a_wide_tile(int *, bool fixed)
{
    const auto tile = cg::tiled_partition<64>(cg::this_thread_block());
    if (fixed || threadIdx.x < 32) tile.sync(); // half_a_wide_tile: error: divergent-barrier: thread 0
    __syncthreads();
}

__global__ void half_a_tile(int *, bool fixed)
{
    const auto tile = cg::tiled_partition<16>(cg::this_thread_block());
    if (fixed || tile.thread_rank() < 8) tile.sync(); // half_a_tile: error: bad-mask: thread 0 (lane 0) waits at a warp barrier for all of mask 0x0000ffff, but lane 8 never comes
    __syncthreads();
}

__global__ void different_operations(int *data, bool fixed)
{
    if (fixed || threadIdx.x < 16) data[threadIdx.x] = __ballot_sync(ALL, 1); // different_operations: error: bad-mask: thread 0 (lane 0) waits at a vote
    else __syncwarp();
}

__global__ void exited_source(int *data, bool fixed)
{
    if (threadIdx.x >= 20) return;
    data[threadIdx.x] = __shfl_sync(ALL, 1, fixed ? 19 : 20); // exited_source: error: bad-mask: thread 0 (lane 0) shuffles from lane 20, which has exited
}

__global__ void partial_last_warp(int *data, bool fixed)
{
    data[threadIdx.x] = __shfl_sync(ALL, 1, fixed ? 7 : 31); // partial_last_warp: error: bad-mask: thread 32 (lane 0) shuffles from lane 31, which is past the end of the block
}

__global__ void odd_width(int *data, bool fixed)
{
    data[threadIdx.x] = __shfl_up_sync(ALL, 1, 1, fixed ? 16 : 12); // odd_width: error: bad-mask: thread 0 (lane 0) shuffles with a width of 12
}

__global__ void lock_never_released(int *data, bool fixed)
{
    while (atomicCAS(data, 0, 1) != 0) {} // lock_never_released: error: deadlock: thread 0 waits for data[0] to change
    if (fixed) atomicExch(data, 0);
}

__global__ void flag_behind_barrier(int *data, bool fixed)
{
    if (threadIdx.x == 32 && fixed) atomicExch(data, 1);
    if (threadIdx.x == 0)
        while (!*(volatile int *)data) {} // flag_behind_barrier: error: deadlock: thread 0 waits for data[0] to change
    __syncthreads();
    if (threadIdx.x == 32) atomicExch(data, 1);
}

// Lane 0 reads eight flags, and the others only vote.
__global__ void vote_on_flags(int *data, bool fixed)
{
    for (int sum = fixed; !__any_sync(ALL, sum);)
        for (int i = 0; threadIdx.x == 0 && i < 8; i++)
            sum += ((volatile int *)data)[i]; // vote_on_flags: error: deadlock: thread 0 waits for data[
}

__global__ void endless_loop(int *data, bool fixed)
{
    for (int gap = 16; gap >= fixed; gap /= 2) { // endless_loop: error: deadlock: thread
        data[threadIdx.x] += gap;
        __syncthreads();
    }
}

__global__ void endless_without_memory(int *, bool fixed)
{
    for (unsigned i = 9; i >= fixed; i--) {} // endless_without_memory: error: deadlock: thread
}

__global__ void empty_loop(int *, bool fixed)
{
    if (!fixed) while (true); // empty_loop: error: deadlock: thread 0 never leaves this loop
}

__global__ void leave_before_grid_sync(bool fixed)
{
    if (fixed || blockIdx.x > 0) cg::this_grid().sync(); // missed_grid_sync: error: deadlock: 2 of 3 blocks wait
}

static void missed_grid_sync()
{
    void *arguments[] = {&fixed};
    cudaLaunchCooperativeKernel((void *)leave_before_grid_sync, 3, 32, arguments);
}

__global__ void not_cooperative(int *, bool fixed)
{
    if (!fixed) cg::this_grid().sync(); // not_cooperative: error: bad-launch: the grid synchronises
}

__global__ void __launch_bounds__(128) idle() {}

static void no_blocks() { idle<<<100 / 128 + fixed, 128>>>(); } // no_blocks: error: bad-launch: idle does not run: it has 0 blocks
static void tall_grid() { idle<<<dim3(1, 65536 - fixed), 1>>>(); } // tall_grid: error: bad-launch: idle does not run: its grid has 1 x 65536
static void deep_block() { idle<<<1, dim3(1, 1, 65 - fixed)>>>(); } // deep_block: error: bad-launch: idle does not run: its blocks have 1 x 1 x 65
static void past_bounds() { idle<<<1, 129 - fixed>>>(); } // past_bounds: error: bad-launch: idle does not run: its blocks have 129 threads, but its __launch_bounds__

static void no_opt_in()
{
    if (fixed) cudaFuncSetAttribute(idle, cudaFuncAttributeMaxDynamicSharedMemorySize, 50000);
    idle<<<1, 1, 50000>>>(); // no_opt_in: error: bad-launch: idle does not run: it asks for 50000 bytes
}

__global__ void both_kinds_of_shared(int *, bool)
{
    __shared__ int large[10000]; // both_kinds_of_shared: error: bad-launch: with large a block needs 60000 bytes
    large[0] = 1;
}

__device__ int descend(int depth) { return depth ? 1 + descend(depth - 1) : 0; } // deep_recursion: error: crash: thread 0 has used up its
__global__ void deep_recursion(int *data, bool fixed) { *data = descend(fixed ? 20 : -1); }

static void run_chosen_case()
{
    CASE(barrier_in_branch, 1, 64);
    CASE(one_function_two_calls, 1, 64);
    CASE(group_sync_in_branches, 1, 64);
    CASE(half_a_wide_tile, 1, 128);
    CASE(half_a_tile, 1, 32);
    CASE(different_operations, 1, 32);
    CASE(exited_source, 1, 32);
    CASE(partial_last_warp, 1, 40);
    CASE(odd_width, 1, 32);
    CASE(lock_never_released, 2, 1);
    CASE(flag_behind_barrier, 1, 64);
    CASE(vote_on_flags, 1, 32);
    CASE(endless_loop, 1, 64);
    CASE(endless_without_memory, 40, 256);
    CASE(empty_loop, 1, 1);
    CASE(not_cooperative, 2, 32);
    CASE(both_kinds_of_shared, 1, 1, fixed ? 9000 : 20000);
    CASE(deep_recursion, 1, 1);
    HOST_CASE(missed_grid_sync);
    HOST_CASE(no_blocks);
    HOST_CASE(tall_grid);
    HOST_CASE(deep_block);
    HOST_CASE(past_bounds);
    HOST_CASE(no_opt_in);
}
