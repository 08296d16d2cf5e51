// Exercise 25 (Fill, lesson 05): Mirror

__device__ int mirror(int *scratch, int value)
{
    // SOLUTION
    scratch[threadIdx.x] = value;
    __syncthreads();
    return scratch[blockDim.x - 1 - threadIdx.x];
    // STARTER
    // return value; // TODO
    // END
}
