// Exercise 5 (Hunt, lesson 01): Half the threads, every round
//
// Every thread should get the smallest value in the block. On a GPU this version may give a wrong
// answer or hang. Find out why and fix it. The block has n threads, a power of two, and `scratch`
// has n slots of shared memory.

__device__ int block_min(int *scratch, int value)
{
    const int rank = threadIdx.x;
    scratch[rank] = value;
    for (int stride = blockDim.x / 2; stride > 0; stride /= 2) {
        // SOLUTION
        __syncthreads(); // Idle threads come too: a barrier waits for the whole block.
        if (rank < stride)
            scratch[rank] = min(scratch[rank], scratch[rank + stride]);
        // STARTER
        // if (rank < stride) {
        //     __syncthreads(); // The last round's results are stored.
        //     scratch[rank] = min(scratch[rank], scratch[rank + stride]);
        // }
        // END
    }
    __syncthreads(); // Thread 0 has stored the result.
    return scratch[0];
}
