/** @file
 *  What each of the device's limits is now. */
#include "cuda/calls.h"

static struct limit {
    size_t usual, value;
    bool is_set;
} limits[] = {
    [cudaLimitStackSize] = {.usual = 1024},
    [cudaLimitPrintfFifoSize] = {.usual = 8448 << 10},
    [cudaLimitMallocHeapSize] = {.usual = 8 << 20},
    [cudaLimitDevRuntimePendingLaunchCount] = {.usual = 2048},
    [cudaLimitMaxL2FetchGranularity] = {.usual = 64},
};

size_t sim_limit(enum cudaLimit limit)
{
    return limits[limit].is_set ? limits[limit].value : limits[limit].usual;
}

void sim_set_limit(enum cudaLimit limit, size_t value)
{
    limits[limit].value = value;
    limits[limit].is_set = true;
}

void sim_reset_limits(void)
{
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++)
        limits[i].is_set = false;
}
