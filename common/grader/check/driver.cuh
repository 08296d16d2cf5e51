/** @file
 *  Device memory for an exercise's driver, and the checks that need the CUDA runtime.
 *
 *  A driver is compiled first and the answer after it, in one unit. So an answer's macros cannot
 *  change a check, and a driver keeps its own names in `namespace driver`, out of the answer's way.
 *  Device arrays are small and last until the program ends. */
#pragma once
#include "check.h"

#include <cuda_runtime.h>

namespace driver {

static inline void check_cuda(cudaError_t status)
{
    check_findings();
    if (status != cudaSuccess)
        check_fail("cuda-error", "%s", cudaGetErrorString(status));
}

/** A device array that nothing has written. */
static inline int *fresh(int count)
{
    int *device = NULL;
    check_cuda(cudaMalloc(&device, count * sizeof(int)));
    return device;
}

/** A device copy of @p values. */
static inline int *upload(const int *values, int count)
{
    int *device = fresh(count);
    check_cuda(cudaMemcpy(device, values, count * sizeof(int), cudaMemcpyHostToDevice));
    return device;
}

/** A device array of zeros. */
static inline int *zeros(int count)
{
    return upload(check_values(count), count);
}

/** A device array in which a missing write shows. */
static inline int *blank(int count)
{
    int *values = check_values(count);
    for (int i = 0; i < count; ++i)
        values[i] = CHECK_UNWRITTEN;
    return upload(values, count);
}

/** Waits for the launches so far, fails on any fault in them, and returns a host copy. */
static inline int *download(const int *device, int count)
{
    check_cuda(cudaGetLastError());
    check_cuda(cudaDeviceSynchronize());
    int *values = check_values(count);
    check_cuda(cudaMemcpy(values, device, count * sizeof(int), cudaMemcpyDeviceToHost));
    return values;
}

/** Closes a loophole in budgets on shared memory: using global memory in its place.
 *  The driver's kernel makes @p accesses loads and stores in each of @p threads threads. */
static inline void check_no_global_memory(simcc_cost cost, int threads, int accesses)
{
    const unsigned long long drivers = (unsigned long long)(threads + 31) / 32 * accesses;
    const unsigned long long all = cost.global_requests + cost.global_atomics;
    check_budget("uses of global memory", all > drivers ? all - drivers : 0, 0);
}

} // namespace driver
