// Exercise 3 (Hunt, lesson 01): The butterfly that usually works
//
// Every thread should get the largest value in the block. In each round, threads swap values with a
// partner and keep the larger. It often gives the right answer, but it has a bug: find and fix it.
// The partner's rank differs in one bit: 1, then 2, then 4. This pattern is called a butterfly.
// The block has n threads, a power of two, and `scratch` has n slots of shared memory.
//
// Budget: keep to log2(n) rounds. That allows 2 log2(n) + 1 barriers and n (log2(n) + 1) reads of
// shared memory.

__device__ int butterfly_max(int *scratch, int value)
{
    const int rank = threadIdx.x;
    const int threads = blockDim.x;
    for (int distance = 1; distance < threads; distance *= 2) {
        scratch[rank] = value;
        __syncthreads(); // The partner has stored its value.
        value = max(value, scratch[rank ^ distance]);
        // SOLUTION
        __syncthreads(); // The partner has read our slot, so the next round may overwrite it.
        // END
    }
    return value;
}
