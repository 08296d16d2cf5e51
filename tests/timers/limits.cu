// Each kernel is held up by another limit. A mark names the line that should cost most.
#include <stdio.h>

constexpr int N = 1 << 24, THREADS = 256, BLOCKS = 2112, LAPS = 256;

__global__ void copy(float *to, const float *from)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    reinterpret_cast<float4 *>(to)[i] = reinterpret_cast<const float4 *>(from)[i]; // copy
}

__global__ void strided(float *to, const float *from)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const float value = from[16 * i]; // strided
    to[i] = value;
}

template <int Stride>
__global__ void banks(float *to)
{
    __shared__ float words[32 * 33 + LAPS];
    for (int i = threadIdx.x; i < 32 * 33 + LAPS; i += THREADS)
        words[i] = 1;
    __syncthreads();
    float sum = 0;
    for (int lap = 0; lap < LAPS; lap++)
        sum += words[threadIdx.x % 32 * Stride + lap]; // banks
    to[blockIdx.x * THREADS + threadIdx.x] = sum;
}

template <typename T>
__global__ void polynomial(float *to)
{
    T x = threadIdx.x;
    for (int lap = 0; lap < LAPS; lap++)
        x = x * T(0.75) + T(3); // polynomial
    to[blockIdx.x * THREADS + threadIdx.x] = x;
}

__global__ void divide(float *to, unsigned divisor)
{
    unsigned x = threadIdx.x;
    for (int lap = 0; lap < LAPS / 4; lap++)
        x = 4000000000U / (x % divisor + 1); // divide
    to[blockIdx.x * THREADS + threadIdx.x] = x;
}

__global__ void one_address(float *to)
{
    atomicAdd(to, static_cast<float>(threadIdx.x)); // one_address
}

__global__ void one_warp(float *to, const float *from)
{
    float sum = 0;
    for (int i = threadIdx.x; i < N / 256; i += 32)
        sum += from[i]; // one_warp
    to[threadIdx.x] = sum;
}

__global__ void tiny_blocks(float *to)
{
    to[blockIdx.x * 32 + threadIdx.x] = 1;
}

__global__ void empty() {}

int main()
{
    float *a, *b;
    cudaMalloc(&a, N * sizeof *a);
    cudaMalloc(&b, N * sizeof *b);
    cudaMemset(a, 0, N * sizeof *a);
    cudaMemset(b, 0, N * sizeof *b);
    copy<<<N / 4 / THREADS, THREADS>>>(b, a);
    strided<<<N / 16 / THREADS, THREADS>>>(b, a);
    banks<32><<<BLOCKS, THREADS>>>(b);
    banks<33><<<BLOCKS, THREADS>>>(b);
    polynomial<float><<<BLOCKS, THREADS>>>(b);
    polynomial<double><<<BLOCKS, THREADS>>>(b);
    divide<<<BLOCKS, THREADS>>>(b, 1000003);
    one_address<<<BLOCKS, THREADS>>>(b);
    one_warp<<<1, 32>>>(b, a);
    tiny_blocks<<<N / 256, 32>>>(b);
    for (int lap = 0; lap < 3; lap++)
        empty<<<1, 1>>>();
    puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
