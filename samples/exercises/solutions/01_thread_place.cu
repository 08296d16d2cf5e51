// Exercise 1 (Fill, lesson 01): Where am I?
//
// Make each function describe the calling thread's place in its block. The block may have one, two
// or three dimensions, such as 64, 8x8 or 5x3x4. Threads are ranked from 0 with x changing fastest,
// then y, then z. A warp is 32 threads in rank order, and a tile here is 16.

// The thread's number within its block.
__device__ int my_rank()
{
    // SOLUTION
    return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
    // STARTER
    // return 0; // TODO
    // END
}

// Which of the block's warps the thread is in.
__device__ int my_warp()
{
    // SOLUTION
    return my_rank() / 32;
    // STARTER
    // return 0; // TODO
    // END
}

// The thread's number within its warp.
__device__ int my_lane()
{
    // SOLUTION
    return my_rank() % 32;
    // STARTER
    // return 0; // TODO
    // END
}

// The thread's number within its tile of 16.
__device__ int my_rank_in_tile()
{
    // SOLUTION
    return my_rank() % 16;
    // STARTER
    // return 0; // TODO
    // END
}
