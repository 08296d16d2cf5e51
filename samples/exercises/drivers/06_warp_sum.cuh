#include "block.cuh"
#include "exercise.cuh"

static __device__ int warp_sum(int value);

static __device__ int driver::call_answer(int *, int value, int)
{
    return warp_sum(value);
}

void check_exercise(void)
{
    using namespace driver;
    check_case("one warp");
    const int *values = random_summands(32);
    check_all_hold(run_block(32, NO_SCRATCH, values), check_is_judge() ? sum_of(values, 32) : 0,
                   32);
    const simcc_cost cost = cost_without_global_memory(32);
    check_budget("uses of shared memory",
                 cost.shared_reads + cost.shared_writes + cost.shared_atomics, 0);
    check_budget("votes and built-in reductions", cost.votes, 0);
    check_budget("shuffles", cost.shuffles, 5);
}
