// expect: race
// Each of these calls does not wait on a GPU, so the host's read races with the kernel.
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
    void *p;
    cudaMalloc(&x, 4);
    cudaMemset(x, 0, 4);
    cudaMallocHost(&done, 4);
    cudaMalloc(&p, 4);
    work<<<1, 1>>>(x, done);
    cudaDeviceSynchronize();
    *done = 0;
    work<<<1, 1>>>(x, done);
    cudaStreamQuery(0);
    printf("after cudaStreamQuery: %d\n", *done);
    cudaDeviceSynchronize();
    *done = 0;
    work<<<1, 1>>>(x, done);
    cudaFree(0);
    printf("after cudaFree(0): %d\n", *done);
    cudaDeviceSynchronize();
    *done = 0;
    work<<<1, 1>>>(x, done);
    cudaMemcpy(&h, p, 0, cudaMemcpyDeviceToHost);
    printf("after an empty cudaMemcpy: %d\n", *done);
    cudaDeviceSynchronize();
}
