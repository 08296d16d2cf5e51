/** @file
 *  The calls of a file that is built with `--default-stream per-thread`. There, stream 0 is the
 *  calling thread's own. */
#include "core/grid.h"
#include "cuda/calls.h"
#include "simcc/kernel.h"

void simcc_configure_per_thread(dim3 grid, dim3 block, size_t shared_bytes, cudaStream_t stream)
{
    simcc_configure(grid, block, shared_bytes,
                    stream || sim_current ? stream : cudaStreamPerThread);
}

SIM_PER_THREAD(cudaMallocAsync, (void **pointer, size_t bytes, cudaStream_t stream),
               (pointer, bytes, stream))
SIM_PER_THREAD(cudaMallocFromPoolAsync,
               (void **pointer, size_t bytes, cudaMemPool_t pool, cudaStream_t stream),
               (pointer, bytes, pool, stream))
SIM_PER_THREAD(cudaFreeAsync, (void *pointer, cudaStream_t stream), (pointer, stream))
SIM_PER_THREAD(cudaMemcpy, (void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind),
               (to, from, bytes, kind))
SIM_PER_THREAD(cudaMemcpyAsync,
               (void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind,
                cudaStream_t stream),
               (to, from, bytes, kind, stream))
SIM_PER_THREAD(cudaMemcpy2D,
               (void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t row_bytes,
                size_t rows, enum cudaMemcpyKind kind),
               (to, to_pitch, from, from_pitch, row_bytes, rows, kind))
SIM_PER_THREAD(cudaMemcpy2DAsync,
               (void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t row_bytes,
                size_t rows, enum cudaMemcpyKind kind, cudaStream_t stream),
               (to, to_pitch, from, from_pitch, row_bytes, rows, kind, stream))
SIM_PER_THREAD(cudaMemcpyPeer,
               (void *to, int to_device, const void *from, int from_device, size_t bytes),
               (to, to_device, from, from_device, bytes))
SIM_PER_THREAD(cudaMemcpyPeerAsync,
               (void *to, int to_device, const void *from, int from_device, size_t bytes,
                cudaStream_t stream),
               (to, to_device, from, from_device, bytes, stream))
SIM_PER_THREAD(cudaMemset, (void *to, int byte, size_t bytes), (to, byte, bytes))
SIM_PER_THREAD(cudaMemsetAsync, (void *to, int byte, size_t bytes, cudaStream_t stream),
               (to, byte, bytes, stream))
SIM_PER_THREAD(cudaMemset2D, (void *to, size_t pitch, int byte, size_t row_bytes, size_t rows),
               (to, pitch, byte, row_bytes, rows))
SIM_PER_THREAD(cudaMemset2DAsync,
               (void *to, size_t pitch, int byte, size_t row_bytes, size_t rows,
                cudaStream_t stream),
               (to, pitch, byte, row_bytes, rows, stream))
SIM_PER_THREAD(cudaMemset3D, (struct cudaPitchedPtr pitched, int byte, struct cudaExtent extent),
               (pitched, byte, extent))
SIM_PER_THREAD(cudaMemset3DAsync,
               (struct cudaPitchedPtr pitched, int byte, struct cudaExtent extent,
                cudaStream_t stream),
               (pitched, byte, extent, stream))
SIM_PER_THREAD(cudaMemcpy3D, (const struct cudaMemcpy3DParms *copy), (copy))
SIM_PER_THREAD(cudaMemcpy3DAsync, (const struct cudaMemcpy3DParms *copy, cudaStream_t stream),
               (copy, stream))
SIM_PER_THREAD(cudaMemcpyToSymbol,
               (const void *symbol, const void *from, size_t bytes, size_t offset,
                enum cudaMemcpyKind kind),
               (symbol, from, bytes, offset, kind))
SIM_PER_THREAD(cudaMemcpyFromSymbol,
               (void *to, const void *symbol, size_t bytes, size_t offset,
                enum cudaMemcpyKind kind),
               (to, symbol, bytes, offset, kind))
SIM_PER_THREAD(cudaMemcpyToSymbolAsync,
               (const void *symbol, const void *from, size_t bytes, size_t offset,
                enum cudaMemcpyKind kind, cudaStream_t stream),
               (symbol, from, bytes, offset, kind, stream))
SIM_PER_THREAD(cudaMemcpyFromSymbolAsync,
               (void *to, const void *symbol, size_t bytes, size_t offset, enum cudaMemcpyKind kind,
                cudaStream_t stream),
               (to, symbol, bytes, offset, kind, stream))
SIM_PER_THREAD(cudaStreamSynchronize, (cudaStream_t stream), (stream))
SIM_PER_THREAD(cudaStreamQuery, (cudaStream_t stream), (stream))
SIM_PER_THREAD(cudaStreamWaitEvent, (cudaStream_t stream, cudaEvent_t event, unsigned flags),
               (stream, event, flags))
SIM_PER_THREAD(cudaStreamAddCallback,
               (cudaStream_t stream, cudaStreamCallback_t callback, void *data, unsigned flags),
               (stream, callback, data, flags))
SIM_PER_THREAD(cudaLaunchHostFunc, (cudaStream_t stream, cudaHostFn_t function, void *data),
               (stream, function, data))
SIM_PER_THREAD(cudaEventRecord, (cudaEvent_t event, cudaStream_t stream), (event, stream))
SIM_PER_THREAD(cudaEventRecordWithFlags, (cudaEvent_t event, cudaStream_t stream, unsigned flags),
               (event, stream, flags))
SIM_PER_THREAD(cudaLaunchKernel,
               (const void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared_bytes,
                cudaStream_t stream),
               (kernel, grid, block, arguments, shared_bytes, stream))
SIM_PER_THREAD(cudaLaunchCooperativeKernel,
               (const void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared_bytes,
                cudaStream_t stream),
               (kernel, grid, block, arguments, shared_bytes, stream))
