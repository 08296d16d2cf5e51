#include "block.cuh"
#include "exercise.cuh"

static __device__ int block_sum(int *scratch, int value);

static __device__ int driver::call_answer(int *scratch, int value, int)
{
    return in_thread_0(block_sum(scratch, value));
}

void check_exercise(void)
{
    using namespace driver;
    for (int levels = 6; levels <= 10; ++levels) {
        const int threads = 1 << levels;
        check_case("a block of %d threads", threads);
        const int *values = random_summands(threads);
        const int expected = check_is_judge() ? sum_of(values, threads) : 0;
        check_threads(run_block(threads, WITH_SCRATCH, values), &expected, 1, 1);
        check_budget("block barriers", check_take_cost().block_barriers, levels - 5);
    }
}
