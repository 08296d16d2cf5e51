/** @file
 *  Allocating and freeing memory, and asking where a pointer lies. */
#include "checks/memory/history.h"
#include "checks/memory/host_access.h"
#include "checks/race/footprints.h"
#include "core/memory/regions.h"
#include "cuda/calls.h"
#include "cuda/tasks.h"

enum { PITCH_ALIGNMENT = 512 };

cudaError_t cudaMalloc(void **pointer, size_t bytes)
{
    if (sim_current)
        return (*pointer = simcc_malloc(bytes)) ? cudaSuccess : cudaErrorMemoryAllocation;
    return sim_allocate(pointer, bytes, SIMCC_GLOBAL);
}

cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t row_bytes, size_t rows)
{
    SIM_HOST_CALL;
    if (!pitch)
        return sim_fail(cudaErrorInvalidValue);
    size_t bytes;
    *pitch = (row_bytes + PITCH_ALIGNMENT - 1) / PITCH_ALIGNMENT * PITCH_ALIGNMENT;
    if (*pitch < row_bytes || __builtin_mul_overflow(*pitch, rows, &bytes))
        return sim_fail(cudaErrorMemoryAllocation);
    const cudaError_t status = cudaMalloc(pointer, bytes);
    if (status == cudaSuccess && bytes) {
        struct sim_history *history = sim_history_of(sim_region_at(*pointer));
        history->pitch = *pitch;
        history->row_bytes = row_bytes;
    }
    return status;
}

SIM_DEFINE_CALL(cudaMallocManaged(void **pointer, size_t bytes, unsigned flags),
                flags == cudaMemAttachGlobal || flags == cudaMemAttachHost
                    ? sim_allocate(pointer, bytes, SIMCC_MANAGED)
                    : sim_fail(cudaErrorInvalidValue))
SIM_DEFINE_CALL(cudaMallocHost(void **pointer, size_t bytes),
                sim_allocate(pointer, bytes, SIMCC_PINNED))

/** It waits only if it has something to free, and never for memory from cudaMallocAsync. */
static cudaError_t wait_and_free(void *pointer, enum simcc_space space)
{
    if (sim_current) {
        simcc_libc_free(pointer);
        return cudaSuccess;
    }
    SIM_HOST_CALL;
    if (sim_sticky_error || !pointer)
        return sim_device_status();
    SIM_RETURN_IF_FORBIDDEN(space == SIMCC_PINNED ? "cudaFreeHost" : "cudaFree", SIM_ALLOCATES,
                            NULL);
    struct sim_region *region = sim_allocation_to_free(pointer, space);
    if (!region)
        return sim_fail(cudaErrorInvalidValue);
    if (region->origin != SIM_PLAIN)
        sim_check_unused(region, sim_history_of(region)->allocation);
    else
        sim_wait_for_device();
    sim_free(region);
    return cudaSuccess;
}

SIM_DEFINE_CALL(cudaFree(void *pointer), wait_and_free(pointer, SIMCC_GLOBAL))
SIM_DEFINE_CALL(cudaFreeHost(void *pointer), wait_and_free(pointer, SIMCC_PINNED))

cudaError_t cudaHostGetDevicePointer(void **device_pointer, void *host_pointer, unsigned flags)
{
    if (!device_pointer || flags != 0 || simcc_locate(host_pointer, NULL, NULL) != SIMCC_PINNED)
        return sim_fail(cudaErrorInvalidValue);
    *device_pointer = host_pointer;
    return cudaSuccess;
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *pointer)
{
    static const enum cudaMemoryType types[] = {
        [SIMCC_HOST] = cudaMemoryTypeUnregistered, [SIMCC_GLOBAL] = cudaMemoryTypeDevice,
        [SIMCC_MANAGED] = cudaMemoryTypeManaged,   [SIMCC_PINNED] = cudaMemoryTypeHost,
        [SIMCC_CONSTANT] = cudaMemoryTypeDevice,   [SIMCC_SHARED] = cudaMemoryTypeDevice,
    };
    if (!attributes)
        return sim_fail(cudaErrorInvalidValue);
    SIM_HOST_CALL;
    const enum cudaMemoryType type =
        types[sim_is_variables_name(pointer) ? SIMCC_HOST : simcc_locate(pointer, NULL, NULL)];
    const bool known = type != cudaMemoryTypeUnregistered;
    *attributes = (struct cudaPointerAttributes){
        .type = type,
        .device = known ? 0 : cudaInvalidDeviceId,
        .devicePointer = known ? (void *)pointer : NULL,
        .hostPointer = type != cudaMemoryTypeDevice ? (void *)pointer : NULL,
    };
    return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t *free_bytes, size_t *total_bytes)
{
    SIM_HOST_CALL;
    const size_t total = simcc_card()->memory_bytes;
    if (free_bytes)
        *free_bytes = total - sim_allocations().bytes;
    if (total_bytes)
        *total_bytes = total;
    return sim_device_status();
}
