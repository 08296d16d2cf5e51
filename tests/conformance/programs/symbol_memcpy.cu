// expect: host-pointer
// cudaMemcpy and cudaMemset, given a __device__ or __constant__ variable in place of its address.
#include <cstdio>
__device__ int total;
__constant__ int mask[4];
__global__ void k(int *out)
{
    *out = total + mask[1];
}
int main()
{
    int h[4] = {1, 2, 3, 4}, *out, r;
    cudaMalloc(&out, 4);
    printf("%s\n", cudaGetErrorName(cudaMemcpy(mask, h, sizeof h, cudaMemcpyHostToDevice)));
    printf("%s\n", cudaGetErrorName(cudaMemset(&total, 1, 1)));
    k<<<1, 1>>>(out);
    printf("%s\n", cudaGetErrorName(cudaMemcpy(&r, &total, 4, cudaMemcpyDeviceToHost)));
    cudaMemcpy(&r, out, 4, cudaMemcpyDeviceToHost);
    printf("%d\n", r);
}
