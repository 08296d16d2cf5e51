/** @file
 *  The one simulated device: choosing it, asking about it and waiting for it. */
#include "checks/memory/history.h"
#include "core/gpu.h"
#include "core/memory/regions.h"
#include "core/memory/variables.h"
#include "cuda/pools.h"
#include "cuda/tasks.h"
#include <math.h>

// This file fills in the properties that CUDA 13 has removed, too.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

/** They change a GPU's speed and no result, and are kept for the program to read back. */
static struct {
    unsigned flags;
    enum cudaFuncCache cache;
} preferences;

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device)
{
    if (!properties)
        return sim_fail(cudaErrorInvalidValue);
    if (device != 0)
        return sim_fail(cudaErrorInvalidDevice);
    const struct simcc_card *card = simcc_card();
    const struct sim_gpu *gpu = sim_gpu();
    *properties = (struct cudaDeviceProp){
        .major = card->major,
        .minor = card->minor,
        .multiProcessorCount = sim_tell_sms(),
        .warpSize = 32,
        .totalGlobalMem = card->memory_bytes,
        .totalConstMem = 65536,
        .memPitch = INT_MAX,
        .textureAlignment = 512,
        .sharedMemPerBlock = card->shared_per_block,
        .sharedMemPerBlockOptin = card->shared_per_block_opt_in,
        .sharedMemPerMultiprocessor = card->shared_per_processor,
        .reservedSharedMemPerBlock = card->shared_reserved,
        .regsPerBlock = 65536,
        .regsPerMultiprocessor = (int)gpu->registers_per_sm,
        .l2CacheSize = (int)card->l2_bytes,
        .maxThreadsPerBlock = 1024,
        .maxThreadsDim = {1024, 1024, 64},
        .maxGridSize = {INT_MAX, 65535, 65535},
        .maxThreadsPerMultiProcessor = card->threads_per_processor,
        .maxBlocksPerMultiProcessor = card->blocks_per_processor,
        .clockRate = (int)(1e3 * gpu->clock_mhz),
        // Programs work out the peak bandwidth from these two, at two transfers a cycle.
        .memoryClockRate = (int)fmin(4e6 * gpu->memory_gb_per_s / gpu->memory_bus_bits, INT_MAX),
        .memoryBusWidth = (int)gpu->memory_bus_bits,
        .deviceOverlap = 1,
        .asyncEngineCount = (int)gpu->copy_engines,
        .canMapHostMemory = 1,
        .unifiedAddressing = 1,
        .managedMemory = 1,
        .memoryPoolsSupported = 1,
        .cooperativeLaunch = 1,
        .concurrentKernels = 1,
        .concurrentManagedAccess = 1,
        .streamPrioritiesSupported = 1,
        .computePreemptionSupported = 1,
        .globalL1CacheSupported = 1,
        .localL1CacheSupported = 1,
    };
    snprintf(properties->name, sizeof properties->name, "%s", card->name);
    return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int device)
{
    struct cudaDeviceProp properties = {0};
    const cudaError_t status = cudaGetDeviceProperties(&properties, device);
    if (status != cudaSuccess)
        return status;
    switch (attribute) {
#define ANSWER(name, number, member)                                                               \
    case name:                                                                                     \
        return SIM_ANSWER(value, (int)properties.member);
        SIMCC_ATTRIBUTES(ANSWER)
#undef ANSWER
    }
    return sim_fail(cudaErrorInvalidValue);
}

cudaError_t cudaSetDeviceFlags(unsigned flags)
{
    const unsigned schedule = flags % cudaDeviceMapHost;
    if (flags > UCHAR_MAX || (schedule & (schedule - 1)))
        return sim_fail(cudaErrorInvalidValue);
    preferences.flags = flags;
    return cudaSuccess;
}

cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache preference)
{
    if ((unsigned)preference > cudaFuncCachePreferEqual)
        return sim_fail(cudaErrorInvalidValue);
    preferences.cache = preference;
    return sim_device_status();
}

SIM_DEFINE_CALL(cudaGetDeviceFlags(unsigned *flags),
                SIM_ANSWER(flags, preferences.flags | cudaDeviceMapHost))
SIM_DEFINE_CALL(cudaDeviceGetCacheConfig(enum cudaFuncCache *preference),
                SIM_ANSWER(preference, preferences.cache))

cudaError_t cudaDeviceSynchronize(void)
{
    SIM_HOST_CALL;
    SIM_RETURN_IF_FORBIDDEN(__func__, SIM_WAITS_FOR_DEVICE, NULL);
    return sim_wait_for_device();
}

cudaError_t cudaDeviceReset(void)
{
    SIM_HOST_CALL;
    sim_wait_for_device();
    for (struct sim_region *region = sim_region_after(NULL), *next; region; region = next) {
        next = sim_region_after(region->start);
        if (region->origin == SIM_FROM_GRAPH)
            region->freed = false;
        if (sim_is_allocation(region) && sim_history_of(region)->pool)
            sim_return_to_pool(sim_history_of(region)->pool, region->bytes);
        if (sim_is_allocation(region))
            sim_forget_region(region);
    }
    sim_reset_variables();
    sim_reset_limits();
    sim_reset_heap();
    sim_reset_printf();
    sim_destroy_streams();
    sim_destroy_events();
    sim_sticky_error = cudaSuccess;
    sim_last_error(true);
    return cudaSuccess;
}
