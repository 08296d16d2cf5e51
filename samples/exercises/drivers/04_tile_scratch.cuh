#include "block.cuh"
#include "exercise.cuh"

static __device__ int tile_sum(int value);

static __device__ int driver::call_answer(int *, int value, int)
{
    const int sum = tile_sum(value);
    return threadIdx.x % 16 == 0 ? sum : 0;
}

void check_exercise(void)
{
    using namespace driver;
    check_case("four tiles of 16 threads");
    const int *values = random_summands(64);
    int *expected = check_values(64);
    for (int first = 0; check_is_judge() && first < 64; first += 16)
        expected[first] = sum_of(values + first, 16);
    check_threads(run_block(64, NO_SCRATCH, values), expected, 64, 1);
    check_budget("block barriers", check_take_cost().block_barriers, 0);
}
