#include "block.cuh"
#include "combine.cuh"
#include "exercise.cuh"

static __device__ int reduce_backwards(int value);

static __device__ int driver::call_answer(int *, int value, int)
{
    return in_thread_0(reduce_backwards(value));
}

void check_exercise(void)
{
    using namespace driver;
    const operation kinds[] = {SUM, COMPOSE};
    for (const operation kind : kinds) {
        check_case(kind == SUM ? "a sum" : "an operator for which the order matters");
        const int *values = choose_operation(kind, 256);
        int expected = check_is_judge() ? values[255] : 0;
        for (int i = 254; check_is_judge() && i >= 0; --i)
            expected = apply(kind, expected, values[i]);
        check_threads(run_block(256, NO_SCRATCH, values), &expected, 1, 1);
        const simcc_cost cost = cost_without_global_memory(256);
        check_budget("block barriers", cost.block_barriers, 1);
        check_budget("writes to shared memory", cost.shared_writes + cost.shared_atomics, 32);
    }
}
