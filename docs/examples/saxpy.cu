// Times y = a * x + y on 2^24 floats, with more and more threads.
#include <stdio.h>

constexpr int N = 1 << 24;

//! [kernel]
__global__ void saxpy(float a, const float *x, float *y, int count)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
        y[i] = a * x[i] + y[i];
}
//! [kernel]

//! [timing]
static float microseconds_for(int blocks, const float *x, float *y)
{
    cudaEvent_t start, stop;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    saxpy<<<blocks, 256>>>(2, x, y, N); // The first launch also loads the kernel.
    cudaEventRecord(start);
    saxpy<<<blocks, 256>>>(2, x, y, N);
    cudaEventRecord(stop);
    cudaEventSynchronize(stop);
    float milliseconds;
    cudaEventElapsedTime(&milliseconds, start, stop);
    cudaEventDestroy(start);
    cudaEventDestroy(stop);
    return 1000 * milliseconds;
}
//! [timing]

int main()
{
    float *x, *y;
    cudaMalloc(&x, N * sizeof *x);
    cudaMalloc(&y, N * sizeof *y);
    cudaMemset(x, 0, N * sizeof *x);
    cudaMemset(y, 0, N * sizeof *y);
    printf("blocks  microseconds   GB/s\n");
    for (int blocks = 33; blocks <= 2112; blocks *= 4) {
        const float time = microseconds_for(blocks, x, y);
        printf("%6d %13.0f %6.0f\n", blocks, time, 3.0 * N * sizeof(float) / time / 1000);
    }
    cudaFree(x);
    cudaFree(y);
}
