#include "exercise.cuh"

#include <limits.h>

static __global__ void drop_repeats(const int *sorted, int count, int *unique, int *kept);

namespace driver {

/** An answer may wrongly take the @p first value to stand before the array, or to mean "none". */
static void test(int threads, int count, int longest_run, int first, int widest_gap = 999)
{
    check_case("%d values from %d up, in runs of up to %d, and a block of %d threads", count, first,
               longest_run, threads);
    int *sorted = check_values(count);
    for (int i = 0, value = first; i < count;) {
        value += i == 0 ? 0 : check_random(1, min(widest_gap, INT_MAX - max(value, 0)));
        for (int left = check_size(1, longest_run); left > 0 && i < count; --left)
            sorted[i++] = value;
    }
    int *expected = check_is_judge() ? blank_host_array<int>(count + 1) : NULL, runs = 0;
    for (int i = 0; expected && i < count; ++i)
        if (i == 0 || sorted[i] != sorted[i - 1])
            expected[runs++] = sorted[i];

    int *unique = blank<int>(count + 1);
    int *kept = blank(1);
    drop_repeats<<<1, threads>>>(count > 0 ? upload(sorted, count) : NULL, count, unique, kept);
    compare("unique", download(unique, count + 1), expected, count + 1);
    check_array("kept", download(kept, 1), &runs, 1);
    const simcc_cost cost = check_take_cost();
    check_budget("requests to global memory", cost.global_requests + cost.global_atomics,
                 4 * ((count + 31) / 32) + 4);
}

} // namespace driver

void check_exercise(void)
{
    driver::test(32, 32, 3, 0);
    driver::test(128, check_size(600, 630), 4, -1);
    driver::test(96, 200, 1, INT_MIN, 2);
    driver::test(64, 300, 150, -500);
    driver::test(64, 0, 1, 0);
    driver::test(32, 1, 1, INT_MAX);
    driver::test(64, 65, 1, INT_MAX - 64, 1);
    driver::test(32, 40, 1, -39, 1);
    driver::test(check_round() % 2 ? 1024 : 480, check_size(2100, 2200), 2, -9999);
}
