#include "cuda/pools.h"
#include "core/fatal.h"

/** An H100's pool grows by this much at a time. */
enum { CHUNK_BYTES = 32 << 20, ATTRIBUTES = cudaMemPoolAttrUsedMemHigh + 1 };

/** One that is destroyed stays, since its memory may be freed later. */
struct CUmemPoolHandle_st {
    uint64_t values[ATTRIBUTES]; /**< By cudaMemPoolAttr. */
    size_t most_bytes;
    bool is_destroyed;
    cudaMemPool_t next;
};

static struct CUmemPoolHandle_st usual = {.values = {0, true, true, true}};
static cudaMemPool_t current = &usual;

static bool is_pool(cudaMemPool_t pool)
{
    cudaMemPool_t each = &usual;
    while (each && each != pool)
        each = each->next;
    return each && !each->is_destroyed;
}

static uint64_t in_chunks(uint64_t bytes)
{
    return bytes + -bytes % CHUNK_BYTES;
}

/** Each high-water mark follows its count among the attributes. */
static void set_count(cudaMemPool_t pool, enum cudaMemPoolAttr count, uint64_t value)
{
    pool->values[count] = value;
    if (value > pool->values[count + 1])
        pool->values[count + 1] = value;
}

cudaError_t sim_take_from_pool(cudaMemPool_t *chosen, size_t bytes)
{
    cudaMemPool_t pool = *chosen = *chosen ? *chosen : current;
    if (!is_pool(pool))
        return sim_fail(cudaErrorInvalidValue);
    const uint64_t used = pool->values[cudaMemPoolAttrUsedMemCurrent] + bytes;
    if (used < bytes || (pool->most_bytes && used > in_chunks(pool->most_bytes)))
        return sim_fail(cudaErrorMemoryAllocation);
    set_count(pool, cudaMemPoolAttrUsedMemCurrent, used);
    if (used > pool->values[cudaMemPoolAttrReservedMemCurrent]) {
        set_count(pool, cudaMemPoolAttrReservedMemCurrent, in_chunks(used));
        sim_time_allocation(bytes, false);
    }
    return cudaSuccess;
}

void sim_return_to_pool(cudaMemPool_t pool, size_t bytes)
{
    pool->values[cudaMemPoolAttrUsedMemCurrent] -= bytes;
}

static void trim(cudaMemPool_t pool, uint64_t kept)
{
    uint64_t *reserved = &pool->values[cudaMemPoolAttrReservedMemCurrent];
    const uint64_t used = pool->values[cudaMemPoolAttrUsedMemCurrent];
    if (*reserved > kept)
        *reserved = in_chunks(used > kept ? used : kept);
}

void sim_trim_pools(void)
{
    for (cudaMemPool_t pool = &usual; pool; pool = pool->next)
        trim(pool, pool->values[cudaMemPoolAttrReleaseThreshold]);
}

/* ---- The calls ---- */

cudaError_t cudaMemPoolCreate(cudaMemPool_t *pool, const struct cudaMemPoolProps *properties)
{
    SIM_HOST_CALL;
    if (!pool || !properties || properties->allocType != cudaMemAllocationTypePinned ||
        properties->location.type != cudaMemLocationTypeDevice || properties->location.id)
        return sim_fail(cudaErrorInvalidValue);
    *pool = ww_new(1, sizeof **pool);
    **pool =
        (struct CUmemPoolHandle_st){{0, true, true, true}, properties->maxSize, false, usual.next};
    usual.next = *pool;
    return cudaSuccess;
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool)
{
    SIM_HOST_CALL;
    if (!is_pool(pool) || pool == &usual)
        return sim_fail(cudaErrorInvalidValue);
    pool->is_destroyed = true;
    current = current == pool ? &usual : current;
    return cudaSuccess;
}

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool)
{
    SIM_HOST_CALL;
    if (device || !is_pool(pool))
        return sim_fail(device ? cudaErrorInvalidDevice : cudaErrorInvalidValue);
    current = pool;
    return cudaSuccess;
}

SIM_DEFINE_CALL(cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device),
                device ? sim_fail(cudaErrorInvalidDevice) : SIM_ANSWER(pool, &usual))
SIM_DEFINE_CALL(cudaDeviceGetMemPool(cudaMemPool_t *pool, int device),
                device ? sim_fail(cudaErrorInvalidDevice) : SIM_ANSWER(pool, current))

static bool is_attribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute, const void *value)
{
    return is_pool(pool) && value && attribute > 0 && (int)attribute < ATTRIBUTES;
}

/** The first three are switches, and the rest sizes. */
static size_t bytes_of(enum cudaMemPoolAttr attribute)
{
    return attribute < cudaMemPoolAttrReleaseThreshold ? sizeof(int) : sizeof(uint64_t);
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute, void *value)
{
    SIM_HOST_CALL;
    if (!is_attribute(pool, attribute, value))
        return sim_fail(cudaErrorInvalidValue);
    memcpy(value, &pool->values[attribute], bytes_of(attribute));
    return cudaSuccess;
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute, void *value)
{
    SIM_HOST_CALL;
    if (!is_attribute(pool, attribute, value))
        return sim_fail(cudaErrorInvalidValue);
    uint64_t number = 0;
    memcpy(&number, value, bytes_of(attribute));
    const bool is_mark =
        attribute == cudaMemPoolAttrReservedMemHigh || attribute == cudaMemPoolAttrUsedMemHigh;
    if (attribute > cudaMemPoolAttrReleaseThreshold && (!is_mark || number))
        return sim_fail(cudaErrorInvalidValue);
    pool->values[attribute] = is_mark ? pool->values[attribute - 1] : number;
    return cudaSuccess;
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t kept_bytes)
{
    SIM_HOST_CALL;
    if (!is_pool(pool))
        return sim_fail(cudaErrorInvalidValue);
    trim(pool, kept_bytes);
    return cudaSuccess;
}
