/** @file
 *  Device memory for an exercise's driver, and the checks that need the CUDA runtime.
 *
 *  A driver is compiled first and the answer after it, in one unit. So an answer's macros cannot
 *  change a check, and a driver keeps its own names in `namespace driver`, out of the answer's way.
 *  Device arrays last until the round ends. exercise.cuh adds the other types. */
#pragma once
#include "check.h"

#include <cuda_runtime.h>

namespace driver {

static inline void check_cuda(cudaError_t status)
{
    check_findings();
    if (status != cudaSuccess)
        check_cuda_failed(cudaGetErrorString(status));
}

static inline void *device_bytes(size_t bytes)
{
    void *device = NULL;
    check_cuda(cudaMalloc(&device, bytes));
    return device;
}

static inline void *upload_bytes(const void *values, size_t bytes)
{
    void *device = device_bytes(bytes);
    check_cuda(cudaMemcpy(device, values, bytes, cudaMemcpyHostToDevice));
    check_uploaded(device, bytes);
    return device;
}

static inline void *download_bytes(const void *device, size_t bytes)
{
    check_cuda(cudaGetLastError());
    check_cuda(cudaDeviceSynchronize());
    void *values = check_memory(bytes, 1);
    check_cuda(cudaMemcpy(values, device, bytes, cudaMemcpyDeviceToHost));
    check_observe(values, bytes);
    return values;
}

/** Waits for the work so far, and starts the time that check_take_span() tells. */
static inline void start_span()
{
    check_cuda(cudaDeviceSynchronize());
    check_take_span();
}

/** A device array that nothing has written. */
static inline int *fresh(int count)
{
    return (int *)device_bytes(count * sizeof(int));
}

/** A device copy of @p values. */
static inline int *upload(const int *values, int count)
{
    return (int *)upload_bytes(values, count * sizeof(int));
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
    return (int *)download_bytes(device, count * sizeof(int));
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
