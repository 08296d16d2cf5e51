// Exercise 6 (Trim, lesson 02): A sum without memory
//
// All 32 lanes of a warp call this, and EVERY lane gets the sum of their values. Keep that true
// while moving the work into registers.
//
// Budget: no shared or global memory, no votes or __reduce_*_sync, and 5 shuffles.

__device__ int warp_sum(int value)
{
    // SOLUTION
    // Partners swap sums, so after each round both hold the sum of a group twice as large.
    for (int distance = 1; distance < 32; distance *= 2)
        value += __shfl_xor_sync(0xffffffff, value, distance);
    return value;
    // STARTER
    // __shared__ int scratch[32];
    // const int lane = threadIdx.x;
    // scratch[lane] = value;
    // __syncwarp();
    // for (int stride = 16; stride > 0; stride /= 2) {
    //     if (lane < stride)
    //         scratch[lane] += scratch[lane + stride];
    //     __syncwarp();
    // }
    // return scratch[0];
    // END
}
