#include "block.cuh"
#include "exercise.cuh"

static __device__ int block_max(int value, int valid);

static __device__ int driver::call_answer(int *, int value, int valid)
{
    return block_max(value, valid);
}

namespace driver {

static void test(int threads, int valid, int winner)
{
    check_case("%d threads, %d of them valid, and the largest value in thread %d", threads, valid,
               winner);
    const int least = least_of_round();
    int *values = check_random_values(threads, least + 9950, INT_MAX);
    for (int i = 0; i < valid; ++i)
        values[i] = check_random(least, least + 9800);
    values[winner] = valid == 1 ? least : check_random(least + 9801, least + 9900);
    check_all_hold(run_block(threads, NO_SCRATCH, values, valid), values[winner], threads);
    check_budget("bytes of shared memory", cost_without_global_memory(threads).shared_bytes,
                 32 * sizeof(int));
}

} // namespace driver

void check_exercise(void)
{
    const int sizes[] = {32, 1, 31, 33, 100, 1024};
    for (const int threads : sizes) {
        const int some = check_size(1, threads);
        driver::test(threads, threads, threads - 1);
        driver::test(threads, some, check_size(0, some - 1));
    }
    driver::test(100, 1, 0);
    driver::test(100, 64, 31);
    driver::test(64, 33, 32);
    driver::test(70, 70, 0);
    for (int winner = check_round(); winner < 45; winner += CHECK_ROUNDS)
        driver::test(47, 45, winner);
}
