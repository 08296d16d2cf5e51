/** @file
 *  The limits that a program may set, rounded as a GPU rounds them. */
#include "cuda/calls.h"

#include <limits.h>

static const struct rule {
    size_t unit, least, most;
} rules[] = {
    [cudaLimitStackSize] = {16, 0, 512 << 10},
    [cudaLimitPrintfFifoSize] = {1, 0, SIZE_MAX / 2},
    [cudaLimitMallocHeapSize] = {64 << 10, 4 << 20, SIZE_MAX / 2},
    [cudaLimitDevRuntimePendingLaunchCount] = {1, 0, INT_MAX},
    [cudaLimitMaxL2FetchGranularity] = {1, 0, 128},
};
enum { LIMIT_COUNT = sizeof rules / sizeof *rules };

static cudaError_t check(enum cudaLimit limit)
{
    return sim_fail((size_t)limit >= LIMIT_COUNT ? cudaErrorInvalidValue
                    : !rules[limit].unit         ? cudaErrorUnsupportedLimit
                                                 : cudaSuccess);
}

cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit)
{
    SIM_HOST_CALL;
    const cudaError_t status = check(limit);
    return status != cudaSuccess ? status : SIM_ANSWER(value, sim_limit(limit));
}

cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value)
{
    SIM_HOST_CALL;
    const cudaError_t status = check(limit);
    if (status != cudaSuccess)
        return status;
    const struct rule *rule = &rules[limit];
    if (value > rule->most || (limit == cudaLimitMallocHeapSize && sim_heap_size_is_fixed()) ||
        (limit == cudaLimitPrintfFifoSize && sim_printf_size_is_fixed()))
        return sim_fail(cudaErrorInvalidValue);
    value = (value + rule->unit - 1) / rule->unit * rule->unit;
    sim_set_limit(limit, value < rule->least ? rule->least : value);
    // No kernel can be running while the stacks move.
    return limit == cudaLimitStackSize ? cudaDeviceSynchronize() : cudaSuccess;
}
