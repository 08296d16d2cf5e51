// Exercise 18 (Hunt, lesson 05): Both neighbours
//
// The block's threads stand in a ring. Thread i should return v[i + 1] - 2 v[i] + v[i - 1], which
// is a difference of differences. fetch() works when it is called once. Find out what goes wrong
// here, and fix it. `scratch` has one slot of shared memory for each thread.
//
// Budget: no shared memory but `scratch`, and no global memory.

// Returns the value of the thread that is `distance` places to the right.
__device__ int fetch(int *scratch, int value, int distance)
{
    scratch[threadIdx.x] = value;
    __syncthreads(); // Every value is stored before any is read.
    return scratch[(threadIdx.x + distance) % blockDim.x];
}

__device__ int second_difference(int *scratch, int value)
{
    const int step = fetch(scratch, value, 1) - value;
    // SOLUTION
    __syncthreads(); // The first call's reads are over before the second call's writes begin.
    // END
    return step - fetch(scratch, step, blockDim.x - 1);
}
