#include "block.cuh"

static __device__ int mirror(int *scratch, int value);

static __device__ int driver::call_answer(int *scratch, int value, int)
{
    return mirror(scratch, value);
}

void check_exercise(void)
{
    using namespace driver;
    const int threads = check_random(33, 200);
    check_case("a block of %d threads", threads);
    const int *values = check_random_values(threads, 1, 9999);
    int *expected = check_values(threads);
    for (int i = 0; i < threads; ++i)
        expected[i] = values[threads - 1 - i];
    check_threads(run_block(threads, WITH_SCRATCH, values), expected, threads, 1);
    check_budget("block barriers", check_take_cost().block_barriers, 1);
}
