/** @file
 *  Memory that both the host and kernels may touch. */
#include "expect.cuh"

__managed__ int total = 1;
__device__ __managed__ int factors[2];

__global__ void add_up(const int *values)
{
    atomicAdd(&total, values[threadIdx.x] * factors[1]);
}

__global__ void double_it(int &value)
{
    value *= 2;
}

int main()
{
    int *values;
    size_t free_before, free_after, all;
    cudaMemGetInfo(&free_before, &all);
    cudaMallocManaged(&values, 2 * sizeof *values);
    cudaMemGetInfo(&free_after, &all);
    EXPECT(free_after < free_before, true);
    values[0] = 2;
    values[1] = 3;
    factors[1] = 10;
    cudaMemAdvise(values, 2 * sizeof *values, cudaMemAdviseSetReadMostly, 0);
    cudaMemPrefetchAsync(values, 2 * sizeof *values, 0);
    add_up<<<1, 2>>>(values);
    double_it<<<1, 1>>>(values[1]);
    cudaDeviceSynchronize();
    EXPECT(values[1], 6);
    EXPECT(total, 51);
    return verdict();
}
