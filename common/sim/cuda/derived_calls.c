/** @file
 *  The runtime calls that are only other calls put together, or whose answer is fixed. */
#include "core/fatal.h"
#include "cuda/calls.h"

// Many of their parameters mean nothing to the simulator.
#pragma GCC diagnostic ignored "-Wunused-parameter"

/* ---- The one device ---- */

SIM_DEFINE_CALL(cudaGetDeviceCount(int *count), SIM_ANSWER(count, 1))
SIM_DEFINE_CALL(cudaGetDevice(int *device), SIM_ANSWER(device, 0))
SIM_DEFINE_CALL(cudaDriverGetVersion(int *version), SIM_ANSWER(version, CUDART_VERSION))
SIM_DEFINE_CALL(cudaRuntimeGetVersion(int *version), SIM_ANSWER(version, CUDART_VERSION))
SIM_DEFINE_CALL(cudaSetDevice(int device),
                device == 0 ? cudaSuccess : sim_fail(cudaErrorInvalidDevice))
SIM_DEFINE_CALL(cudaChooseDevice(int *device, const struct cudaDeviceProp *wanted),
                wanted ? SIM_ANSWER(device, 0) : sim_fail(cudaErrorInvalidValue))
SIM_DEFINE_CALL(cudaDeviceCanAccessPeer(int *can, int device, int peer),
                device == 0 && peer == 0 ? SIM_ANSWER(can, 0) : sim_fail(cudaErrorInvalidDevice))
SIM_DEFINE_CALL(cudaDeviceEnablePeerAccess(int peer, unsigned flags),
                sim_fail(peer ? cudaErrorInvalidDevice : cudaErrorPeerAccessUnsupported))
SIM_DEFINE_CALL(cudaDeviceDisablePeerAccess(int peer),
                sim_fail(peer ? cudaErrorInvalidDevice : cudaErrorPeerAccessNotEnabled))
SIM_DEFINE_CALL(cudaMemcpyPeerAsync(void *to, int to_device, const void *from, int from_device,
                                    size_t bytes, cudaStream_t stream),
                to_device || from_device
                    ? sim_fail(cudaErrorInvalidDevice)
                    : cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, stream))
SIM_DEFINE_CALL(cudaMemcpyPeer(void *to, int to_device, const void *from, int from_device,
                               size_t bytes),
                cudaMemcpyPeerAsync(to, to_device, from, from_device, bytes, 0))

/* ---- Settings that change a GPU's speed and no result ---- */

SIM_DEFINE_CALL(cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig banks), sim_device_status())
SIM_DEFINE_CALL(cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig *banks),
                SIM_ANSWER(banks, cudaSharedMemBankSizeFourByte))
SIM_DEFINE_CALL(cudaFuncSetSharedMemConfig(const void *kernel, enum cudaSharedMemConfig banks),
                cudaFuncSetCacheConfig(kernel, cudaFuncCachePreferNone))
SIM_DEFINE_CALL(cudaProfilerStart(void), sim_device_status())
SIM_DEFINE_CALL(cudaProfilerStop(void), sim_device_status())
SIM_DEFINE_CALL(cudaHostAlloc(void **pointer, size_t bytes, unsigned flags),
                flags < 2 * cudaHostAllocWriteCombined ? cudaMallocHost(pointer, bytes)
                                                       : sim_fail(cudaErrorInvalidValue))

/* ---- Streams and events ---- */

SIM_DEFINE_CALL(cudaStreamCreate(cudaStream_t *stream),
                cudaStreamCreateWithFlags(stream, cudaStreamDefault))
SIM_DEFINE_CALL(cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags),
                cudaStreamCreateWithPriority(stream, flags, 0))
SIM_DEFINE_CALL(cudaEventCreate(cudaEvent_t *event),
                cudaEventCreateWithFlags(event, cudaEventDefault))
SIM_DEFINE_CALL(cudaEventRecord(cudaEvent_t event, cudaStream_t stream),
                cudaEventRecordWithFlags(event, stream, cudaEventRecordDefault))

/* ---- Hints about managed memory. There is nowhere to move it, so they only check a range. ---- */

static cudaError_t check_managed(const void *pointer, size_t bytes)
{
    SIM_HOST_CALL;
    void *start;
    size_t size;
    if (simcc_locate(pointer, &start, &size) != SIMCC_MANAGED ||
        bytes > size - (size_t)((const char *)pointer - (const char *)start))
        return sim_fail(cudaErrorInvalidValue);
    return sim_device_status();
}

SIM_DEFINE_CALL(cudaMemPrefetchAsync(const void *pointer, size_t bytes,
                                     struct cudaMemLocation location, unsigned flags,
                                     cudaStream_t stream),
                check_managed(pointer, bytes))
SIM_DEFINE_CALL(cudaMemAdvise(const void *pointer, size_t bytes, enum cudaMemoryAdvise advice,
                              struct cudaMemLocation location),
                check_managed(pointer, bytes))
SIM_DEFINE_CALL(cudaStreamAttachMemAsync(cudaStream_t stream, void *pointer, size_t bytes,
                                         unsigned flags),
                check_managed(pointer, bytes))

/* ---- Memory in three dimensions ---- */

static char *row_at(struct cudaPitchedPtr pitched, struct cudaPos corner, size_t slice)
{
    return (char *)pitched.ptr + ((corner.z + slice) * pitched.ysize + corner.y) * pitched.pitch +
           corner.x;
}

cudaError_t cudaMalloc3D(struct cudaPitchedPtr *pitched, struct cudaExtent extent)
{
    if (!pitched)
        return sim_fail(cudaErrorInvalidValue);
    *pitched = make_cudaPitchedPtr(NULL, 0, extent.width, extent.height);
    return cudaMallocPitch(&pitched->ptr, &pitched->pitch, extent.width,
                           extent.height * extent.depth);
}

static bool has_rows_for(struct cudaPitchedPtr pitched, struct cudaPos corner,
                         struct cudaExtent extent)
{
    return corner.y + extent.height <= pitched.ysize;
}

static cudaError_t fill_box(struct cudaPitchedPtr pitched, int byte, struct cudaExtent extent,
                            cudaStream_t stream, bool is_async)
{
    cudaError_t status = cudaSuccess;
    for (size_t slice = 0; slice < extent.depth && status == cudaSuccess; slice++) {
        char *to = row_at(pitched, make_cudaPos(0, 0, 0), slice);
        status = is_async ? cudaMemset2DAsync(to, pitched.pitch, byte, extent.width, extent.height,
                                              stream)
                          : cudaMemset2D(to, pitched.pitch, byte, extent.width, extent.height);
    }
    return status;
}

static cudaError_t copy_box(const struct cudaMemcpy3DParms *copy, cudaStream_t stream,
                            bool is_async)
{
    if (!copy || copy->srcArray || copy->dstArray ||
        !has_rows_for(copy->dstPtr, copy->dstPos, copy->extent) ||
        !has_rows_for(copy->srcPtr, copy->srcPos, copy->extent))
        return sim_fail(cudaErrorInvalidValue);
    const struct cudaExtent extent = copy->extent;
    cudaError_t status = cudaSuccess;
    for (size_t slice = 0; slice < extent.depth && status == cudaSuccess; slice++) {
        char *to = row_at(copy->dstPtr, copy->dstPos, slice);
        const char *from = row_at(copy->srcPtr, copy->srcPos, slice);
        const size_t to_pitch = copy->dstPtr.pitch, from_pitch = copy->srcPtr.pitch;
        status = is_async ? cudaMemcpy2DAsync(to, to_pitch, from, from_pitch, extent.width,
                                              extent.height, copy->kind, stream)
                          : cudaMemcpy2D(to, to_pitch, from, from_pitch, extent.width,
                                         extent.height, copy->kind);
    }
    return status;
}

SIM_DEFINE_CALL(cudaMemset3D(struct cudaPitchedPtr pitched, int byte, struct cudaExtent extent),
                fill_box(pitched, byte, extent, NULL, false))
SIM_DEFINE_CALL(cudaMemset3DAsync(struct cudaPitchedPtr pitched, int byte, struct cudaExtent extent,
                                  cudaStream_t stream),
                fill_box(pitched, byte, extent, stream, true))
SIM_DEFINE_CALL(cudaMemcpy3D(const struct cudaMemcpy3DParms *copy), copy_box(copy, NULL, false))
SIM_DEFINE_CALL(cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *copy, cudaStream_t stream),
                copy_box(copy, stream, true))

/* ---- Launches from a kernel, which Thrust 1 and CUB 1 name but never make here ---- */

void *cudaGetParameterBuffer(size_t alignment, size_t bytes)
{
    return NULL;
}

SIM_DEFINE_CALL(cudaLaunchDevice(void *kernel, void *arguments, dim3 grid, dim3 block,
                                 unsigned shared_bytes, cudaStream_t stream),
                sim_fail(cudaErrorNotSupported))
