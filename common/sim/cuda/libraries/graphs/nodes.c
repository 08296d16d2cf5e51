/** @file
 *  The calls that make a node from its parameters, or give it new ones. */
#include "cuda/libraries/graphs/instance.h"

/** A task, or why there is none. */
struct made {
    struct sim_task *task;
    cudaError_t status;
};

static struct made made_of(struct sim_task *task)
{
    return (struct made){task, sim_fail(task ? cudaSuccess : cudaErrorInvalidValue)};
}

static struct made make_launch(const struct cudaKernelNodeParams *launch)
{
    struct made made = {NULL, cudaErrorInvalidValue};
    if (launch && !launch->extra)
        made.task = sim_kernel_task(launch, &made.status);
    sim_fail(made.status);
    return made;
}

struct box {
    struct sim_task task;
    struct cudaMemcpy3DParms copy;
};

static cudaError_t run_copy(const struct sim_task *task, cudaStream_t stream)
{
    return cudaMemcpy3DAsync(&((const struct box *)task)->copy, stream);
}

static struct made make_copy(const struct cudaMemcpy3DParms *copy)
{
    if (!copy || !copy->dstPtr.ptr || !copy->srcPtr.ptr || (unsigned)copy->kind > cudaMemcpyDefault)
        return made_of(NULL);
    return made_of(
        SIM_NEW_TASK(struct box, {"a copy", cudaGraphNodeTypeMemcpy, .run = run_copy}, *copy));
}

static struct made make_row_copy(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind)
{
    return make_copy(&(struct cudaMemcpy3DParms){.dstPtr = {to, bytes, bytes, 1},
                                                 .srcPtr = {(void *)from, bytes, bytes, 1},
                                                 .extent = {bytes, 1, 1},
                                                 .kind = kind});
}

static struct made make_fill(const struct cudaMemsetParams *fill)
{
    const bool is_valid =
        fill && fill->dst && fill->width && fill->height &&
        (fill->elementSize == 1 || fill->elementSize == 2 || fill->elementSize == 4);
    return made_of(is_valid ? sim_fill_task("a memset node", *fill, false) : NULL);
}

static struct made make_call(const struct cudaHostNodeParams *call)
{
    return made_of(call && call->fn ? sim_host_task(*call) : NULL);
}

static struct made make_allocation(struct cudaMemAllocNodeParams *allocation)
{
    if (!allocation || !allocation->bytesize ||
        allocation->poolProps.allocType != cudaMemAllocationTypePinned)
        return made_of(NULL);
    struct sim_task *task = sim_allocation_task(allocation->bytesize);
    allocation->dptr = task ? (void *)task->memory[0] : NULL;
    return (struct made){task, sim_fail(task ? cudaSuccess : cudaErrorMemoryAllocation)};
}

static struct made make_empty(void)
{
    const struct sim_task task = {"an empty node", .type = cudaGraphNodeTypeEmpty};
    return made_of(sim_new_task(&task, sizeof task));
}

static cudaError_t change_node(cudaGraphNode_t handle, struct sim_task *task)
{
    struct sim_graph_node *node = sim_graph_node_of(handle);
    if (!node || node->task->type != task->type)
        return sim_fail(cudaErrorInvalidValue);
    task->users++;
    sim_release_task(node->task);
    node->task = task;
    return cudaSuccess;
}

/** Defines a call that makes `task`, and gives it to @p use. */
#define WITH_TASK(heading, make, use)                                                              \
    cudaError_t heading                                                                            \
    {                                                                                              \
        SIM_HOST_CALL;                                                                             \
        const struct made made = make;                                                             \
        struct sim_task *task = made.task;                                                         \
        const cudaError_t status = task ? (use) : made.status;                                     \
        sim_release_task(task);                                                                    \
        return status;                                                                             \
    }
#define ADD(heading, make) WITH_TASK(heading, make, sim_add_node(node, graph, after, count, task))
#define NODE(Kind, suffix, make, ...)                                                              \
    ADD(cudaGraphAdd##Kind##Node##suffix(SIMCC_NEW_NODE, __VA_ARGS__), make)                       \
    WITH_TASK(cudaGraph##Kind##NodeSetParams##suffix(cudaGraphNode_t node, __VA_ARGS__), make,     \
              change_node(node, task))                                                             \
    WITH_TASK(cudaGraphExec##Kind##NodeSetParams##suffix(cudaGraphExec_t instance,                 \
                                                         cudaGraphNode_t node, __VA_ARGS__),       \
              make, sim_change_instance(instance, node, task))

NODE(Kernel, , make_launch(launch), const struct cudaKernelNodeParams *launch)
NODE(Memcpy, , make_copy(copy), const struct cudaMemcpy3DParms *copy)
NODE(Memcpy, 1D, make_row_copy(to, from, bytes, kind), void *to, const void *from, size_t bytes,
     enum cudaMemcpyKind kind)
NODE(Memset, , make_fill(fill), const struct cudaMemsetParams *fill)
NODE(Host, , make_call(call), const struct cudaHostNodeParams *call)
ADD(cudaGraphAddMemAllocNode(SIMCC_NEW_NODE, struct cudaMemAllocNodeParams *allocation),
    make_allocation(allocation))
ADD(cudaGraphAddMemFreeNode(SIMCC_NEW_NODE, void *pointer), made_of(sim_freeing_task(pointer)))
ADD(cudaGraphAddEmptyNode(SIMCC_NEW_NODE), make_empty())
ADD(cudaGraphAddChildGraphNode(SIMCC_NEW_NODE, cudaGraph_t child), made_of(sim_graph_task(child)))
ADD(cudaGraphAddEventRecordNode(SIMCC_NEW_NODE, cudaEvent_t event),
    made_of(sim_event_task(event, false, true)))
ADD(cudaGraphAddEventWaitNode(SIMCC_NEW_NODE, cudaEvent_t event),
    made_of(sim_event_task(event, true, true)))
