// expect: race
// The default stream then does not wait for stream s. Build with --default-stream per-thread
#include <cstdio>
__global__ void work(float *x, int *done)
{
    for (int i = 0; i < 200000; i++)
        *x = *x * 0.5f + 1;
    *done = 1;
}
int main()
{
    float *x;
    int *done, h;
    cudaStream_t s;
    cudaMalloc(&x, 4);
    cudaMalloc(&done, 4);
    cudaMemset(x, 0, 4);
    cudaMemset(done, 0, 4);
    cudaStreamCreate(&s);
    cudaDeviceSynchronize();
    work<<<1, 1, 0, s>>>(x, done);
    cudaMemcpy(&h, done, 4, cudaMemcpyDeviceToHost);
    printf("%d\n", h);
    cudaDeviceSynchronize();
}
