// Flags, limits, priorities, pools and occupancy, and which calls wait for a kernel.
#include "sweep.cuh"

__device__ int variable[4];
__shared__ int outside[1000];

/** Takes about 30 ms on a GPU. */
__global__ void slow()
{
#ifndef __SIMCC__
    for (int i = 0; i < 300; i++)
        __nanosleep(100000);
#endif
}

__global__ void empty() {}
__global__ void roomy() {}
__global__ void says(int n)
{
    printf("kernel %d\n", n);
}
__global__ void allocates(int *got, size_t bytes)
{
    void *memory = malloc(bytes);
    *got = memory != nullptr;
    free(memory);
}

__device__ int exchanged(int *slots)
{
    slots[threadIdx.x] = (int)threadIdx.x;
    __syncthreads();
    return slots[blockDim.x - 1 - threadIdx.x];
}

template <int N>
__device__ int helper()
{
    __shared__ int slots[N];
    return exchanged(slots);
}

__global__ void file_scope(int *out)
{
    *out = exchanged(outside);
}
__global__ void helpers(int *out)
{
    *out = helper<100>() + helper<100>() + helper<200>();
}
template <bool FIRST>
__global__ void one_of_two(int *out)
{
    __shared__ int first[10000], second[9000];
    if (FIRST)
        *out = exchanged(first);
    else
        *out = exchanged(second);
}
__global__ void both_kinds(int *out)
{
    extern __shared__ int dynamic[];
    *out = helper<33>() + exchanged(dynamic);
}

static int *device, host[64], value, other;
static size_t bytes;
static unsigned flags;
static void *pointer;

#define LIMIT(limit, wanted)                                                                       \
    do {                                                                                           \
        E(cudaDeviceSetLimit(limit, wanted));                                                      \
        cudaDeviceGetLimit(&bytes, limit);                                                         \
        V(bytes);                                                                                  \
    } while (0)
#define ALLOCATES(wanted)                                                                          \
    do {                                                                                           \
        allocates<<<1, 1>>>(device, wanted);                                                       \
        cudaMemcpy(&value, device, 4, cudaMemcpyDeviceToHost);                                     \
        printf("malloc(%s) => %d\n", #wanted, value);                                              \
    } while (0)

static void limits()
{
    LIMIT(cudaLimitStackSize, 4096);
    LIMIT(cudaLimitStackSize, 1001);
    LIMIT(cudaLimitStackSize, 1 << 20);
    LIMIT(cudaLimitStackSize, 1024);
    LIMIT(cudaLimitPrintfFifoSize, 16 << 20);
    LIMIT(cudaLimitMallocHeapSize, 1000);
    LIMIT(cudaLimitMallocHeapSize, 5000000);
    LIMIT(cudaLimitMallocHeapSize, 20000000);
    L(empty<<<1, 1>>>());
    LIMIT(cudaLimitMallocHeapSize, 32 << 20);
    ALLOCATES(16 << 20);
    ALLOCATES(30 << 20);
    ALLOCATES(32 << 20);
    ALLOCATES(64 << 20);
    LIMIT(cudaLimitMallocHeapSize, 64 << 20);
    LIMIT(cudaLimitMallocHeapSize, 32 << 20);
    L(says<<<1, 1>>>(0));
    LIMIT(cudaLimitPrintfFifoSize, 32 << 20);
    E(cudaDeviceGetLimit(&bytes, cudaLimitDevRuntimePendingLaunchCount));
    V(bytes);
    E(cudaDeviceGetLimit(&bytes, cudaLimitMaxL2FetchGranularity));
    V(bytes);
    E(cudaDeviceGetLimit(&bytes, cudaLimitDevRuntimeSyncDepth));
    E(cudaDeviceGetLimit(nullptr, cudaLimitStackSize));
    E(cudaDeviceSetLimit((cudaLimit)99, 1));
}

static void preferences()
{
    cudaFuncCache cache;
    E(cudaGetDeviceFlags(&flags));
    V(flags);
    E(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync));
    E(cudaGetDeviceFlags(&flags));
    V(flags);
    E(cudaSetDeviceFlags(3));
    E(cudaSetDeviceFlags(1 << 12));
    E(cudaSetDeviceFlags(0));
    E(cudaDeviceSetCacheConfig(cudaFuncCachePreferL1));
    E(cudaDeviceGetCacheConfig(&cache));
    V(cache);
    E(cudaDeviceSetCacheConfig((cudaFuncCache)9));
    E(cudaDeviceSetCacheConfig(cudaFuncCachePreferNone));
    E(cudaFuncSetCacheConfig(empty, (cudaFuncCache)9));
    E(cudaDeviceEnablePeerAccess(0, 0));
    E(cudaDeviceDisablePeerAccess(0));
}

static void streams()
{
    cudaStream_t stream;
    cudaEvent_t event;
    E(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, -2));
    E(cudaStreamGetPriority(stream, &value));
    V(value);
    E(cudaStreamGetFlags(stream, &flags));
    V(flags);
    E(cudaStreamQuery(stream));
    E(cudaStreamCreateWithPriority(&stream, 0, -99));
    E(cudaStreamGetPriority(stream, &value));
    V(value);
    E(cudaStreamCreateWithPriority(&stream, 0, 7));
    E(cudaStreamGetPriority(stream, &value));
    V(value);
    E(cudaStreamGetFlags(0, &flags));
    V(flags);
    E(cudaStreamGetFlags(cudaStreamPerThread, &flags));
    V(flags);
    E(cudaStreamGetFlags(stream, nullptr));
    E(cudaStreamCreate(nullptr));
    E(cudaStreamDestroy(cudaStreamLegacy));
    E(cudaEventCreateWithFlags(&event, cudaEventInterprocess));
    E(cudaEventCreateWithFlags(&event, cudaEventInterprocess | cudaEventDisableTiming));
    E(cudaEventCreateWithFlags(&event, cudaEventBlockingSync));
    E(cudaEventRecordWithFlags(event, stream, cudaEventRecordDefault));
    E(cudaEventRecordWithFlags(event, stream, 8));
    E(cudaStreamWaitEvent(stream, event, cudaEventWaitExternal));
    E(cudaStreamWaitEvent(stream, nullptr));
    E(cudaEventQuery(nullptr));
    E(cudaLaunchHostFunc(stream, nullptr, nullptr));
    E(cudaStreamAddCallback(stream, nullptr, nullptr, 0));
}

static void memory()
{
    cudaPitchedPtr box;
    cudaMemPool_t pool;
    unsigned long long threshold = 1 << 20;
    E(cudaMemset2DAsync(device, 16, 0, 8, 4, 0));
    E(cudaMemset2DAsync(device, 4, 0, 8, 4, 0));
    E(cudaMemset2D(device, 512, 0, 8, 9));
    E(cudaMemcpy2D(device, 512, host, 8, 8, 9, cudaMemcpyHostToDevice));
    E(cudaMemcpy2D(device, 16, host, 8, 16, 1, cudaMemcpyHostToDevice));
    E(cudaMemcpy2D(device, 0, host, 16, 16, 2, cudaMemcpyHostToDevice));
    E(cudaMemcpy2D(device, 8, host, 8, 16, 0, cudaMemcpyHostToDevice));
    E(cudaMalloc3D(&box, make_cudaExtent(16, 2, 2)));
    V(box.pitch);
    V(box.xsize);
    V(box.ysize);
    E(cudaMemset3DAsync(box, 0, make_cudaExtent(16, 2, 2), 0));
    E(cudaMemset3D(box, 0, make_cudaExtent(16, 2, 3)));
    cudaMemcpy3DParms copy = {};
    copy.srcPtr = make_cudaPitchedPtr(host, 16, 16, 2);
    copy.dstPtr = box;
    copy.extent = make_cudaExtent(16, 2, 2);
    copy.kind = cudaMemcpyHostToDevice;
    E(cudaMemcpy3DAsync(&copy, 0));
    copy.extent = make_cudaExtent(16, 3, 1);
    E(cudaMemcpy3D(&copy));
    copy.extent = make_cudaExtent(32, 2, 2);
    E(cudaMemcpy3D(&copy));
    pointer = host;
    E(cudaMallocAsync(&pointer, 0, 0));
    V(pointer == nullptr);
    E(cudaMalloc(&pointer, 4));
    E(cudaFreeAsync(pointer, 0));
    E(cudaDeviceGetDefaultMemPool(&pool, 0));
    E(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &threshold));
    threshold = 0;
    E(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &threshold));
    V(threshold);
    E(cudaMallocFromPoolAsync(&pointer, 64, pool, 0));
    E(cudaFreeAsync(pointer, 0));
    E(cudaMemPoolTrimTo(pool, 0));
    E(cudaGetSymbolSize(&bytes, (const void *)device));
    E(cudaMemcpy(variable, host, 4, cudaMemcpyHostToDevice));
    E(cudaMemcpy(device, variable, 4, cudaMemcpyDeviceToDevice));
    E(cudaMemcpy(host, variable, 4, cudaMemcpyDefault));
    cudaPointerAttributes attributes;
    E(cudaPointerGetAttributes(&attributes, variable));
    V(attributes.type);
    E(cudaGetSymbolAddress(&pointer, variable));
    E(cudaMemset(pointer, 0, 16));
    E(cudaMemcpy(pointer, host, 16, cudaMemcpyHostToDevice));
    E(cudaMemcpyToSymbol((const void *)pointer, host, 4));
    E(cudaPointerGetAttributes(&attributes, pointer));
    V(attributes.type);
    E(cudaMemcpyToSymbol(variable, device, 4));
    E(cudaMemcpyToSymbol(host, host, 0));
    E(cudaMemcpyFromSymbol(host, variable, 4, 0, cudaMemcpyHostToHost));
}

#define SHARED(...)                                                                                \
    do {                                                                                           \
        E(cudaFuncGetAttributes(&attributes, __VA_ARGS__));                                        \
        V(attributes.sharedSizeBytes);                                                             \
        V(attributes.maxDynamicSharedSizeBytes);                                                   \
    } while (0)
#define BLOCKS(...)                                                                                \
    do {                                                                                           \
        E(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&value, __VA_ARGS__));                     \
        V(value);                                                                                  \
    } while (0)

static size_t bytes_for(int threads)
{
    return threads * 100;
}

static void occupancy()
{
    cudaFuncAttributes attributes;
    SHARED(empty);
    SHARED(file_scope);
    SHARED(helpers);
    SHARED(one_of_two<true>);
    SHARED(one_of_two<false>);
    SHARED(both_kinds);
    V(attributes.preferredShmemCarveout);
    L(one_of_two<false><<<1, 1, 13152>>>(device));
    L(one_of_two<false><<<1, 1, 13153>>>(device));
    BLOCKS(file_scope, 32, 4000);
    BLOCKS(file_scope, 32, 45152);
    BLOCKS(file_scope, 32, 45153);
    BLOCKS(empty, 32, 6272);
    BLOCKS(empty, 32, 6273);
    E(cudaFuncSetAttribute(roomy, cudaFuncAttributeMaxDynamicSharedMemorySize, 120000));
    SHARED(roomy);
    BLOCKS(roomy, 32, 115712);
    BLOCKS(roomy, 32, 115713);
    BLOCKS(roomy, 32, 120001);
    E(cudaFuncSetAttribute(roomy, cudaFuncAttributePreferredSharedMemoryCarveout, 25));
    SHARED(roomy);
    V(attributes.preferredShmemCarveout);
    BLOCKS(roomy, 32, 0);
    BLOCKS(roomy, 32, 8192);
    BLOCKS(roomy, 32, 100000);
    E(cudaFuncSetAttribute(roomy, cudaFuncAttributePreferredSharedMemoryCarveout, 0));
    BLOCKS(roomy, 32, 0);
    BLOCKS(roomy, 32, 3000);
    E(cudaFuncSetAttribute(roomy, cudaFuncAttributePreferredSharedMemoryCarveout, -2));
    E(cudaFuncSetAttribute(roomy, (cudaFuncAttribute)99, 0));
    E(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&value, empty, 256, 0,
                                                             cudaOccupancyDefault));
    V(value);
    E(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&value, empty, 256, 0, 8));
    E(cudaOccupancyMaxPotentialBlockSizeVariableSMem(&other, &value, empty, bytes_for));
    V(value);
    E(cudaOccupancyAvailableDynamicSMemPerBlock(&bytes, empty, 8, 128));
    V(bytes);
    E(cudaOccupancyAvailableDynamicSMemPerBlock(&bytes, file_scope, 8, 128));
    V(bytes);
    E(cudaOccupancyAvailableDynamicSMemPerBlock(&bytes, empty, 1, 128));
    V(bytes);
    E(cudaOccupancyAvailableDynamicSMemPerBlock(&bytes, empty, 3, 1024));
}

/** Does the call wait for a kernel in that stream? */
#define WAITS(stream, ...)                                                                         \
    do {                                                                                           \
        slow<<<1, 1, 0, stream>>>();                                                               \
        (void)(__VA_ARGS__);                                                                       \
        printf("[%s] %s => waits %d\n", #stream, #__VA_ARGS__,                                     \
               cudaStreamQuery(stream) == cudaSuccess);                                            \
        cudaDeviceSynchronize();                                                                   \
        cudaGetLastError();                                                                        \
    } while (0)

static void waits()
{
    cudaStream_t blocking, apart, spare;
    cudaEvent_t event;
    cudaStreamCreate(&blocking);
    cudaStreamCreate(&spare);
    cudaStreamCreateWithFlags(&apart, cudaStreamNonBlocking);
    cudaEventCreate(&event);
    slow<<<1, 1>>>();
    cudaDeviceSynchronize();
    WAITS(0, cudaMemcpyToSymbol(variable, host, 4));
    WAITS(0, cudaMemcpyFromSymbol(host, variable, 4));
    WAITS(0, cudaMemcpyToSymbol(variable, host, 0));
    WAITS(0, cudaMemcpyToSymbol(variable, device, 4, 0, cudaMemcpyDeviceToDevice));
    WAITS(0, cudaMemcpyFromSymbolAsync(host, variable, 4));
    WAITS(0, cudaMemcpyToSymbolAsync(variable, host, 4));
    WAITS(0, cudaMemcpy2D(host, 8, device, 8, 8, 2, cudaMemcpyDeviceToHost));
    WAITS(0, cudaMemcpy2D(host, 8, device, 8, 8, 0, cudaMemcpyDeviceToHost));
    WAITS(0, cudaMemcpy(host, device, 4, cudaMemcpyHostToDevice));
    WAITS(0, cudaMemcpy(host, device + 1020, 64, cudaMemcpyDeviceToHost));
    WAITS(0, cudaMemcpyPeer(device, 0, device + 8, 0, 4));
    WAITS(0, cudaFree(host));
    WAITS(0, cudaFreeHost(nullptr));
    WAITS(0, cudaMemGetInfo(&bytes, &bytes));
    WAITS(0, cudaSetDevice(0));
    WAITS(0, cudaDeviceSetLimit(cudaLimitStackSize, 2048));
    WAITS(0, cudaStreamDestroy(spare));
    WAITS(0, cudaEventSynchronize(event));
    WAITS(0, (cudaEventRecord(event, blocking), cudaEventSynchronize(event)));
    WAITS(0, (cudaEventRecord(event, apart), cudaEventSynchronize(event)));
    WAITS(0, cudaMemcpyAsync(host, device, 4, cudaMemcpyDeviceToHost, blocking));
    WAITS(0, cudaStreamSynchronize(cudaStreamPerThread));
    WAITS(blocking, cudaStreamSynchronize(cudaStreamPerThread));
    WAITS(blocking, cudaStreamSynchronize(cudaStreamLegacy));
    WAITS(blocking, (cudaMemsetAsync(device, 0, 0, 0), cudaEventRecord(event, cudaStreamPerThread),
                     cudaEventSynchronize(event)));
    WAITS(blocking, (cudaStreamSynchronize(apart), cudaEventRecord(event, cudaStreamPerThread),
                     cudaEventSynchronize(event)));
    WAITS(blocking, (cudaMemsetAsync(device, 0, 4, 0), cudaEventRecord(event, cudaStreamPerThread),
                     cudaEventSynchronize(event)));
    slow<<<1, 1, 0, blocking>>>();
    E(cudaStreamQuery(0));
    E(cudaStreamQuery(apart));
    E(cudaDeviceSynchronize());
    slow<<<1, 1>>>();
    E(cudaStreamQuery(blocking));
    E(cudaEventRecord(event, blocking));
    E(cudaEventQuery(event));
    E(cudaEventDestroy(event));
    E(cudaDeviceSynchronize());
}

static void reset()
{
    E(cudaDeviceReset());
    E(cudaDeviceGetLimit(&bytes, cudaLimitMallocHeapSize));
    V(bytes);
    E(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 16 << 20));
    L(roomy<<<1, 1, 100000>>>());
    E(cudaFree(device));
}

int main()
{
    cudaMalloc(&device, 4096);
    cudaMemset(device, 0, 4096);
    limits();
    preferences();
    streams();
    memory();
    occupancy();
    waits();
    reset();
}
