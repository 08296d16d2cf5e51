#include "block.cuh"
#include "exercise.cuh"

static __device__ int block_min(int *scratch, int value);

static __device__ int driver::call_answer(int *scratch, int value, int)
{
    return block_min(scratch, value);
}

void check_exercise(void)
{
    using namespace driver;
    const int sizes[] = {64, 2, 1, 16, 32, 128 << check_round() % 3, 1024};
    for (const int threads : sizes) {
        check_case("a block of %d threads", threads);
        const int least = least_of_round();
        int *values = check_random_values(threads, least + 100, least + 9999);
        const int smallest = check_random(least, least + 99);
        const int places[CHECK_ROUNDS] = {check_size(0, threads - 1), threads - 1, threads / 2, 0};
        values[places[check_round()]] = smallest;
        check_all_hold(run_block(threads, WITH_SCRATCH, values), smallest, threads);
    }
}
