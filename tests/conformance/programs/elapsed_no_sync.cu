// expect: bad-call
// The timer is read with no cudaEventSynchronize.
#include <cstdio>
__global__ void work(float *x)
{
    for (int i = 0; i < 200000; i++)
        *x = *x * 0.5f + 1;
}
int main()
{
    float *x, ms = -1;
    cudaEvent_t a, b;
    cudaMalloc(&x, 4);
    cudaMemset(x, 0, 4);
    cudaEventCreate(&a);
    cudaEventCreate(&b);
    cudaEventRecord(a);
    work<<<1, 1>>>(x);
    cudaEventRecord(b);
    printf("%s", cudaGetErrorName(cudaEventElapsedTime(&ms, a, b)));
    printf(", time %s\n", ms < 0 ? "not set" : "set");
    cudaDeviceSynchronize();
}
