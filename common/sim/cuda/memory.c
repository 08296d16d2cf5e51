/** @file
 *  What the cuda* calls do to the map of memory. */
#include "checks/calls/misuse.h"
#include "checks/memory/history.h"
#include "checks/memory/host_access.h"
#include "core/memory/shared.h"
#include "core/worker_lock.h"
#include "cuda/pools.h"
#include "cuda/tasks.h"
#include <errno.h>

/* Each takes about 500 bytes of the host's memory, however small it is. */
enum { MOST_ALLOCATIONS = 1 << 22 };

static void explain_limit(size_t bytes)
{
    sim_remark("simcc: %zu more bytes would pass the simulator's memory limit of %.6g MiB.\n"
               "simcc: raise it with SIMCC_MEMORY, as in SIMCC_MEMORY=%zuG.\n",
               bytes, (double)sim_settings.memory_bytes / (1 << 20),
               4 * (((sim_settings.memory_bytes - 1) >> 30) + 1));
    if (sim_settings.check == SIM_CHECK_ALL)
        sim_remark(
            "simcc: checks need up to 16 times as much host memory. With SIMCC_CHECK=sample or "
            "none, the limit is half of the host's.\n");
}

struct sim_region *sim_new_allocation(size_t bytes, enum simcc_space space)
{
    struct sim_region *region = NULL;
    sim_connect_listeners();
    if (bytes > sim_settings.memory_bytes - sim_allocations().bytes) {
        explain_limit(bytes);
    } else if (sim_allocations().count == MOST_ALLOCATIONS) {
        sim_remark("simcc: %d allocations are live, the simulator's limit. Free some, or allocate "
                   "many items at once.\n",
                   MOST_ALLOCATIONS);
    } else if (!(region = sim_map_region(bytes, space))) {
        const char *reason = strerror(errno);
        sim_remark("simcc: the host refuses %zu more bytes of device memory, after %zu: %s.\n"
                   "simcc: look at its free memory, and at `ulimit -v`.\n",
                   bytes, sim_allocations().bytes, reason);
    } else {
        region->allocated_at = sim_kept_place(sim_host_place());
    }
    return region;
}

cudaError_t sim_allocate(void **pointer, size_t bytes, enum simcc_space space)
{
    SIM_HOST_CALL;
    sim_check_not_in_callback();
    if (!pointer)
        return sim_fail(cudaErrorInvalidValue);
    if (sim_sticky_error)
        return sim_device_status();
    SIM_RETURN_IF_FORBIDDEN(space == SIMCC_PINNED ? "cudaMallocHost" : "cudaMalloc", SIM_ALLOCATES,
                            NULL);
    *pointer = NULL;
    if (!bytes)
        return cudaSuccess;
    struct sim_region *region = sim_new_allocation(bytes, space);
    if (!region)
        return sim_fail(cudaErrorMemoryAllocation);
    sim_time_allocation(bytes, space == SIMCC_PINNED);
    *pointer = region->start;
    return cudaSuccess;
}

struct sim_region *sim_allocation_to_free(void *pointer, enum simcc_space space)
{
    struct sim_region *region = sim_region_at(pointer);
    if (region && sim_is_allocation(region) && pointer == region->start &&
        (region->space == SIMCC_PINNED) == (space == SIMCC_PINNED) &&
        (region->origin == SIM_FROM_HEAP) == (sim_current != NULL))
        return region;
    sim_report_bad_free(pointer, region, space);
    return NULL;
}

void sim_free(struct sim_region *region)
{
    region->freed_at = sim_kept_place(sim_host_place());
    if (region->origin == SIM_FROM_GRAPH) {
        region->freed = true;
        sim_region_changes++;
        return;
    }
    if (region->origin == SIM_FROM_POOL && sim_history_of(region)->pool)
        sim_return_to_pool(sim_history_of(region)->pool, region->bytes);
    if (region->origin == SIM_PLAIN)
        sim_time_free(region->bytes, region->space == SIMCC_PINNED);
    sim_retire_region(region);
}

/** The first region that has any of these bytes, or null. */
static struct sim_region *first_among(const char *start, size_t bytes)
{
    struct sim_region *region = sim_region_at(start);
    if (region)
        return region;
    region = sim_region_after(start);
    return region && (size_t)(region->start - start) < bytes ? region : NULL;
}

cudaError_t cudaHostRegister(void *pointer, size_t bytes, unsigned flags)
{
    SIM_HOST_CALL;
    if (!pointer || !bytes || flags >= 2 * cudaHostRegisterReadOnly)
        return sim_fail(cudaErrorInvalidValue);
    sim_connect_listeners();
    for (struct sim_region *old; (old = first_among(pointer, bytes)); sim_forget_region(old))
        if (!old->freed)
            return sim_fail(old->guarded ? cudaErrorInvalidValue
                                         : cudaErrorHostMemoryAlreadyRegistered);
    sim_adopt_region(pointer, bytes, SIMCC_PINNED);
    return cudaSuccess;
}

cudaError_t cudaHostUnregister(void *pointer)
{
    SIM_HOST_CALL;
    struct sim_region *region = sim_region_at(pointer);
    if (!region || region->freed || region->space != SIMCC_PINNED)
        return sim_fail(cudaErrorHostMemoryNotRegistered);
    if (region->guarded || pointer != region->start)
        return sim_fail(cudaErrorInvalidValue);
    sim_forget_region(region);
    return cudaSuccess;
}

enum simcc_space simcc_locate(const void *pointer, void **start, size_t *bytes)
{
    SIM_HOST_CALL;
    SIM_ALONE;
    const struct sim_region *region = sim_region_at(pointer);
    if (!region || region->freed)
        return sim_current && sim_is_among_shared(pointer) ? SIMCC_SHARED : SIMCC_HOST;
    if (start)
        *start = region->start;
    if (bytes)
        *bytes = region->bytes;
    return region->space;
}
