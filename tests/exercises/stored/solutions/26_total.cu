// Exercise 26 (Hunt, lesson 07): A total
__device__ int sum;

__global__ void add(const int *values)
{
    atomicAdd(&sum, values[threadIdx.x]);
}

int total(const int *values, int count)
{
    int result = 0;
    // SOLUTION
    add<<<1, count>>>(values);
    // END
    cudaMemcpyFromSymbol(&result, sum, sizeof result);
    return result;
}
