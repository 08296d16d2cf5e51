#include "sweep.cuh"
#include <cooperative_groups.h>
__global__ void k() {}
__global__ void k2() {}
__global__ void __launch_bounds__(128) bounded() {}
__global__ void st40(int *p)
{
    __shared__ int s[10240];
    s[threadIdx.x] = threadIdx.x;
    __syncthreads();
    p[threadIdx.x] = s[blockDim.x - 1 - threadIdx.x];
}
__device__ int helper()
{
    __shared__ int s[10240];
    s[threadIdx.x] = threadIdx.x;
    __syncthreads();
    return s[blockDim.x - 1 - threadIdx.x];
}
__global__ void in40(int *p)
{
    p[threadIdx.x] = helper();
}
__global__ void coop40(int *p)
{
    __shared__ int s[10240];
    s[threadIdx.x] = threadIdx.x;
    __syncthreads();
    if (blockIdx.x == 0)
        p[threadIdx.x] = s[blockDim.x - 1 - threadIdx.x];
}
__global__ void heap(int *p)
{
    void *q = malloc(16 << 20);
    p[0] = q != 0;
    free(q);
    q = malloc(0);
    p[1] = q != 0;
    free(q);
}
__global__ void heapkeep(int **p)
{
    *p = (int *)malloc(16);
    (*p)[0] = 7;
}
#define OCC(f, t, s)                                                                               \
    do {                                                                                           \
        int n = -1;                                                                                \
        cudaError_t e = cudaOccupancyMaxActiveBlocksPerMultiprocessor(&n, f, t, s);                \
        cudaGetLastError();                                                                        \
        printf("occupancy(%s, %d, %d) => %d %s\n", #f, t, s, n, cudaGetErrorName(e));              \
    } while (0)
#define POT(f, s, l)                                                                               \
    do {                                                                                           \
        int g = -1, b = -1;                                                                        \
        cudaError_t e = cudaOccupancyMaxPotentialBlockSize(&g, &b, f, s, l);                       \
        cudaGetLastError();                                                                        \
        printf("potential(%s, %d, %d) => %d per SM, %d threads %s\n", #f, s, l, g / sms, b,        \
               cudaGetErrorName(e));                                                               \
    } while (0)
int main()
{
    int *d, sms, h[2];
    cudaMalloc(&d, 4096);
    cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0);
    L(k<<<0, 1>>>());
    L(k<<<1, 0>>>());
    L(k<<<1, 1024>>>());
    L(k<<<1, 1025>>>());
    L(k<<<1, dim3(32, 33)>>>());
    L(k<<<1, dim3(1, 1, 64)>>>());
    L(k<<<1, dim3(1, 1, 65)>>>());
    L(k<<<dim3(1, 65535), 1>>>());
    L(k<<<dim3(1, 65536), 1>>>());
    L(k<<<dim3(1, 1, 65536), 1>>>());
    L(k<<<2147483648u, 1>>>());
    L(k<<<1, dim3(65536, 65536, 1)>>>());
    L(k<<<1, 1, 49152>>>());
    L(k<<<1, 1, 49153>>>());
    L(bounded<<<1, 128>>>());
    L(bounded<<<1, 129>>>());
    L(st40<<<1, 32, 8192>>>(d));
    L(st40<<<1, 32, 8193>>>(d));
    L(in40<<<1, 32, 8193>>>(d));
    OCC(k, 32, 0);
    OCC(k, 33, 0);
    OCC(k, 96, 0);
    OCC(k, 256, 0);
    OCC(k, 1024, 0);
    OCC(k, 1025, 0);
    OCC(k, 0, 0);
    OCC(k, 160, 0);
    OCC(k, 672, 0);
    OCC(k, 32, 8192);
    OCC(k, 64, 16384);
    OCC(k, 128, 32768);
    OCC(k, 128, 45000);
    OCC(k, 128, 49152);
    OCC(k, 128, 65536);
    OCC(k, 128, 300000);
    OCC(bounded, 128, 0);
    OCC(bounded, 256, 0);
    OCC(st40, 128, 0);
    OCC(in40, 128, 0);
    POT(k, 0, 0);
    POT(k, 0, 300);
    POT(bounded, 0, 0);
    POT(st40, 0, 0);
    POT(k, 65536, 0);
    cudaFuncAttributes a;
    E(cudaFuncGetAttributes(&a, st40));
    V(a.sharedSizeBytes);
    V(a.maxThreadsPerBlock);
    E(cudaFuncGetAttributes(&a, in40));
    V(a.sharedSizeBytes);
    E(cudaFuncGetAttributes(&a, bounded));
    V(a.maxThreadsPerBlock);
    const cudaFuncAttribute M = cudaFuncAttributeMaxDynamicSharedMemorySize;
    E(cudaFuncSetAttribute(k2, M, 232448));
    L(k2<<<1, 1, 232448>>>());
    E(cudaFuncSetAttribute(k2, M, 232449));
    E(cudaFuncSetAttribute(k2, M, -1));
    E(cudaFuncSetAttribute(k2, M, 1024));
    L(k2<<<1, 1, 2048>>>());
    E(cudaFuncSetAttribute(st40, M, 232448));
    E(cudaFuncSetAttribute(st40, M, 232448 - 40960));
    E(cudaFuncSetAttribute(k2, cudaFuncAttributePreferredSharedMemoryCarveout, 101));
    void *args[] = {&d};
    int n;
    E(cudaLaunchCooperativeKernel((void *)k, sms * 2, 1024, 0));
    E(cudaLaunchCooperativeKernel((void *)k, sms * 2 + 1, 1024, 0));
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&n, coop40, 32, 0);
    V(n);
    E(cudaLaunchCooperativeKernel((void *)coop40, sms * n, 32, args));
    E(cudaLaunchCooperativeKernel((void *)coop40, sms * n + 1, 32, args));
    E(cudaLaunchKernel((void *)k, 1, 2048, 0, 0, 0));
    E(cudaLaunchKernel((void *)0, 1, 1, 0, 0, 0));
    E(cudaDeviceSynchronize());
    L(heap<<<1, 1>>>(d));
    cudaMemcpy(h, d, 8, cudaMemcpyDeviceToHost);
    printf("device malloc(16 MiB) non-null => %d\ndevice malloc(0) non-null => %d\n", h[0], h[1]);
    int *q;
    L(heapkeep<<<1, 1>>>((int **)d));
    cudaMemcpy(&q, d, 8, cudaMemcpyDeviceToHost);
    E(cudaMemcpy(h, q, 4, cudaMemcpyDeviceToHost));
    E(cudaFree(q));
    cudaDeviceProp p;
    cudaGetDeviceProperties(&p, 0);
    V(p.major);
    V(p.minor);
    V(p.warpSize);
    V(p.totalConstMem);
    V(p.memPitch);
    V(p.textureAlignment);
    V(p.sharedMemPerBlock);
    V(p.sharedMemPerBlockOptin);
    V(p.sharedMemPerMultiprocessor);
    V(p.reservedSharedMemPerBlock);
    V(p.regsPerBlock);
    V(p.regsPerMultiprocessor);
    V(p.l2CacheSize);
    V(p.maxThreadsPerBlock);
    V(p.maxThreadsDim[0]);
    V(p.maxThreadsDim[1]);
    V(p.maxThreadsDim[2]);
    V(p.maxGridSize[0]);
    V(p.maxGridSize[1]);
    V(p.maxGridSize[2]);
    V(p.maxThreadsPerMultiProcessor);
    V(p.maxBlocksPerMultiProcessor);
    V(p.concurrentKernels);
    V(p.streamPrioritiesSupported);
    V(p.canMapHostMemory);
    V(p.unifiedAddressing);
    V(p.managedMemory);
    V(p.concurrentManagedAccess);
    V(p.cooperativeLaunch);
    V(p.memoryPoolsSupported);
    V(p.integrated);
    V(p.globalL1CacheSupported);
    V(p.computePreemptionSupported);
    int lo, hi;
    cudaDeviceGetStreamPriorityRange(&lo, &hi);
    V(lo);
    V(hi);
    cudaRuntimeGetVersion(&lo);
    V(lo);
}
