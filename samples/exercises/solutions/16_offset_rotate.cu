// Exercise 16 (Fill, lesson 05): Send it along
//
// In both functions the thread of rank i SENDS its value to rank i + distance, and each thread
// returns the value that it receives. All n threads pass the same distance, which may be 0,
// negative, n or far more. The block may have two or three dimensions. `scratch` has n slots of
// shared memory, and the caller waits at a barrier before it uses them again.
// SOLUTION

// Publishes every thread's value, and returns the caller's rank.
__device__ int publish(int *scratch, int value)
{
    const int rank = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
    scratch[rank] = value;
    __syncthreads(); // Every value is stored before any is read.
    return rank;
}
// END

// Values sent past either end are lost. A thread that receives nothing returns `fallback`.
__device__ int send_offset(int *scratch, int value, int distance, int fallback)
{
    // SOLUTION
    const int threads = blockDim.x * blockDim.y * blockDim.z;
    const int sender = publish(scratch, value) - distance;
    return sender >= 0 && sender < threads ? scratch[sender] : fallback;
    // STARTER
    // // TODO
    // return value;
    // END
}

// Values sent past one end come back in at the other, as often as it takes.
__device__ int send_rotate(int *scratch, int value, int distance)
{
    // SOLUTION
    const int threads = blockDim.x * blockDim.y * blockDim.z;
    // In C the remainder of a negative number is negative.
    const int sender = (publish(scratch, value) - distance) % threads;
    return scratch[sender < 0 ? sender + threads : sender];
    // STARTER
    // // TODO
    // return value;
    // END
}
