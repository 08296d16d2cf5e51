#include "exercise.cuh"
#include "serial.cuh"

#include <cooperative_groups.h>

static __device__ int group_sum(cooperative_groups::thread_group group, int *scratch, int value);

namespace driver {
namespace cg = cooperative_groups;

static __global__ void run_block(const int *in, int *out)
{
    extern __shared__ int scratch[];
    out[threadIdx.x] = group_sum(cg::this_thread_block(), scratch, in[threadIdx.x]);
    scratch[threadIdx.x] = 0; // The task lets the caller reuse the scratch at once.
}

/** The second tile sits out, so that a barrier for the whole block cannot pass for a tile's. */
static __global__ void run_tiles(const int *in, int *out, int size)
{
    extern __shared__ int scratch[];
    const cg::thread_group tile = cg::tiled_partition(cg::this_thread_block(), size);
    const int number = threadIdx.x / size;
    const int sum = number == 1 ? 0 : group_sum(tile, scratch + number * size, in[threadIdx.x]);
    scratch[threadIdx.x] = 0;
    __syncthreads();
    out[threadIdx.x] = sum;
}

static void test_block(int threads)
{
    check_case("a block of %d threads", threads);
    const int *values = random_summands(threads);
    int *out = blank(threads);
    run_block<<<1, threads, threads * sizeof(int)>>>(upload(values, threads), out);
    check_all_hold(download(out, threads), check_is_judge() ? sum_of(values, threads) : 0, threads);
}

static void test_tiles(int size)
{
    const int threads = 96;
    check_case("tiles of %d in a block of %d, where the second tile does not call", size, threads);
    const int *values = random_summands(threads);
    int *expected = check_values(threads);
    for (int i = 0; check_is_judge() && i < threads; ++i)
        expected[i] = i / size == 1 ? 0 : sum_of(values + i / size * size, size);
    int *out = blank(threads);
    run_tiles<<<1, threads, threads * sizeof(int)>>>(upload(values, threads), out, size);
    check_threads(download(out, threads), expected, threads, 1);
}

} // namespace driver

void check_exercise(void)
{
    check_advise("race", "call group.sync() between a write and another thread's read, and between "
                         "a read and the next write, which may be the caller's after you return");
    const char *const only_the_group = "wait with group.sync(), outside any branch: it waits for "
                                       "just this group, whether that is a block or a tile";
    check_advise("divergent-barrier", only_the_group);
    check_advise("bad-mask", only_the_group);
    const int sizes[] = {2, 8, 64, 256, 3, 7, 33, 48, 129, 255, check_size(2, 256)};
    for (const int threads : sizes)
        driver::test_block(threads);
    for (int size = 2; size <= 32; size *= 2)
        driver::test_tiles(size);
}
