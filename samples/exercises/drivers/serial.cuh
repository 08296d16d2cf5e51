/** @file
 *  Plain loops that work out what several exercises should give. */
#pragma once
#include "driver.cuh"

#include <limits.h>

namespace driver {

/** Values to add up. The first round's are easy to read. The others' are negative, or too large for
 *  a float to hold exactly, though no sum of them overflows. */
static inline int *random_summands(int count)
{
    const int large = INT_MAX / 64 / ((count + 31) / 32);
    const int ranges[CHECK_ROUNDS][2] = {{1, 99}, {-99, -1}, {-large, large}, {large / 2, large}};
    return check_random_values(count, ranges[check_round()][0], ranges[check_round()][1]);
}

/** The least value of this round's data, which spans 10000. Both ends of the range of int defeat a
 *  made-up identity, and an undefined value that happens to lose every comparison. */
static inline int least_of_round()
{
    const int least[CHECK_ROUNDS] = {-9999, INT_MIN, INT_MAX - 9999, 1};
    return least[check_round()];
}

/** Values to move about. None is safe to use as a mark for "nothing", and each can be negated. */
static inline int *random_payloads(int count)
{
    const int ranges[CHECK_ROUNDS][2] = {
        {1, 9999}, {-2, 2}, {-INT_MAX, 9999 - INT_MAX}, {INT_MAX - 9999, INT_MAX}};
    return check_random_values(count, ranges[check_round()][0], ranges[check_round()][1]);
}

static inline int sum_of(const int *values, int count)
{
    int sum = 0;
    for (int i = 0; i < count; ++i)
        sum += values[i];
    return sum;
}

static inline int largest_of(const int *values, int count)
{
    int largest = values[0];
    for (int i = 1; i < count; ++i)
        largest = values[i] > largest ? values[i] : largest;
    return largest;
}

static inline int *repeated(int value, int count)
{
    int *values = check_values(count);
    for (int i = 0; i < count; ++i)
        values[i] = value;
    return values;
}

/** Compares what each of @p threads threads holds with one value, which only the judge need know.
 */
static inline void check_all_hold(const int *got, int expected, int threads)
{
    check_threads(got, repeated(check_is_judge() ? expected : 0, threads), threads, 1);
}

static inline int *histogram_of(const int *values, int count, int bins)
{
    int *counts = check_values(bins);
    for (int i = 0; i < count; ++i)
        ++counts[values[i]];
    return counts;
}

/** Which of @p count places in a ring @p place is. */
static inline int wrapped(int place, int count)
{
    return (place % count + count) % count;
}

} // namespace driver
