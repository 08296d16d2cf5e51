#include "exercise.cuh"
#include "serial.cuh"

static __global__ void sum_block(const int *values, int *total);

namespace driver {

enum { THREADS = 256 };

static void test()
{
    check_case("a block of %d threads", THREADS);
    const int *values = random_summands(THREADS);
    int expected = 0;
    for (int i = 0; check_is_judge() && i < THREADS; ++i)
        expected += values[i];

    int *total = blank(1);
    sum_block<<<1, THREADS>>>(upload(values, THREADS), total);
    check_array("total", download(total, 1), &expected, 1);
    const simcc_cost cost = check_take_cost();
    check_budget("branches that split a warp", cost.branch_splits, 20);
    check_budget("requests to shared memory", cost.shared_requests, 60);
    check_budget("bank conflicts", cost.bank_conflicts, 0);
    check_budget("requests to global memory", cost.global_requests, THREADS / 32 + 1);
    check_budget("atomics", cost.global_atomics + cost.shared_atomics, 0);
}

} // namespace driver

void check_exercise(void)
{
    driver::test();
}
