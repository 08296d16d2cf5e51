#include "block.cuh"
#include "exercise.cuh"

static __device__ int partial_warp_sum(int value, int lanes);

static __device__ int driver::call_answer(int *, int value, int lanes)
{
    const int sum = (int)threadIdx.x < lanes ? partial_warp_sum(value, lanes) : 0;
    __syncthreads(); // The other lanes are still alive, so a mask must not name them.
    return in_thread_0(sum);
}

void check_exercise(void)
{
    using namespace driver;
    for (int turn = 0; turn < 32; ++turn) {
        const int lanes = (19 + turn) % 32 + 1; // The task speaks of 20 lanes, so start there.
        check_case("%d lanes", lanes);
        const int *values = random_summands(32);
        const int expected = check_is_judge() ? sum_of(values, lanes) : 0;
        check_threads(run_block(32, NO_SCRATCH, values, lanes), &expected, 1, 1);
    }
}
