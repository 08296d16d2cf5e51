#include "block.cuh"
#include "exercise.cuh"

static __device__ int scan_in_place(int *scratch, int value);

static __device__ int driver::call_answer(int *scratch, int value, int)
{
    return scan_in_place(scratch, value);
}

void check_exercise(void)
{
    using namespace driver;
    const int sizes[] = {
        8, 1, 2, 33, check_size(34, 300), check_round() % 2 ? 1024 : check_size(513, 1023)};
    for (const int threads : sizes) {
        check_case("a block of %d threads", threads);
        const int *values = random_summands(threads);
        int *expected = check_values(threads);
        for (int i = 0; check_is_judge() && i < threads; ++i)
            expected[i] = sum_of(values, i + 1);
        check_threads(run_block(threads, WITH_SCRATCH, values), expected, threads, 1);
    }
}
