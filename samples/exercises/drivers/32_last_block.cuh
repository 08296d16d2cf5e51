#include "exercise.cuh"
#include "serial.cuh"

static __global__ void sum_all(const int *values, int count, int *partial, unsigned *finished,
                               int *total);

namespace driver {

static void test(int blocks, int threads, int count)
{
    unsigned *finished = zeros<unsigned>(1);
    for (int launch = 1; launch <= 2; ++launch) {
        check_case("%d values and %d blocks of %d threads, in the %s launch on one counter", count,
                   blocks, threads, launch == 1 ? "first" : "second");
        const int *values = random_summands(count);
        int expected = 0;
        for (int i = 0; check_is_judge() && i < count; ++i)
            expected += values[i];

        int *total = blank(1);
        sum_all<<<blocks, threads>>>(upload(values, count), count, blank(blocks), finished, total);
        check_array("total", download(total, 1), &expected, 1);
        const unsigned zero = 0;
        compare("finished", download(finished, 1), &zero, 1);
        const simcc_cost cost = check_take_cost();
        if (cost.global_waits > 0)
            check_fail("wrong-method",
                       "a block waits in a loop for other blocks: let the last one do the work");
        check_budget("global atomics", cost.global_atomics, blocks + 1);
    }
}

} // namespace driver

void check_exercise(void)
{
    driver::test(6, 64, check_size(1000, 2000));
    driver::test(40, 32, 1500); // More blocks than a block has threads.
    driver::test(1, 32, 5);
    driver::test(3, check_round() % 2 ? 1024 : 100, 3333);
    if (check_round() == 0)
        driver::test(1030, 32, 2000); // More blocks than any block can have threads.
}
