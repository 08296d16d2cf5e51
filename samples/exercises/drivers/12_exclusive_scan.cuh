#include "block.cuh"
#include "combine.cuh"
#include "exercise.cuh"

#include <limits.h>

static __device__ int warp_exclusive_scan(int value, int identity);

static __device__ int driver::call_answer(int *, int value, int identity)
{
    return warp_exclusive_scan(value, identity);
}

namespace driver {

static void test(const char *name, operation kind, int identity)
{
    check_case("%s as the operator", name);
    int *values = choose_operation(kind, 32);
    // A drift makes the running result change along the whole warp, and not just at its start.
    const int middle = kind == SUM ? (check_round() - 1) * 9999999 : least_of_round() + 5000;
    for (int lane = 0; lane < 32; ++lane)
        values[lane] += middle + (kind == MINIMUM ? -20 * lane : 20 * lane);
    int *expected = repeated(check_is_judge() ? identity : 0, 32);
    for (int lane = 1; check_is_judge() && lane < 32; ++lane)
        expected[lane] = apply(kind, expected[lane - 1], values[lane - 1]);
    check_threads(run_block(32, NO_SCRATCH, values, identity), expected, 32, 1);
}

} // namespace driver

void check_exercise(void)
{
    driver::test("a sum", driver::SUM, 0);
    driver::test("max", driver::MAXIMUM, INT_MIN);
    driver::test("min", driver::MINIMUM, INT_MAX);
}
