/** @file
 *  A kernel's attributes, and how many of its blocks an SM holds. */
#include "core/grid.h"
#include "cuda/calls.h"
#include "cuda/kernel_settings.h"
#include "cuda/launch.h"

static int most_threads(const struct simcc_code *code)
{
    return code->max_threads ? (int)code->max_threads : SIM_MAX_THREADS;
}

/* ---- Attributes ---- */

cudaError_t cudaFuncSetAttribute(const void *kernel, enum cudaFuncAttribute attribute, int value)
{
    SIM_HOST_CALL;
    const struct simcc_code *code;
    const cudaError_t status = sim_find_code(&code, kernel);
    if (status != cudaSuccess)
        return status;
    struct sim_kernel_settings *settings = sim_settings_of(code);
    if (attribute == cudaFuncAttributeMaxDynamicSharedMemorySize && value >= 0 &&
        (size_t)value + code->shared.bytes <= simcc_card()->shared_per_block_opt_in) {
        settings->has_own_limit = true;
        settings->dynamic_limit = (size_t)value;
    } else if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout &&
               value >= cudaSharedmemCarveoutDefault && value <= cudaSharedmemCarveoutMaxShared) {
        settings->carveout = value;
    } else {
        return sim_fail(cudaErrorInvalidValue);
    }
    return cudaSuccess;
}

cudaError_t cudaFuncSetCacheConfig(const void *kernel, enum cudaFuncCache preference)
{
    const struct simcc_code *code;
    if ((unsigned)preference > cudaFuncCachePreferEqual)
        return sim_fail(cudaErrorInvalidValue);
    return sim_find_code(&code, kernel);
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *kernel)
{
    SIM_HOST_CALL;
    const struct simcc_code *code;
    const cudaError_t status =
        attributes ? sim_find_code(&code, kernel) : sim_fail(cudaErrorInvalidValue);
    if (!attributes || status != cudaSuccess)
        return status;
    const int version = 10 * simcc_card()->major + simcc_card()->minor;
    *attributes = (struct cudaFuncAttributes){
        .sharedSizeBytes = code->shared.bytes,
        .maxThreadsPerBlock = most_threads(code),
        .numRegs = 32, // The most that never limits occupancy.
        .ptxVersion = version,
        .binaryVersion = version,
        .maxDynamicSharedSizeBytes = (int)sim_dynamic_shared_limit(code),
        .preferredShmemCarveout = sim_settings_of(code)->carveout,
    };
    return cudaSuccess;
}

/* ---- Occupancy ---- */

/** The shared memory of an SM that runs this kernel, whose blocks each take @p block_bytes. */
static size_t carved_out(const struct simcc_code *code, size_t block_bytes)
{
    static const size_t sizes_in_kib[] = {8, 16, 32, 64, 100, 132, 164, 196};
    const size_t all = simcc_card()->shared_per_processor;
    const int percent = sim_settings_of(code)->carveout;
    const size_t wanted = percent < 0 ? all : all * (size_t)percent / 100;
    for (size_t i = 0; i < sizeof sizes_in_kib / sizeof *sizes_in_kib; i++)
        if (sizes_in_kib[i] << 10 >= wanted && sizes_in_kib[i] << 10 >= block_bytes)
            return sizes_in_kib[i] << 10;
    return all;
}

static int occupancy(const struct simcc_code *code, int threads, size_t dynamic_bytes)
{
    if (dynamic_bytes > sim_dynamic_shared_limit(code))
        return 0;
    const size_t bytes = dynamic_bytes + code->shared.bytes, taken = sim_shared_taken(bytes);
    const int blocks = simcc_blocks_per_processor(threads, bytes);
    const size_t room = carved_out(code, taken);
    return (size_t)blocks * taken > room ? (int)(room / taken) : blocks;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel,
                                                          int threads, size_t shared_bytes)
{
    SIM_HOST_CALL;
    const struct simcc_code *code;
    if (!blocks || threads <= 0)
        return sim_fail(cudaErrorInvalidValue);
    const cudaError_t status = sim_find_code(&code, kernel);
    if (status == cudaSuccess)
        *blocks = occupancy(code, threads, shared_bytes);
    return status;
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *bytes, const void *kernel, int blocks,
                                                      int threads)
{
    SIM_HOST_CALL;
    const struct simcc_code *code;
    const cudaError_t status = sim_find_code(&code, kernel);
    if (status != cudaSuccess)
        return status;
    if (!bytes || blocks <= 0 || blocks > occupancy(code, threads, 0))
        return sim_fail(cudaErrorInvalidValue);
    // As in CUDA, this forgets what each block reserves.
    const struct simcc_card *card = simcc_card();
    const size_t share =
        card->shared_per_processor / (size_t)blocks / card->shared_unit * card->shared_unit;
    const size_t left = share - code->shared.bytes, limit = sim_dynamic_shared_limit(code);
    *bytes = left < limit ? left : limit;
    return cudaSuccess;
}

cudaError_t simcc_best_block_size(int *blocks, int *threads, const void *kernel, int thread_limit,
                                  size_t (*shared_bytes)(int threads, void *data), void *data)
{
    SIM_HOST_CALL;
    const struct simcc_code *code;
    if (!blocks || !threads)
        return sim_fail(cudaErrorInvalidValue);
    const cudaError_t status = sim_find_code(&code, kernel);
    if (status != cudaSuccess)
        return status;
    int size = most_threads(code);
    if (thread_limit > 0 && thread_limit < size)
        size = thread_limit;
    // The largest block among those that keep the most threads resident.
    int best_resident = 0;
    *blocks = *threads = 0;
    for (; size > 0; size = (size - 1) / SIM_WARP_SIZE * SIM_WARP_SIZE) {
        const int count = occupancy(code, size, shared_bytes(size, data));
        if (count * size > best_resident) {
            best_resident = count * size;
            *threads = size;
            *blocks = count * sim_tell_sms();
        }
    }
    return cudaSuccess;
}

static size_t same_for_all(int threads, void *bytes)
{
    (void)threads;
    return *(size_t *)bytes;
}

SIM_DEFINE_CALL(cudaOccupancyMaxPotentialBlockSize(int *blocks, int *threads, const void *kernel,
                                                   size_t shared_bytes, int thread_limit),
                simcc_best_block_size(blocks, threads, kernel, thread_limit, same_for_all,
                                      &shared_bytes))
SIM_DEFINE_CALL(
    cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, const void *kernel,
                                                           int threads, size_t shared_bytes,
                                                           unsigned flags),
    flags > cudaOccupancyDisableCachingOverride
        ? sim_fail(cudaErrorInvalidValue)
        : cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, threads, shared_bytes))
