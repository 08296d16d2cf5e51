// Exercise 13 (Hunt, lesson 04): A scan in place
//
// Thread i should return the sum of the values of threads 0 to i. There is a barrier in every
// round, and still the sums can come out too large. Fix it. The block has any size from 1 to 1024,
// and `scratch` has one slot of shared memory for each thread.

__device__ int scan_in_place(int *scratch, int value)
{
    const int rank = threadIdx.x;
    const int threads = blockDim.x;
    scratch[rank] = value;
    for (int distance = 1; distance < threads; distance *= 2) {
        __syncthreads(); // The last round's sums are stored.
        // SOLUTION
        const int left = rank >= distance ? scratch[rank - distance] : 0;
        __syncthreads(); // Everyone has read before anyone writes.
        scratch[rank] += left;
        // STARTER
        // if (rank >= distance)
        //     scratch[rank] += scratch[rank - distance];
        // END
    }
    return scratch[rank];
}
