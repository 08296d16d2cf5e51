// Exercise 10 (Trim, lesson 02): In order, with one barrier
//
// A block of 256 threads combines its values from the LAST thread to the first, and thread 0
// returns v[255] * v[254] * ... * v[0], where a * b is combine(a, b). Make it cheaper.
//
// Budget: 1 block barrier, 32 writes to shared memory, and no global memory.

// The grader defines this. It is associative, but combine(a, b) is not combine(b, a).
__device__ int combine(int left, int right);

__device__ int reduce_backwards(int value)
{
    // SOLUTION
    __shared__ int warp_results[8];
    // Small distances come first, so that each round joins two runs that lie side by side.
    for (int distance = 1; distance < 32; distance *= 2)
        value = combine(__shfl_down_sync(0xffffffff, value, distance), value);
    if (threadIdx.x % 32 == 0)
        warp_results[threadIdx.x / 32] = value;
    __syncthreads(); // Every warp has stored its result.

    if (threadIdx.x == 0)
        for (int warp = 1; warp < 8; ++warp)
            value = combine(warp_results[warp], value);
    return value;
    // STARTER
    // __shared__ int scratch[256];
    // const int rank = threadIdx.x;
    // scratch[rank] = value;
    // for (int stride = 1; stride < 256; stride *= 2) {
    //     __syncthreads();
    //     if (rank % (2 * stride) == 0)
    //         scratch[rank] = combine(scratch[rank + stride], scratch[rank]);
    // }
    // return scratch[rank];
    // END
}
