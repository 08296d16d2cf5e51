#include "block.cuh"
#include "exercise.cuh"

static __device__ int block_suffix_sum(int value);

static __device__ int driver::call_answer(int *, int value, int)
{
    return block_suffix_sum(value);
}

void check_exercise(void)
{
    using namespace driver;
    const int sizes[] = {32, 64, 1, 2, 31, 33, 95, check_size(2, 400), 1024, check_size(993, 1023)};
    for (const int threads : sizes) {
        check_case("a block of %d threads", threads);
        const int *values = random_summands(threads);
        int *expected = check_values(threads);
        for (int i = 0; check_is_judge() && i < threads; ++i)
            expected[i] = sum_of(values + i, threads - i);
        check_threads(run_block(threads, NO_SCRATCH, values), expected, threads, 1);
        const simcc_cost cost = cost_without_global_memory(threads);
        check_budget("block barriers", cost.block_barriers, 3);
        check_budget("writes to shared memory", cost.shared_writes + cost.shared_atomics, 96);
    }
}
