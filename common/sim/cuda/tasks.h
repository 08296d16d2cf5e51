/** @file
 *  A stream's work as data, for when it is not done at once: a kernel has asked for it, or a
 *  capture takes it for a graph. */
#pragma once
#include "core/grid.h"
#include "cuda_runtime_api.h"

enum { SIM_TASK_POINTERS = 8 };

/** Each kind of task is a struct that starts with this. Once made, it does not change. */
struct sim_task {
    const char *name;
    enum cudaGraphNodeType type;
    cudaError_t (*run)(const struct sim_task *task, cudaStream_t stream);
    void (*release)(struct sim_task *task); /**< It may be null. */
    const void *memory[SIM_TASK_POINTERS];  /**< Some of what it uses. */
    bool host_waits;                        /**< Its call returns only when it is done. */
    cudaError_t refusal; /**< Of a launch that cannot start. It has been reported. */
    size_t users;
    struct sim_place place;
};

/** Of type cudaGraphNodeTypeEventRecord or cudaGraphNodeTypeWaitEvent. */
struct sim_event_task {
    struct sim_task task;
    cudaEvent_t event;
    bool is_external;
};

struct sim_host_task {
    struct sim_task task;
    struct cudaHostNodeParams call;
};

/** A copy on the heap, with one user, and the place of the program's call. */
struct sim_task *sim_new_task(const struct sim_task *task, size_t bytes);
#define SIM_NEW_TASK(Type, ...) sim_new_task(&(Type){__VA_ARGS__}.task, sizeof(Type))
void sim_release_task(struct sim_task *task);

/** Findings about it name the line that made it. */
cudaError_t sim_run_task(const struct sim_task *task, cudaStream_t stream);

/** What a call does that a capture may forbid. */
enum sim_demand {
    SIM_WAITS_FOR_STREAM,
    SIM_WAITS_FOR_EVENT,
    SIM_WAITS_FOR_DEVICE,
    SIM_ALLOCATES, /**< Or frees, outside any stream. */
    SIM_CANNOT_BE_CAPTURED
};

/** Null until the program begins a capture. */
extern const struct sim_capturer {
    /** Returns whether it has taken or refused the task, and then sets @p status. */
    bool (*take)(struct sim_task *task, cudaStream_t stream, cudaError_t *status);
    /** @p handle is the stream or the event, if the demand has one. */
    cudaError_t (*permit)(const char *call, enum sim_demand demand, void *handle);
} * sim_capturer;

static inline bool sim_may_defer(void)
{
    return sim_current || (sim_capturer && sim_issuer.kind == SIM_HOST_ISSUES);
}

/** Returns whether the call is to return @p status, and do no more. It lets go of the task. */
bool sim_defer(struct sim_task *task, cudaStream_t stream, cudaError_t *status);

/** For a call that adds work to a stream. @p task is worked out only if it may be needed. */
#define SIM_RETURN_IF_DEFERRED(stream, task)                                                       \
    do {                                                                                           \
        cudaError_t deferred;                                                                      \
        if (sim_may_defer() && sim_defer(task, stream, &deferred))                                 \
            return deferred;                                                                       \
    } while (0)

cudaError_t sim_permit(const char *call, enum sim_demand demand, void *handle);

#define SIM_RETURN_IF_FORBIDDEN(call, demand, handle)                                              \
    do {                                                                                           \
        const cudaError_t forbidden = sim_permit(call, demand, handle);                            \
        if (forbidden)                                                                             \
            return forbidden;                                                                      \
    } while (0)

/* ---- Tasks that the calls make, for a graph's nodes ---- */

struct sim_task *sim_event_task(cudaEvent_t event, bool waits, bool is_external);
struct sim_task *sim_host_task(struct cudaHostNodeParams call);
struct sim_task *sim_fill_task(const char *name, struct cudaMemsetParams fill, bool host_waits);
/** Makes memory for a graph, whose address is the task's first pointer. Null if there is no room.
 */
struct sim_task *sim_allocation_task(size_t bytes);
/** Null unless a graph has allocated it. */
struct sim_task *sim_freeing_task(const void *pointer);
/** Null if the kernel cannot be launched so, which has then been noted as an error. */
struct sim_task *sim_kernel_task(const struct cudaKernelNodeParams *launch, cudaError_t *status);

/* Each returns null for a task of another kind. */
const struct cudaKernelNodeParams *sim_launch_of(const struct sim_task *task);
const struct cudaMemsetParams *sim_fill_of(const struct sim_task *task);
