#include "data.cuh"
#include <stdint.h>

static long long attribute(cudaMemPool_t pool, int which)
{
    uint64_t value = 0;
    return cudaMemPoolGetAttribute(pool, (cudaMemPoolAttr)which, &value) ? -1 : (long long)value;
}

#define STATE(pool)                                                                                \
    printf("reserved %lld, at most %lld; used %lld, at most %lld\n", attribute(pool, 5),           \
           attribute(pool, 6), attribute(pool, 7), attribute(pool, 8))

int main()
{
    cudaStream_t s;
    cudaStreamCreate(&s);
    cudaMemPool_t usual, own, current;
    cudaMemPoolProps properties = {};
    void *p, *q;
    E(cudaDeviceGetDefaultMemPool(&usual, 0));
    for (int which = 1; which <= 9; which++)
        V(attribute(usual, which));
    E(cudaMallocAsync(&p, 1000, s));
    E(cudaMallocAsync(&q, 40 << 20, s));
    STATE(usual);
    E(cudaFreeAsync(q, s));
    STATE(usual);
    E(cudaStreamSynchronize(s));
    STATE(usual);
    E(cudaFreeAsync(p, 0));
    E(cudaDeviceSynchronize());
    STATE(usual);
    E(cudaMemPoolCreate(&own, &properties));
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location.type = cudaMemLocationTypeDevice;
    properties.maxSize = 64 << 20;
    E(cudaMemPoolCreate(&own, &properties));
    E(cudaMallocFromPoolAsync(&p, 100 << 20, own, s));
    properties.maxSize = 0;
    E(cudaMemPoolCreate(&own, &properties));
    uint64_t value = UINT64_MAX;
    E(cudaMemPoolSetAttribute(own, cudaMemPoolAttrReleaseThreshold, &value));
    E(cudaMemPoolSetAttribute(own, cudaMemPoolAttrUsedMemCurrent, &value));
    E(cudaMemPoolSetAttribute(own, cudaMemPoolAttrUsedMemHigh, &value));
    E(cudaMallocAsync(&p, 1 << 20, own, s));
    E(cudaFreeAsync(p, s));
    E(cudaStreamSynchronize(s));
    STATE(own);
    E(cudaMemPoolTrimTo(own, 0));
    value = 0;
    E(cudaMemPoolSetAttribute(own, cudaMemPoolAttrUsedMemHigh, &value));
    E(cudaMemPoolSetAttribute(own, cudaMemPoolReuseAllowOpportunistic, &value));
    V(attribute(own, cudaMemPoolReuseAllowOpportunistic));
    STATE(own);
    E(cudaDeviceSetMemPool(0, own));
    E(cudaDeviceGetMemPool(&current, 0));
    V(current == own);
    E(cudaMallocAsync(&p, 512, s));
    STATE(own);
    E(cudaMemPoolDestroy(own));
    E(cudaDeviceGetMemPool(&current, 0));
    V(current == usual);
    E(cudaFreeAsync(p, s));
    E(cudaMemPoolDestroy(usual));
    E(cudaMallocAsync(&p, 0, s));
}
