// expect: race
// advice: a fence waits for no other block
// A softmax over several blocks divides by the total after a fence, which waits for no other block.
#include <cmath>
#include <cstdio>
const int N = 512;
__global__ void exponentiate(const float *x, float *y, float *total)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float e = expf(x[i]), sum = e;
    for (int d = 16; d; d /= 2)
        sum += __shfl_down_sync(~0u, sum, d);
    if (threadIdx.x == 0)
        atomicAdd(total, sum); // FAULT
#ifdef FIXED
    y[i] = e;
#else
    __threadfence();
    __syncthreads();
    y[i] = e / *total; // FAULT
#endif
}
__global__ void divide(float *y, const float *total)
{
    y[blockIdx.x * blockDim.x + threadIdx.x] /= *total;
}
int main()
{
    float h[N], *x, *y, *total, sum = 0;
    for (int i = 0; i < N; i++)
        h[i] = i % 7 * 0.25f;
    cudaMalloc(&x, sizeof h), cudaMalloc(&y, sizeof h), cudaMalloc(&total, 4);
    cudaMemcpy(x, h, sizeof h, cudaMemcpyHostToDevice), cudaMemset(total, 0, 4);
    exponentiate<<<N / 32, 32>>>(x, y, total);
#ifdef FIXED
    divide<<<N / 32, 32>>>(y, total);
#endif
    cudaMemcpy(h, y, sizeof h, cudaMemcpyDeviceToHost);
    for (float p : h)
        sum += p;
    puts(fabsf(sum - 1) < 1e-3f ? "ok" : "wrong");
}
