/** @file
 *  The C++ forms of the runtime calls, which take any pointer, variable or kernel uncast. */
#pragma once
#include "../cuda_runtime_api.h"

/* ---- For the simulator's checks ---- */

/** simcc passes on the result of each @p call that the program drops. Returns @p status. */
extern "C" cudaError_t simcc_ignore(cudaError_t status, const char *call);
/** The program may have a function of its own by the same name, with any result or none. */
template <class T>
SIMCC_INLINE T simcc_ignore(T &&result, const char *)
{
    return static_cast<T &&>(result);
}
struct simcc_dropped {
    const char *call;
};
SIMCC_INLINE void operator,(cudaError_t status, simcc_dropped dropped)
{
    simcc_ignore(status, dropped.call);
}
/** Reports a value that is not 0, and returns what cudaMemset makes of it. */
extern "C" int simcc_fill_byte(double value);

/** For a floating-point value. In any other type, half of 1 is 0, and no array is that short. */
template <class T, class = char[T(1) / 2 != 0]>
cudaError_t cudaMemset(void *to, T value, size_t bytes)
{
    return cudaMemset(to, simcc_fill_byte(value), bytes);
}

/** Defines the form of a call that takes any type T, as another call. */
#define SIMCC_FOR_ANY(heading, call)                                                               \
    template <class T>                                                                             \
    cudaError_t heading                                                                            \
    {                                                                                              \
        return call;                                                                               \
    }

/* ---- Allocation ---- */

SIMCC_FOR_ANY(cudaMalloc(T **pointer, size_t bytes), cudaMalloc((void **)pointer, bytes))
SIMCC_FOR_ANY(cudaMallocAsync(T **pointer, size_t bytes, cudaStream_t stream),
              cudaMallocAsync((void **)pointer, bytes, stream))
SIMCC_FOR_ANY(cudaMallocAsync(T **pointer, size_t bytes, cudaMemPool_t pool, cudaStream_t stream),
              cudaMallocFromPoolAsync((void **)pointer, bytes, pool, stream))
SIMCC_FOR_ANY(cudaMallocFromPoolAsync(T **pointer, size_t bytes, cudaMemPool_t pool,
                                      cudaStream_t stream),
              cudaMallocFromPoolAsync((void **)pointer, bytes, pool, stream))
SIMCC_FOR_ANY(cudaMallocPitch(T **pointer, size_t *pitch, size_t row_bytes, size_t rows),
              cudaMallocPitch((void **)pointer, pitch, row_bytes, rows))
SIMCC_FOR_ANY(cudaMallocManaged(T **pointer, size_t bytes, unsigned flags = cudaMemAttachGlobal),
              cudaMallocManaged((void **)pointer, bytes, flags))
SIMCC_FOR_ANY(cudaHostAlloc(T **pointer, size_t bytes, unsigned flags),
              cudaHostAlloc((void **)pointer, bytes, flags))
SIMCC_FOR_ANY(cudaMallocHost(T **pointer, size_t bytes, unsigned flags = 0),
              cudaHostAlloc((void **)pointer, bytes, flags))
SIMCC_FOR_ANY(cudaHostGetDevicePointer(T **device_pointer, void *host_pointer, unsigned flags),
              cudaHostGetDevicePointer((void **)device_pointer, host_pointer, flags))

SIMCC_REMOVED("a cudaMemLocation in place of the device's number, and then 0 for the flags")
inline cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes, int device,
                                        cudaStream_t stream = 0)
{
    return cudaMemPrefetchAsync(pointer, bytes, {cudaMemLocationTypeDevice, device}, 0, stream);
}

SIMCC_REMOVED("a cudaMemLocation in place of the device's number")
inline cudaError_t cudaMemAdvise(const void *pointer, size_t bytes, cudaMemoryAdvise advice,
                                 int device)
{
    return cudaMemAdvise(pointer, bytes, advice, {cudaMemLocationTypeDevice, device});
}

inline cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned flags)
{
    return cudaEventCreateWithFlags(event, flags);
}

/* ---- Device variables ---- */

SIMCC_FOR_ANY(cudaGetSymbolAddress(void **pointer, const T &symbol),
              cudaGetSymbolAddress(pointer, (const void *)&symbol))
SIMCC_FOR_ANY(cudaGetSymbolSize(size_t *bytes, const T &symbol),
              cudaGetSymbolSize(bytes, (const void *)&symbol))
SIMCC_FOR_ANY(cudaMemcpyToSymbol(const T &symbol, const void *from, size_t bytes, size_t offset = 0,
                                 cudaMemcpyKind kind = cudaMemcpyHostToDevice),
              cudaMemcpyToSymbol((const void *)&symbol, from, bytes, offset, kind))
SIMCC_FOR_ANY(cudaMemcpyFromSymbol(void *to, const T &symbol, size_t bytes, size_t offset = 0,
                                   cudaMemcpyKind kind = cudaMemcpyDeviceToHost),
              cudaMemcpyFromSymbol(to, (const void *)&symbol, bytes, offset, kind))
SIMCC_FOR_ANY(cudaMemcpyToSymbolAsync(const T &symbol, const void *from, size_t bytes,
                                      size_t offset = 0,
                                      cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                      cudaStream_t stream = 0),
              cudaMemcpyToSymbolAsync((const void *)&symbol, from, bytes, offset, kind, stream))
SIMCC_FOR_ANY(cudaMemcpyFromSymbolAsync(void *to, const T &symbol, size_t bytes, size_t offset = 0,
                                        cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                        cudaStream_t stream = 0),
              cudaMemcpyFromSymbolAsync(to, (const void *)&symbol, bytes, offset, kind, stream))

/* ---- Kernels ---- */

SIMCC_FOR_ANY(cudaLaunchKernel(T *kernel, dim3 grid, dim3 block, void **arguments,
                               size_t shared_bytes = 0, cudaStream_t stream = 0),
              cudaLaunchKernel((const void *)kernel, grid, block, arguments, shared_bytes, stream))
SIMCC_FOR_ANY(cudaLaunchCooperativeKernel(T *kernel, dim3 grid, dim3 block, void **arguments,
                                          size_t shared_bytes = 0, cudaStream_t stream = 0),
              cudaLaunchCooperativeKernel((const void *)kernel, grid, block, arguments,
                                          shared_bytes, stream))
SIMCC_FOR_ANY(cudaFuncSetAttribute(T *kernel, cudaFuncAttribute attribute, int value),
              cudaFuncSetAttribute((const void *)kernel, attribute, value))

template <class T>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, T *kernel)
{
    const cudaError_t status = cudaFuncGetAttributes(attributes, (const void *)kernel);
#ifdef SIMCC_ARCHITECTURE
    // CUB's host code learns from this which tile sizes its kernels were compiled with.
    if (attributes)
        attributes->ptxVersion = SIMCC_ARCHITECTURE / 10;
#endif
    return status;
}

SIMCC_FOR_ANY(cudaFuncSetCacheConfig(T *kernel, cudaFuncCache preference),
              cudaFuncSetCacheConfig((const void *)kernel, preference))
SIMCC_FOR_ANY(cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, T *kernel, int threads,
                                                            size_t shared_bytes),
              cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void *)kernel, threads,
                                                            shared_bytes))
SIMCC_FOR_ANY(cudaOccupancyMaxPotentialBlockSize(int *blocks, int *threads, T *kernel,
                                                 size_t shared_bytes = 0, int thread_limit = 0),
              cudaOccupancyMaxPotentialBlockSize(blocks, threads, (const void *)kernel,
                                                 shared_bytes, thread_limit))
SIMCC_FOR_ANY(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
                  int *blocks, T *kernel, int threads, size_t shared_bytes, unsigned flags),
              cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, (const void *)kernel,
                                                                     threads, shared_bytes, flags))
SIMCC_FOR_ANY(cudaOccupancyAvailableDynamicSMemPerBlock(size_t *bytes, T *kernel, int blocks,
                                                        int threads),
              cudaOccupancyAvailableDynamicSMemPerBlock(bytes, (const void *)kernel, blocks,
                                                        threads))
#undef SIMCC_FOR_ANY

template <class Function, class T>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int *blocks, int *threads, T *kernel,
                                                           Function shared_bytes,
                                                           int thread_limit = 0)
{
    const auto ask = [](int size, void *function) -> size_t {
        return (*(Function *)function)(size);
    };
    return simcc_best_block_size(blocks, threads, (const void *)kernel, thread_limit, ask,
                                 &shared_bytes);
}
