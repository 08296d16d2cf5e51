/** @file
 *  What the cuda* calls share. */
#pragma once
#include "checks/race/timeline.h"
#include "core/host_lock.h"
#include "core/status.h"
#include "cuda/repeats.h"
#include "cuda_runtime_api.h"
#include "simcc/core.h"
#include "simcc/unavailable.h"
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

/** Ends the program, for a use of a call that the simulator lacks. It takes what printf takes. */
#define sim_cannot_run(...)                                                                        \
    simcc_refuse(ww_format(SIMCC_CANNOT_RUN("%s"), ww_phrase(__VA_ARGS__).text))

/** Makes the checks and tools known to the core. Call it before making a region or a launch. */
void sim_connect_listeners(void);

/* ---- Memory ---- */

/** Returns null after it has said why. */
struct sim_region *sim_new_allocation(size_t bytes, enum simcc_space space);
cudaError_t sim_allocate(void **pointer, size_t bytes, enum simcc_space space);
/** The allocation at @p pointer, or null after it has said why the caller may not free that.
 *  Pass SIMCC_GLOBAL for cudaFree, which also takes managed memory, or SIMCC_PINNED. */
struct sim_region *sim_allocation_to_free(void *pointer, enum simcc_space space);
void sim_free(struct sim_region *region);
/** cudaMemcpy2D, for the call of this @p name. With a @p stream, it is the Async form. */
cudaError_t sim_copy_rows(const char *name, void *to, size_t to_pitch, const void *from,
                          size_t from_pitch, size_t row_bytes, size_t rows,
                          enum cudaMemcpyKind kind, const cudaStream_t *stream);
/** A kernel's malloc and free, which its cudaMalloc and cudaFree are too. */
void *simcc_malloc(size_t bytes);
void simcc_libc_free(void *pointer);

/* ---- Limits. Two of them cannot change once a kernel has used what they limit. ---- */

size_t sim_limit(enum cudaLimit limit);
void sim_set_limit(enum cudaLimit limit, size_t value);
bool sim_heap_size_is_fixed(void);
bool sim_printf_size_is_fixed(void);

/* ---- The parts of cudaDeviceReset ---- */

void sim_reset_limits(void);
void sim_reset_heap(void);
void sim_reset_printf(void);
void sim_destroy_streams(void);
void sim_destroy_events(void);

/* ---- Streams ---- */

/** Prints what kernels have passed to printf so far. */
void sim_flush_kernel_output(void);
/** The host has waited for some work. Returns the sticky error, if there is one. */
cudaError_t sim_after_waiting(void);
/** Waits, and returns the same. */
cudaError_t sim_wait_for_stream(struct sim_timeline *timeline);
cudaError_t sim_wait_for_device(void);

/** Answers a query about the serial from sim_unfinished_in() or sim_unfinished_mark(). */
bool sim_is_ready(uint64_t unfinished);
/** The program has dropped that answer. */
void sim_ignore_query(void);
void sim_note_sleep(sim_time length);
/** Whether the host has slept long enough for the work with this @p serial to finish. */
bool sim_has_slept_since(uint64_t serial);
/** Call when all work has finished. */
void sim_forget_queries(void);

/** cudaEventElapsedTime, which stands in timers.c for the linker's sake. */
cudaError_t sim_time_between(float *milliseconds, cudaEvent_t start, cudaEvent_t end);

/** It is set during a call from a file in which stream 0 is the thread's own. */
extern _Thread_local bool sim_zero_is_per_thread;
/** Defines the form of a call that such a file makes. cuda_runtime_api.h sends it there. */
#define SIM_PER_THREAD(name, parameters, arguments)                                                \
    cudaError_t name##_per_thread parameters                                                       \
    {                                                                                              \
        sim_zero_is_per_thread = true;                                                             \
        const cudaError_t result = name arguments;                                                 \
        sim_zero_is_per_thread = false;                                                            \
        return result;                                                                             \
    }

/** A stream of the simulator's own, which waits for no other. A reset may end it first. */
cudaStream_t sim_new_branch(void);
void sim_end_branch(cudaStream_t branch);
bool sim_is_recorded(cudaEvent_t event);

/** A handle that names no stream gets the default stream's. */
struct sim_timeline *sim_timeline_of(cudaStream_t stream);
/** Makes the call named @p name, which the program is now making, the current work. */
void sim_begin_call(cudaStream_t stream, const char *name);
