/** @file
 *  CUDA's runtime calls, for C and C++. Work in every stream is done before its call returns. */
#pragma once
#include "driver_types.h"
#include "simcc/graphs.h"

#define __CUDA_RUNTIME_API_H__
#define CUDART_VERSION 13000

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Errors ---- */

cudaError_t cudaGetLastError(void);
cudaError_t cudaPeekAtLastError(void);
const char *cudaGetErrorName(cudaError_t error);
const char *cudaGetErrorString(cudaError_t error);

/* ---- The device ---- */

cudaError_t cudaGetDeviceCount(int *count);
cudaError_t cudaGetDevice(int *device);
cudaError_t cudaSetDevice(int device);
cudaError_t cudaSetDeviceFlags(unsigned flags);
cudaError_t cudaGetDeviceFlags(unsigned *flags);
cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device);
cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int device);
cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer);
cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit);
cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value);
cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache preference);
cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig banks);
cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache *preference);
cudaError_t cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig *banks);
cudaError_t cudaChooseDevice(int *device, const struct cudaDeviceProp *wanted);
cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags);
cudaError_t cudaDeviceDisablePeerAccess(int peer);
cudaError_t cudaDeviceSynchronize(void);
cudaError_t cudaDeviceReset(void);
cudaError_t cudaDriverGetVersion(int *version);
cudaError_t cudaRuntimeGetVersion(int *version);
cudaError_t cudaProfilerStart(void);
cudaError_t cudaProfilerStop(void);

#define SIMCC_NOW(name) __asm__(#name) SIMCC_REMOVED(#name)
cudaError_t cudaThreadSynchronize(void) SIMCC_NOW(cudaDeviceSynchronize);
cudaError_t cudaThreadExit(void) SIMCC_NOW(cudaDeviceReset);
cudaError_t cudaThreadGetLimit(size_t *value, enum cudaLimit limit) SIMCC_NOW(cudaDeviceGetLimit);
cudaError_t cudaThreadSetLimit(enum cudaLimit limit, size_t value) SIMCC_NOW(cudaDeviceSetLimit);
cudaError_t cudaThreadGetCacheConfig(enum cudaFuncCache *) SIMCC_NOW(cudaDeviceGetCacheConfig);
cudaError_t cudaThreadSetCacheConfig(enum cudaFuncCache) SIMCC_NOW(cudaDeviceSetCacheConfig);

/* ---- Allocation ---- */

cudaError_t cudaMalloc(void **pointer, size_t bytes);
cudaError_t cudaMallocAsync(void **pointer, size_t bytes, cudaStream_t stream)
    SIMCC_USES_STREAM(cudaMallocAsync);
cudaError_t cudaMallocFromPoolAsync(void **pointer, size_t bytes, cudaMemPool_t pool,
                                    cudaStream_t stream) SIMCC_USES_STREAM(cudaMallocFromPoolAsync);
cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device);
cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *pool, int device);
cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool);
cudaError_t cudaMemPoolCreate(cudaMemPool_t *pool, const struct cudaMemPoolProps *properties);
cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool);
cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute,
                                    void *value);
cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute,
                                    void *value);
cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t kept_bytes);
cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t row_bytes, size_t rows);
cudaError_t cudaMalloc3D(struct cudaPitchedPtr *pitched, struct cudaExtent extent);
cudaError_t cudaMallocManaged(void **pointer, size_t bytes,
                              unsigned flags SIMCC_DEFAULT(cudaMemAttachGlobal));
cudaError_t cudaMallocHost(void **pointer, size_t bytes);
cudaError_t cudaHostAlloc(void **pointer, size_t bytes, unsigned flags);
cudaError_t cudaFree(void *pointer);
cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream) SIMCC_USES_STREAM(cudaFreeAsync);
cudaError_t cudaFreeHost(void *pointer);
cudaError_t cudaHostRegister(void *pointer, size_t bytes, unsigned flags);
cudaError_t cudaHostUnregister(void *pointer);
cudaError_t cudaHostGetDevicePointer(void **device_pointer, void *host_pointer, unsigned flags);
cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *pointer);
cudaError_t cudaMemGetInfo(size_t *free_bytes, size_t *total_bytes);
cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes, struct cudaMemLocation location,
                                 unsigned flags, cudaStream_t stream SIMCC_DEFAULT(0));
cudaError_t cudaMemAdvise(const void *pointer, size_t bytes, enum cudaMemoryAdvise advice,
                          struct cudaMemLocation location);
cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *pointer,
                                     size_t bytes SIMCC_DEFAULT(0),
                                     unsigned flags SIMCC_DEFAULT(cudaMemAttachSingle));

/* ---- Copies ---- */

cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind)
    SIMCC_USES_STREAM(cudaMemcpy);
cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind,
                            cudaStream_t stream SIMCC_DEFAULT(0))
    SIMCC_USES_STREAM(cudaMemcpyAsync);
cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                         size_t row_bytes, size_t rows, enum cudaMemcpyKind kind)
    SIMCC_USES_STREAM(cudaMemcpy2D);
cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                              size_t row_bytes, size_t rows, enum cudaMemcpyKind kind,
                              cudaStream_t stream SIMCC_DEFAULT(0))
    SIMCC_USES_STREAM(cudaMemcpy2DAsync);
cudaError_t cudaMemcpyPeer(void *to, int to_device, const void *from, int from_device, size_t bytes)
    SIMCC_USES_STREAM(cudaMemcpyPeer);
cudaError_t cudaMemcpyPeerAsync(void *to, int to_device, const void *from, int from_device,
                                size_t bytes, cudaStream_t stream SIMCC_DEFAULT(0))
    SIMCC_USES_STREAM(cudaMemcpyPeerAsync);
cudaError_t cudaMemset(void *to, int byte, size_t bytes) SIMCC_USES_STREAM(cudaMemset);
cudaError_t cudaMemsetAsync(void *to, int byte, size_t bytes, cudaStream_t stream SIMCC_DEFAULT(0))
    SIMCC_USES_STREAM(cudaMemsetAsync);
cudaError_t cudaMemset2D(void *to, size_t pitch, int byte, size_t row_bytes, size_t rows)
    SIMCC_USES_STREAM(cudaMemset2D);
cudaError_t cudaMemset2DAsync(void *to, size_t pitch, int byte, size_t row_bytes, size_t rows,
                              cudaStream_t stream SIMCC_DEFAULT(0))
    SIMCC_USES_STREAM(cudaMemset2DAsync);
cudaError_t cudaMemset3D(struct cudaPitchedPtr pitched, int byte, struct cudaExtent extent)
    SIMCC_USES_STREAM(cudaMemset3D);
cudaError_t cudaMemset3DAsync(struct cudaPitchedPtr pitched, int byte, struct cudaExtent extent,
                              cudaStream_t stream SIMCC_DEFAULT(0))
    SIMCC_USES_STREAM(cudaMemset3DAsync);
cudaError_t cudaMemcpy3D(const struct cudaMemcpy3DParms *copy) SIMCC_USES_STREAM(cudaMemcpy3D);
cudaError_t cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *copy,
                              cudaStream_t stream SIMCC_DEFAULT(0))
    SIMCC_USES_STREAM(cudaMemcpy3DAsync);
cudaError_t cudaGetSymbolAddress(void **pointer, const void *symbol);
cudaError_t cudaGetSymbolSize(size_t *bytes, const void *symbol);
cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t bytes,
                               size_t offset SIMCC_DEFAULT(0),
                               enum cudaMemcpyKind kind SIMCC_DEFAULT(cudaMemcpyHostToDevice))
    SIMCC_USES_STREAM(cudaMemcpyToSymbol);
cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t bytes,
                                 size_t offset SIMCC_DEFAULT(0),
                                 enum cudaMemcpyKind kind SIMCC_DEFAULT(cudaMemcpyDeviceToHost))
    SIMCC_USES_STREAM(cudaMemcpyFromSymbol);
cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t bytes,
                                    size_t offset, enum cudaMemcpyKind kind,
                                    cudaStream_t stream SIMCC_DEFAULT(0))
    SIMCC_USES_STREAM(cudaMemcpyToSymbolAsync);
cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t bytes, size_t offset,
                                      enum cudaMemcpyKind kind,
                                      cudaStream_t stream SIMCC_DEFAULT(0))
    SIMCC_USES_STREAM(cudaMemcpyFromSymbolAsync);

/* ---- Streams and events ---- */

cudaError_t cudaStreamCreate(cudaStream_t *stream);
cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags);
cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority);
cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest);
cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority);
cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags);
cudaError_t cudaStreamDestroy(cudaStream_t stream);
cudaError_t cudaStreamSynchronize(cudaStream_t stream) SIMCC_USES_STREAM(cudaStreamSynchronize);
cudaError_t cudaStreamQuery(cudaStream_t stream) SIMCC_USES_STREAM(cudaStreamQuery);
cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event,
                                unsigned flags SIMCC_DEFAULT(0))
    SIMCC_USES_STREAM(cudaStreamWaitEvent);
cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *data,
                                  unsigned flags) SIMCC_USES_STREAM(cudaStreamAddCallback);
cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data)
    SIMCC_USES_STREAM(cudaLaunchHostFunc);
cudaError_t cudaEventCreate(cudaEvent_t *event);
cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags);
cudaError_t cudaEventDestroy(cudaEvent_t event);
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream SIMCC_DEFAULT(0))
    SIMCC_USES_STREAM(cudaEventRecord);
cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream SIMCC_DEFAULT(0),
                                     unsigned flags SIMCC_DEFAULT(0))
    SIMCC_USES_STREAM(cudaEventRecordWithFlags);
cudaError_t cudaEventSynchronize(cudaEvent_t event);
cudaError_t cudaEventQuery(cudaEvent_t event);
cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end);

/* ---- Kernels ---- */

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                             size_t shared_bytes, cudaStream_t stream)
    SIMCC_USES_STREAM(cudaLaunchKernel);
cudaError_t cudaLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t shared_bytes, cudaStream_t stream)
    SIMCC_USES_STREAM(cudaLaunchCooperativeKernel);
cudaError_t cudaFuncSetAttribute(const void *kernel, enum cudaFuncAttribute attribute, int value);
cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *kernel);
cudaError_t cudaFuncSetCacheConfig(const void *kernel, enum cudaFuncCache preference);
cudaError_t cudaFuncSetSharedMemConfig(const void *kernel, enum cudaSharedMemConfig banks);
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel,
                                                          int threads, size_t shared_bytes);
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, const void *kernel,
                                                                   int threads, size_t shared_bytes,
                                                                   unsigned flags);
cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *bytes, const void *kernel, int blocks,
                                                      int threads);
cudaError_t cudaOccupancyMaxPotentialBlockSize(int *blocks, int *threads, const void *kernel,
                                               size_t shared_bytes SIMCC_DEFAULT(0),
                                               int thread_limit SIMCC_DEFAULT(0));
/** The same, for a kernel whose dynamic shared memory depends on the size of its blocks. */
cudaError_t simcc_best_block_size(int *blocks, int *threads, const void *kernel, int thread_limit,
                                  size_t (*shared_bytes)(int threads, void *data), void *data);

/* Thrust 1 and CUB 1 name these two. They always fail: write <<<...>>> in a kernel instead. */
void *cudaGetParameterBuffer(size_t alignment, size_t bytes);
cudaError_t cudaLaunchDevice(void *kernel, void *arguments, dim3 grid, dim3 block,
                             unsigned shared_bytes, cudaStream_t stream);

#ifdef __cplusplus
}
#endif
