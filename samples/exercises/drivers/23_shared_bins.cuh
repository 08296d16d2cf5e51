#include "exercise.cuh"
#include "serial.cuh"

static __global__ void count_angles(const int *angles, int count, int *bins);

namespace driver {

enum { BINS = 360 };

/** The angles are @p least or more. */
static void test(int blocks, int threads, int count, int least = 0)
{
    check_case("%d items from %d up, and %d blocks of %d threads", count, least, blocks, threads);
    const int *angles = check_random_values(count, least, BINS - 1);
    int *bins = zeros(BINS);
    count_angles<<<blocks, threads>>>(upload(angles, count), count, bins);
    check_array("bins", download(bins, BINS),
                histogram_of(angles, check_is_judge() ? count : 0, BINS), BINS);
    const simcc_cost cost = check_take_cost();
    check_budget("global atomics", cost.global_atomics, blocks * BINS);
    if (count > blocks * threads)
        check_budget("work of the busiest block", cost.busiest_block_work, cost.work * 2 / blocks);
}

} // namespace driver

void check_exercise(void)
{
    driver::test(3, 512, check_size(4000, 5000));
    driver::test(4, 96, check_size(4000, 5000));
    driver::test(4, 64, check_size(1, 60));
    const int sizes[CHECK_ROUNDS] = {1024, 359, 361, 7};
    driver::test(2, sizes[check_round()], 5000);
    if (check_round() == 0)
        driver::test(1, 256, 70001, driver::BINS - 1);
}
