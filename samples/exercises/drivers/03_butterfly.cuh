#include "block.cuh"
#include "exercise.cuh"

static __device__ int butterfly_max(int *scratch, int value);

static __device__ int driver::call_answer(int *scratch, int value, int)
{
    return butterfly_max(scratch, value);
}

void check_exercise(void)
{
    using namespace driver;
    const int round_counts[] = {6, 1, 3, 0, 5, 7 + check_round()};
    for (const int rounds : round_counts) {
        const int threads = 1 << rounds;
        check_case("a block of %d threads", threads);
        const int least = least_of_round();
        int *values = check_random_values(threads, least, least + 9900);
        const int places[CHECK_ROUNDS] = {check_size(0, threads - 1), 0, threads / 2, threads - 1};
        values[places[check_round()]] = check_random(least + 9901, least + 9999);
        check_all_hold(run_block(threads, WITH_SCRATCH, values), values[places[check_round()]],
                       threads);
        const simcc_cost cost = check_take_cost();
        check_budget("block barriers", cost.block_barriers, 2 * rounds + 1);
        check_budget("reads of shared memory", cost.shared_reads, threads * (rounds + 1));
    }
}
