#include "exercise.cuh"

#include <limits.h>

static __global__ void sum_segments(const int *values, const int *offsets, int segments, int *sums);

namespace driver {

static void test(int blocks, int threads, int segments, int longest)
{
    check_case("%d segments of 0 to %d values, and %d blocks of %d threads", segments, longest,
               blocks, threads);
    int *offsets = check_values(segments + 1);
    offsets[0] = check_round();
    for (int segment = 0; segment < segments; ++segment)
        offsets[segment + 1] = offsets[segment] + (segment % 5 == 1 ? 0 : check_size(1, longest));
    const int count = offsets[segments];
    const int *values = check_random_values(count, -INT_MAX / longest, INT_MAX / longest);
    int *expected = check_values(segments);
    for (int segment = 0; check_is_judge() && segment < segments; ++segment)
        for (int i = offsets[segment]; i < offsets[segment + 1]; ++i)
            expected[segment] += values[i];

    int *sums = blank(segments);
    sum_segments<<<blocks, threads>>>(upload(values, count), upload(offsets, segments + 1),
                                      segments, sums);
    check_array("sums", download(sums, segments), expected, segments);
    const simcc_cost cost = check_take_cost();
    check_budget("sectors of global memory", cost.global_sectors + cost.global_atomics,
                 count / 4 + 8 * segments);
}

} // namespace driver

void check_exercise(void)
{
    driver::test(2, 96, 37, 300);
    driver::test(3, 64, 2, 40);
    driver::test(1, 32, 12, 3);
    driver::test(2, 1024, 70, 64);
    driver::test(1, 64, 0, 1);
    driver::test(1, 64, 3, 9000);
}
