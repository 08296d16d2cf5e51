#include "block.cuh"
#include "exercise.cuh"

static __device__ int warp_suffix_sum(int value, int width);

static __device__ int driver::call_answer(int *, int value, int width)
{
    return warp_suffix_sum(value, width);
}

void check_exercise(void)
{
    using namespace driver;
    for (int width = 32; width >= 2; width /= 2) {
        check_case("a width of %d", width);
        const int *values = random_summands(32);
        int *expected = check_values(32);
        for (int lane = 0; check_is_judge() && lane < 32; ++lane)
            expected[lane] = sum_of(values + lane, width - lane % width);
        check_threads(run_block(32, NO_SCRATCH, values, width), expected, 32, 1);
    }
}
