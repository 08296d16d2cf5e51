/** @file
 *  Plain loops that work out what several exercises should give. */
#pragma once
#include "driver.cuh"

namespace driver {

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
