// Kernels that launch kernels.
// Build with -rdc=true
#include "data.cuh"

__global__ void append(int *log, int digit)
{
    *log = *log * 10 + digit;
}

template <class T>
__global__ void scale(T *values, T factor)
{
    values[threadIdx.x] *= factor;
}

__global__ void one_for_each(int *values)
{
    int *row = values + 8 * (blockIdx.x * blockDim.x + threadIdx.x);
    row[0] = 100;
    scale<<<1, 1 + threadIdx.x % 8>>>(row, __shfl_xor_sync(~0U, (int)threadIdx.x, 1));
}

__global__ void halve(int *values, int count)
{
    values[threadIdx.x] += values[threadIdx.x + count];
    __syncthreads();
    if (threadIdx.x == 0 && count > 1)
        halve<<<1, count / 2>>>(values, count / 2);
}

__global__ void nested(int *log)
{
    append<<<1, 1, 0, cudaStreamTailLaunch>>>(log, 3);
    append<<<1, 1>>>(log, 2);
}

__global__ void in_order(int *log)
{
    *log = 0;
    append<<<1, 1, 0, cudaStreamTailLaunch>>>(log, 7);
    append<<<1, 1>>>(log, 1);
    nested<<<1, 1>>>(log);
    cudaStream_t stream;
    cudaEvent_t event;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
    cudaEventRecord(event, 0);
    cudaStreamWaitEvent(stream, event, 0);
    append<<<1, 1, 0, stream>>>(log, 4);
    cudaMemcpyAsync(log + 1, log, sizeof(int), cudaMemcpyDeviceToDevice, stream);
    cudaMemsetAsync(log + 2, 0, sizeof(int), stream);
    cudaEventDestroy(event);
    cudaStreamDestroy(stream);
    append<<<1, 1, 0, cudaStreamTailLaunch>>>(log, 8);
    scale<<<1, 1, 0, cudaStreamFireAndForget>>>(log + 3, 0);
}

__global__ void greet(int depth)
{
    printf("depth %d of %d blocks\n", depth, gridDim.x);
    if (depth < 3)
        greet<<<1, 1>>>(depth + 1);
}

__global__ void deep(int *depth)
{
    if (++*depth < 100)
        deep<<<1, 1>>>(depth);
}

__global__ void refused(int *log)
{
    append<<<1, 2048>>>(log, 1);
    V(cudaPeekAtLastError());
    printf("%s\n", cudaGetErrorString(cudaGetLastError()));
    V(cudaGetLastError());
    append<<<0, 1>>>(log, 1);
    V(cudaGetLastError());
}

int main()
{
    int *values = numbers<int>(1);
    L(one_for_each<<<2, 64>>>(values));
    X(digest_on_device(values));
    L(halve<<<1, 512>>>(values, 512));
    V(to_host(values)[0]);
    in_order<<<1, 1>>>(values);
    append<<<1, 1>>>(values, 9);
    for (int value : to_host(values, 4))
        V(value);
    L(greet<<<1, 1>>>(0));
    L(deep<<<1, 1>>>(values + 3));
    V(to_host(values)[3]);
    L(refused<<<1, 1>>>(values));
}
