/** @file
 *  What the cuda* calls share. */
#pragma once
#include "checks/race/timeline.h"
#include "core/host_lock.h"
#include "core/status.h"
#include "cuda/repeats.h"
#include "cuda_runtime_api.h"
#include "simcc/core.h"
#include "tools/estimate/stream_times.h"

/** Stores @p value through the pointer that a call was given for it, unless that is null. */
#define SIM_ANSWER(place, value)                                                                   \
    ((place) ? (*(place) = (value), cudaSuccess) : sim_fail(cudaErrorInvalidValue))

/** Defines a call that is one expression. */
#define SIM_DEFINE_CALL(heading, result)                                                           \
    cudaError_t heading                                                                            \
    {                                                                                              \
        return result;                                                                             \
    }

/** Makes the checks and tools known to the core. Call it before making a region or a launch. */
void sim_connect_listeners(void);

/** A kernel may call these two as well, for its own malloc and free. */
cudaError_t sim_allocate(void **pointer, size_t bytes, enum simcc_space space);
/** Pass SIMCC_GLOBAL for cudaFree, which also takes managed memory, or SIMCC_PINNED. */
cudaError_t sim_free(void *pointer, enum simcc_space space);

/** Prints what kernels have passed to printf so far. */
void sim_flush_kernel_output(void);
/** The host has waited for some work. Returns the sticky error, if there is one. */
cudaError_t sim_after_waiting(void);

/** cudaEventElapsedTime, which stands in timers.c for the linker's sake. */
cudaError_t sim_time_between(float *milliseconds, cudaEvent_t start, cudaEvent_t end);

/** A handle that names no stream gets the default stream's. */
struct sim_timeline *sim_timeline_of(cudaStream_t stream);
/** Makes the call named @p name, which the program is now making, the current work. */
void sim_begin_call(cudaStream_t stream, const char *name);
