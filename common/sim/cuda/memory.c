/** @file
 *  What the cuda* calls do to the map of memory, and to the bytes in it. */
#include "checks/memory/host_access.h"
#include "checks/memory/unwritten.h"
#include "checks/race/footprints.h"
#include "core/memory/shared.h"
#include "core/stopping.h"
#include "core/worker_lock.h"
#include "cuda/calls.h"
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

/** Returns null after it has said why. */
static struct sim_region *map(size_t bytes, enum simcc_space space)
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
    }
    return region;
}

cudaError_t sim_allocate(void **pointer, size_t bytes, enum simcc_space space)
{
    sim_end_any_rehearsal();
    sim_end_any_trial();
    SIM_HOST_CALL;
    SIM_ALONE;
    if (!pointer)
        return sim_fail(cudaErrorInvalidValue);
    if (sim_sticky_error)
        return sim_device_status();
    *pointer = NULL;
    if (!bytes)
        return cudaSuccess;
    struct sim_region *region = map(bytes, space);
    if (!region)
        return sim_fail(cudaErrorMemoryAllocation);
    region->allocated_at = sim_kept_place(sim_host_place());
    if (!sim_current)
        sim_time_allocation(bytes, space == SIMCC_PINNED);
    *pointer = region->start;
    return cudaSuccess;
}

cudaError_t sim_free(void *pointer, enum simcc_space space)
{
    sim_end_any_rehearsal();
    sim_end_any_trial();
    SIM_HOST_CALL;
    SIM_ALONE;
    if (sim_sticky_error || !pointer)
        return sim_device_status();
    struct sim_region *region = sim_region_at(pointer);
    if (!region || !sim_is_allocation(region) || pointer != region->start ||
        (region->space == SIMCC_PINNED) != (space == SIMCC_PINNED)) {
        sim_report_bad_free(pointer, region, space);
        return sim_fail(cudaErrorInvalidValue);
    }
    region->freed_at = sim_kept_place(sim_host_place());
    if (!sim_current)
        sim_time_free(region->bytes, space == SIMCC_PINNED);
    sim_retire_region(region);
    return cudaSuccess;
}

cudaError_t cudaHostRegister(void *pointer, size_t bytes, unsigned flags)
{
    SIM_HOST_CALL;
    (void)flags;
    if (!pointer || !bytes)
        return sim_fail(cudaErrorInvalidValue);
    sim_connect_listeners();
    struct sim_region *old = sim_region_at(pointer);
    if (old && !old->freed)
        return sim_fail(cudaErrorHostMemoryAlreadyRegistered);
    if (old)
        sim_forget_region(old);
    sim_adopt_region(pointer, bytes, SIMCC_PINNED);
    return cudaSuccess;
}

cudaError_t cudaHostUnregister(void *pointer)
{
    SIM_HOST_CALL;
    struct sim_region *region = sim_region_at(pointer);
    if (!region || region->guarded || region->space != SIMCC_PINNED)
        return sim_fail(cudaErrorHostMemoryNotRegistered);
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

int simcc_copy(void *to, const void *from, size_t bytes, int direction)
{
    SIM_HOST_CALL;
    if (direction < cudaMemcpyHostToHost || direction > cudaMemcpyDefault)
        return sim_fail(cudaErrorInvalidMemcpyDirection);
    if (sim_sticky_error || !bytes)
        return sim_device_status();
    if (!sim_check_host_range("the copy's destination", to, bytes,
                              direction == cudaMemcpyHostToDevice ||
                                  direction == cudaMemcpyDeviceToDevice) ||
        !sim_check_host_range("the copy's source", from, bytes,
                              direction == cudaMemcpyDeviceToHost ||
                                  direction == cudaMemcpyDeviceToDevice))
        return sim_fail(cudaErrorInvalidValue);

    sim_note_footprint(from, bytes, SIM_READ, NULL);
    sim_note_footprint(to, bytes, SIM_WRITE, from);
    sim_note_transfer(to, bytes);
    memmove(to, from, bytes);
    struct sim_region *target = sim_region_at(to);
    const struct sim_region *source = sim_region_at(from);
    if (target)
        sim_copy_written_marks(target, (size_t)((char *)to - target->start), source,
                               source ? (size_t)((const char *)from - source->start) : 0, bytes);
    return cudaSuccess;
}
