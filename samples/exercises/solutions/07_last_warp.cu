// Exercise 7 (Hunt, lesson 02): A trick from an old textbook
//
// Thread 0 should return the sum of the block's values. Once 64 sums are left, one warp finishes
// alone, to save barriers. That was common advice in 2007. Make it right for today's GPUs.
// The block has n threads, a power of two from 64 to 1024, and `scratch` has n shared slots.
//
// Budget: no more block barriers than it has now, which is log2(n) - 5.

__device__ int block_sum(int *scratch, int value)
{
    const int rank = threadIdx.x;
    scratch[rank] = value;
    __syncthreads();
    for (int stride = blockDim.x / 2; stride > 32; stride /= 2) {
        if (rank < stride)
            scratch[rank] += scratch[rank + stride];
        __syncthreads();
    }
    if (rank >= 32)
        return 0;

    // SOLUTION
    // A shuffle makes the lanes meet, which volatile never did.
    int sum = scratch[rank] + scratch[rank + 32];
    for (int stride = 16; stride > 0; stride /= 2)
        sum += __shfl_down_sync(0xffffffff, sum, stride);
    return sum;
    // STARTER
    // volatile int *sums = scratch;
    // for (int stride = 32; stride > 0; stride /= 2)
    //     sums[rank] = sums[rank] + sums[rank + stride];
    // return sums[rank];
    // END
}
