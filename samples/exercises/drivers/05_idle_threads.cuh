#include "block.cuh"

static __device__ int block_min(int *scratch, int value);

static __device__ int driver::call_answer(int *scratch, int value, int)
{
    return block_min(scratch, value);
}

void check_exercise(void)
{
    using namespace driver;
    const int sizes[] = {64, 2, 16, 256};
    for (const int threads : sizes) {
        check_case("a block of %d threads", threads);
        int *values = check_random_values(threads, 100, 9999);
        const int smallest = check_random(1, 99);
        values[check_random(0, threads - 1)] = smallest;
        const int *expected = repeated(smallest, threads);
        check_threads(run_block(threads, WITH_SCRATCH, values), expected, threads, 1);
    }
}
