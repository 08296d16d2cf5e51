/** @file
 *  What the runtime calls return when they are misused, and each error's name and description. */
#include <initializer_list>
#include <stdio.h>
#include <stdlib.h>

#define TRY(...) report(#__VA_ARGS__, (__VA_ARGS__))
#define TRY_LAUNCH(...) report(#__VA_ARGS__, (__VA_ARGS__, cudaPeekAtLastError()))

static void report(const char *call, cudaError_t status)
{
    const bool noted = cudaGetLastError() == status;
    printf("%s: %s%s\n", call, cudaGetErrorName(status), noted ? "" : ", not noted");
}

__device__ int variable[4];
__constant__ int constant;
static int host_variable;

__global__ void empty() {}
__global__ void __launch_bounds__(128) bounded() {}

static void names()
{
    const int errors[] = {0,   1,   2,   3,   4,   9,   12,  13,  16,  17,  21,  34,  35,
                          46,  52,  98,  100, 101, 209, 215, 400, 600, 700, 701, 702, 710,
                          712, 713, 714, 715, 716, 717, 719, 720, 800, 801, 999, 1000};
    for (const int error : errors)
        printf("%d %s: %s\n", error, cudaGetErrorName((cudaError_t)error),
               cudaGetErrorString((cudaError_t)error));
}

static void device()
{
    cudaDeviceProp properties;
    int value;
    TRY(cudaSetDevice(99));
    TRY(cudaGetDeviceCount(NULL));
    TRY(cudaGetDeviceProperties(&properties, -1));
    TRY(cudaDeviceGetAttribute(&value, (cudaDeviceAttr)0, 0));
    TRY(cudaDeviceGetAttribute(&value, cudaDevAttrMaxBlockDimZ, 0));
    TRY(cudaGetDeviceProperties(&properties, 0));
    printf("%d %d %d %d %zu %zu\n", value, properties.warpSize, properties.maxThreadsPerBlock,
           properties.maxGridSize[1], properties.sharedMemPerBlock, properties.totalConstMem);
}

static void launches()
{
    TRY_LAUNCH(empty<<<1, 1024>>>());
    TRY_LAUNCH(empty<<<1, 1025>>>());
    TRY_LAUNCH(empty<<<1, dim3(32, 33)>>>());
    TRY_LAUNCH(empty<<<1, dim3(1, 1, 65)>>>());
    TRY_LAUNCH(empty<<<0, 1>>>());
    TRY_LAUNCH(empty<<<1, 0>>>());
    TRY_LAUNCH(empty<<<dim3(1, 65536), 1>>>());
    TRY_LAUNCH(empty<<<1, 1, 49152>>>());
    TRY_LAUNCH(empty<<<1, 1, 49153>>>());
    TRY(cudaFuncSetAttribute(empty, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20));
    TRY(cudaFuncSetAttribute(empty, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000));
    TRY_LAUNCH(empty<<<1, 1, 60000>>>());
    TRY_LAUNCH(empty<<<1, 1, 60001>>>());
    TRY_LAUNCH(bounded<<<1, 1, 60000>>>());
    TRY_LAUNCH(bounded<<<1, 129>>>());
    TRY(cudaLaunchKernel(empty, 1, 2000, NULL));
    TRY(cudaLaunchCooperativeKernel(empty, 100000, 1024, NULL));

    cudaFuncAttributes attributes;
    int blocks = -1, threads = -1;
    TRY(cudaFuncGetAttributes(&attributes, bounded));
    TRY(cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, bounded));
    TRY(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, empty, 0, 0));
    TRY(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, empty, 2048, 0));
    printf("%d %d %d\n", attributes.maxThreadsPerBlock, threads, blocks);
}

static void allocations()
{
    char *device = (char *)&device, *pinned, *mapped;
    char *host = (char *)calloc(4096, 1);
    size_t pitch;
    TRY(cudaMalloc(&device, 0));
    printf("%d\n", device == NULL);
    TRY(cudaMalloc(&device, (size_t)1 << 50));
    TRY(cudaMalloc((void **)NULL, 4));
    TRY(cudaMallocPitch(&device, &pitch, 100, 3));
    printf("%zu %zu\n", pitch, (size_t)device % 256);
    TRY(cudaMallocHost(&pinned, 64));
    for (const char *pointer : {host, device + 1, pinned}) {
        cudaPointerAttributes attributes;
        TRY(cudaPointerGetAttributes(&attributes, pointer));
        printf("%d %d %d %d\n", attributes.type, attributes.device,
               attributes.devicePointer == pointer, attributes.hostPointer == pointer);
    }
    TRY(cudaFree(NULL));
    TRY(cudaFree(host));
    TRY(cudaFree(pinned));
    TRY(cudaFree(device + 4));
    TRY(cudaFreeHost(device));
    TRY(cudaFreeHost(host));
    TRY(cudaFreeHost(pinned));
    TRY(cudaFree(device));
    TRY(cudaFree(device));
    TRY(cudaHostGetDevicePointer(&mapped, host, 0));
    TRY(cudaHostUnregister(host));
    TRY(cudaHostRegister(host, 4096, cudaHostRegisterMapped));
    TRY(cudaHostRegister(host, 4096, cudaHostRegisterMapped));
    TRY(cudaHostGetDevicePointer(&mapped, host, 0));
    TRY(cudaHostUnregister(host));
    free(host);
}

static void copies()
{
    static char host[2048];
    char *device;
    size_t bytes;
    TRY(cudaMalloc(&device, 1024));
    TRY(cudaMemset(device, 1, 1024));
    TRY(cudaMemset(device, 1, 1025));
    TRY(cudaMemset(host, 1, 4));
    TRY(cudaMemset(NULL, 1, 0));
    TRY(cudaMemcpy(NULL, NULL, 0, cudaMemcpyHostToDevice));
    TRY(cudaMemcpy(NULL, host, 4, cudaMemcpyHostToDevice));
    TRY(cudaMemcpy(device, host, 1025, cudaMemcpyHostToDevice));
    TRY(cudaMemcpy(host, device + 1000, 25, cudaMemcpyDeviceToHost));
    TRY(cudaMemcpy(device, host, 4, (cudaMemcpyKind)7));
    TRY(cudaMemcpy(device, host, 4, cudaMemcpyDeviceToHost));
    TRY(cudaMemcpy(host, device, 4, cudaMemcpyHostToDevice));
    TRY(cudaMemcpy(host, device, 4, cudaMemcpyDeviceToDevice));
    TRY(cudaMemcpy(host, host + 8, 4, cudaMemcpyHostToDevice));
    TRY(cudaMemcpy(host, device, 4, cudaMemcpyDefault));
    TRY(cudaMemcpy2D(device, 8, host, 16, 9, 2, cudaMemcpyHostToDevice));
    TRY(cudaMemset2D(device, 8, 0, 9, 2));
    TRY(cudaMemcpyToSymbol(variable, host, 12, 4));
    TRY(cudaMemcpyToSymbol(variable, host, 13, 4));
    TRY(cudaMemcpyToSymbol(constant, host, 4, 0, cudaMemcpyDeviceToHost));
    TRY(cudaMemcpyToSymbol(host_variable, host, 4));
    TRY(cudaMemcpyToSymbol(&constant, host, 4));
    TRY(cudaMemcpyFromSymbol(host, variable, 17));
    TRY(cudaGetSymbolSize(&bytes, variable));
    printf("%zu\n", bytes);
    TRY(cudaFree(device));
}

static void events()
{
    cudaEvent_t timed, untimed;
    cudaStream_t stream;
    float time;
    TRY(cudaStreamCreateWithFlags(&stream, 8));
    TRY(cudaStreamCreate(&stream));
    TRY(cudaEventCreate(&timed));
    TRY(cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming));
    TRY(cudaEventQuery(timed));
    TRY(cudaEventElapsedTime(&time, timed, timed));
    TRY(cudaEventRecord(timed, stream));
    TRY(cudaEventRecord(untimed, stream));
    TRY(cudaEventRecord(NULL));
    TRY(cudaStreamSynchronize(stream));
    TRY(cudaEventElapsedTime(&time, timed, untimed));
    TRY(cudaEventElapsedTime(NULL, timed, timed));
    TRY(cudaEventElapsedTime(&time, timed, timed));
    TRY(cudaEventDestroy(timed));
    TRY(cudaEventDestroy(untimed));
    TRY(cudaStreamDestroy(NULL));
    TRY(cudaStreamDestroy(stream));
}

int main()
{
    names();
    device();
    launches();
    allocations();
    copies();
    events();
    TRY(cudaDeviceReset());
    return 0;
}
