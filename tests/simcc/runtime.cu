/** @file
 *  The runtime calls, used as programs use them. tests/conformance has what they refuse. */
#include "expect.cuh"

#include <cuda.h>
#include <cuda_profiler_api.h>
#include <cuda_runtime_api.h>
#include <device_launch_parameters.h>

#if !defined(__DRIVER_TYPES_H__) || !defined(__CUDA_RUNTIME_H__) || CUDART_VERSION < 12000
#error "helper headers look for these macros"
#endif

#define OK(call) EXPECT(call, cudaSuccess)

__device__ int symbol[2];

__global__ void increment(int *values, size_t stride)
{
    values[threadIdx.x * stride]++;
}

__global__ void report_architecture(int *out)
{
#ifdef __CUDA_ARCH__
    *out = __CUDA_ARCH__;
#endif
}

__global__ void with_static_shared(int *out)
{
    __shared__ int large[10000];
    large[threadIdx.x] = 1;
    __syncthreads();
    *out = large[0];
}

static void CUDART_CB count_call(void *count)
{
    ++*(int *)count;
}

static void host_memory()
{
    alignas(4096) static int registered[1024] = {5};
    int *pinned, *mapped;
    OK(cudaHostAlloc(&pinned, sizeof *pinned, cudaHostAllocMapped));
    *pinned = 1;
    OK(cudaHostGetDevicePointer(&mapped, pinned, 0));
    increment<<<1, 1>>>(mapped, 1);
    OK(cudaHostRegister(registered, sizeof registered, cudaHostRegisterMapped));
    OK(cudaHostGetDevicePointer(&mapped, registered, 0));
    increment<<<1, 1>>>(mapped, 1);
    OK(cudaDeviceSynchronize());
    EXPECT(*pinned + 10 * registered[0], 62);
    OK(cudaHostUnregister(registered));
    OK(cudaFreeHost(pinned));
}

static void pitched_memory()
{
    int rows[3][2] = {{1, 2}, {3, 4}, {5, 6}}, *device;
    size_t pitch;
    OK(cudaMallocPitch(&device, &pitch, sizeof rows[0], 3));
    OK(cudaMemcpy2D(device, pitch, rows, sizeof rows[0], sizeof rows[0], 3,
                    cudaMemcpyHostToDevice));
    OK(cudaMemset2D(device, pitch, 0, sizeof(int), 2));
    increment<<<1, 3>>>(device, pitch / sizeof(int));
    OK(cudaMemcpy2D(rows, sizeof rows[0], device, pitch, sizeof rows[0], 3,
                    cudaMemcpyDeviceToHost));
    EXPECT(100 * rows[1][0] + 10 * rows[1][1] + rows[2][0], 146);
    OK(cudaFree(device));
}

static void streams()
{
    cudaStream_t stream;
    cudaEvent_t start, end;
    int *device, value = 0, calls = 0;
    float milliseconds = -1;
    OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    OK(cudaEventCreate(&start));
    OK(cudaEventCreate(&end));
    OK(cudaEventRecord(start, stream));
    OK(cudaMallocAsync(&device, sizeof *device, stream));
    OK(cudaMemsetAsync(device, 0, sizeof *device, stream));
    increment<<<1, 1, 0, stream>>>(device, 1);
    OK(cudaMemcpyAsync(&value, device, sizeof value, cudaMemcpyDeviceToHost, stream));
    OK(cudaFreeAsync(device, stream));
    OK(cudaLaunchHostFunc(stream, count_call, &calls));
    OK(cudaEventRecord(end, stream));
    OK(cudaStreamWaitEvent(0, end));
    OK(cudaEventSynchronize(end));
    OK(cudaEventElapsedTime(&milliseconds, start, end));
    EXPECT(value + calls + (milliseconds > 0), 3);
    OK(cudaStreamDestroy(stream));
}

static void symbols_and_properties()
{
    int *address, value = 4;
    OK(cudaMemcpyToSymbol(symbol, &value, sizeof value, sizeof(int)));
    OK(cudaGetSymbolAddress((void **)&address, symbol));
    increment<<<1, 2>>>(address, 1);
    OK(cudaMemcpyFromSymbol(&value, symbol, sizeof value, sizeof(int)));
    EXPECT(value, 5);

    cudaDeviceProp card;
    OK(cudaGetDeviceProperties(&card, 0));
    report_architecture<<<1, 1>>>(address);
    EXPECT(fetch(address), 100 * card.major + 10 * card.minor);

    int blocks, threads;
    OK(cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, increment));
    EXPECT(blocks * threads, card.multiProcessorCount * card.maxThreadsPerMultiProcessor);
    cudaFuncAttributes attributes;
    OK(cudaFuncGetAttributes(&attributes, with_static_shared));
    EXPECT(attributes.sharedSizeBytes, 40000);
    OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, with_static_shared, 32, 0));
    EXPECT(blocks > 0 && blocks * attributes.sharedSizeBytes <= card.sharedMemPerMultiprocessor,
           true);
}

int main()
{
    OK(cudaSetDeviceFlags(cudaDeviceMapHost));
    OK(cudaProfilerStart());
    host_memory();
    pitched_memory();
    streams();
    symbols_and_properties();
    OK(cudaProfilerStop());
    return verdict();
}
