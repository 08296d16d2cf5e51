/** @file
 *  Allocating and freeing in a stream. Each counts as a write, so another stream has to wait for
 * it.
 *
 *  What is captured has its address from then on. Each launch of the graph makes it fresh again. */
#include "checks/memory/history.h"
#include "checks/race/footprints.h"
#include "cuda/pools.h"
#include "cuda/tasks.h"

static void begin_use(struct sim_region *region, cudaStream_t stream)
{
    sim_begin_call(stream, "cudaMallocAsync");
    sim_history_of(region)->allocation = sim_current_work()->serial;
    sim_note_footprint(region->start, region->bytes, SIM_WRITE, NULL);
}

static cudaError_t free_in_stream(void *pointer, cudaStream_t stream)
{
    struct sim_region *region = sim_allocation_to_free(pointer, SIMCC_GLOBAL);
    if (!region)
        return sim_fail(cudaErrorInvalidValue);
    sim_begin_call(stream, "cudaFreeAsync");
    sim_note_footprint(region->start, region->bytes, SIM_WRITE, NULL);
    sim_free(region);
    return cudaSuccess;
}

/* ---- In a graph. A task's first pointer is the allocation. ---- */

static struct sim_region *graphs_region(const struct sim_task *task)
{
    struct sim_region *region = sim_region_at(task->memory[0]);
    return region && region->origin == SIM_FROM_GRAPH ? region : NULL;
}

static cudaError_t run_allocation(const struct sim_task *task, cudaStream_t stream)
{
    struct sim_region *region = graphs_region(task);
    if (!region)
        return sim_fail(cudaErrorInvalidValue);
    sim_renew_region(region);
    begin_use(region, stream);
    return cudaSuccess;
}

/** Memory that a launch has allocated outlives the graph. */
static void release_allocation(struct sim_task *task)
{
    struct sim_region *region = graphs_region(task);
    if (!region)
        return;
    const bool is_needed = !region->freed && sim_history_of(region)->allocation;
    region->origin = SIM_FROM_POOL;
    region->freed = false;
    if (is_needed)
        return;
    region->freed_at = region->freed_at ? region->freed_at : region->allocated_at;
    sim_retire_region(region);
}

static cudaError_t run_free(const struct sim_task *task, cudaStream_t stream)
{
    return free_in_stream((void *)task->memory[0], stream);
}

static struct sim_task *task_for(const void *pointer, bool frees)
{
    const struct sim_task task = {frees ? "cudaFreeAsync" : "cudaMallocAsync",
                                  frees ? cudaGraphNodeTypeMemFree : cudaGraphNodeTypeMemAlloc,
                                  frees ? run_free : run_allocation,
                                  frees ? NULL : release_allocation, .memory = {pointer}};
    return sim_new_task(&task, sizeof task);
}

struct sim_task *sim_allocation_task(size_t bytes)
{
    struct sim_region *region = sim_new_allocation(bytes, SIMCC_GLOBAL);
    if (!region)
        return NULL;
    region->origin = SIM_FROM_GRAPH;
    return task_for(region->start, false);
}

struct sim_task *sim_freeing_task(const void *pointer)
{
    const struct sim_region *region = sim_region_at(pointer);
    return region && region->start == pointer && region->origin == SIM_FROM_GRAPH
               ? task_for(pointer, true)
               : NULL;
}

/* ---- The calls ---- */

static cudaError_t allocate(void **pointer, size_t bytes, cudaMemPool_t pool, cudaStream_t stream)
{
    SIM_HOST_CALL;
    if (!pointer)
        return sim_fail(cudaErrorInvalidValue);
    *pointer = NULL;
    if (sim_sticky_error || !bytes)
        return sim_device_status();
    struct sim_region *region = sim_new_allocation(bytes, SIMCC_GLOBAL);
    if (!region)
        return sim_fail(cudaErrorMemoryAllocation);
    cudaError_t status = cudaSuccess;
    // Unless a capture keeps the task, it goes at once, and then leaves the region alone.
    const bool is_deferred =
        sim_may_defer() && sim_defer(task_for(region->start, false), stream, &status);
    if (!is_deferred)
        status = sim_take_from_pool(&pool, bytes);
    if (status != cudaSuccess) {
        sim_forget_region(region);
        return status;
    }
    *pointer = region->start;
    region->origin = is_deferred ? SIM_FROM_GRAPH : SIM_FROM_POOL;
    if (!is_deferred) {
        sim_history_of(region)->pool = pool;
        begin_use(region, stream);
    }
    return cudaSuccess;
}

SIM_DEFINE_CALL(cudaMallocAsync(void **pointer, size_t bytes, cudaStream_t stream),
                allocate(pointer, bytes, NULL, stream))
SIM_DEFINE_CALL(cudaMallocFromPoolAsync(void **pointer, size_t bytes, cudaMemPool_t pool,
                                        cudaStream_t stream),
                pool ? allocate(pointer, bytes, pool, stream) : sim_fail(cudaErrorInvalidValue))

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream)
{
    SIM_HOST_CALL;
    if (sim_sticky_error || !pointer)
        return sim_device_status();
    SIM_RETURN_IF_DEFERRED(stream, task_for(pointer, true));
    return free_in_stream(pointer, stream);
}
