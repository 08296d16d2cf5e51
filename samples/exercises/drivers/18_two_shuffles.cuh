#include "block.cuh"
#include "exercise.cuh"

static __device__ int second_difference(int *scratch, int value);

static __device__ int driver::call_answer(int *scratch, int value, int)
{
    return second_difference(scratch, value);
}

void check_exercise(void)
{
    using namespace driver;
    const int sizes[] = {64, 3, 1, 2, check_size(65, 300), 1024};
    for (const int threads : sizes) {
        check_case("a block of %d threads", threads);
        const int *values = random_summands(threads);
        int *expected = check_values(threads);
        for (int i = 0; check_is_judge() && i < threads; ++i)
            expected[i] =
                values[wrapped(i + 1, threads)] - 2 * values[i] + values[wrapped(i - 1, threads)];
        check_threads(run_block(threads, WITH_SCRATCH, values), expected, threads, 1);
        check_budget("bytes of shared memory", cost_without_global_memory(threads).shared_bytes,
                     threads * sizeof(int));
    }
}
