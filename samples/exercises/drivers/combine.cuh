/** @file
 *  The operator that several exercises are given as combine(). Each case picks which it is, so an
 *  answer cannot replace the call with a guess. */
#pragma once
#include "driver.cuh"

namespace driver {

enum operation { SUM, MAXIMUM, MINIMUM, COMPOSE };
enum { PRIME = 32749, FIELD = 1 << 15 };

static __constant__ operation chosen;
/** If not null, each thread counts its calls here. */
static __constant__ int *call_counts;

/** COMPOSE reads a value as the map x -> (value / FIELD) x + value % FIELD, modulo PRIME.
 *  Doing one map after another is associative, and the order matters. */
static __host__ __device__ int apply(operation kind, int left, int right)
{
    if (kind == SUM)
        return left + right;
    if (kind != COMPOSE)
        return (left > right) == (kind == MAXIMUM) ? left : right;
    const long long scale = right / FIELD;
    return left / FIELD * scale % PRIME * FIELD + (left % FIELD * scale + right % FIELD) % PRIME;
}

/** Makes combine() do @p kind, and returns @p count values that suit it. */
static int *choose_operation(operation kind, int count, int *counts = NULL)
{
    check_cuda(cudaMemcpyToSymbol(chosen, &kind, sizeof kind));
    check_cuda(cudaMemcpyToSymbol(call_counts, &counts, sizeof counts));
    int *values = check_random_values(count, -99, 99);
    for (int i = 0; kind == COMPOSE && i < count; ++i) {
        const int scale = check_random(2, PRIME - 1);
        values[i] = scale * FIELD + check_random(1, PRIME - 1);
    }
    return values;
}

} // namespace driver

static __device__ int combine(int left, int right)
{
    if (driver::call_counts)
        ++driver::call_counts[threadIdx.x];
    return driver::apply(driver::chosen, left, right);
}
