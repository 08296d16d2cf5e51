// Exercise 23 (Trim, lesson 08): Keep the bins close
//
// Count how often each angle from 0 to 359 occurs, into `bins`, which start at zero. The starter
// makes one global atomic for each item. Make it cheaper, in this one kernel. A block may have
// fewer threads than there are bins, or more.
//
// Budget: 360 global atomics for each block. The blocks must still share the work.

__global__ void count_angles(const int *angles, int count, int *bins)
{
    // SOLUTION
    __shared__ int block_bins[360];
    for (int bin = threadIdx.x; bin < 360; bin += blockDim.x)
        block_bins[bin] = 0;
    __syncthreads(); // Every bin is clear before anyone counts into it.

    // END
    const int stride = gridDim.x * blockDim.x;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += stride) {
        // SOLUTION
        atomicAdd(&block_bins[angles[i]], 1);
        // STARTER
        // atomicAdd(&bins[angles[i]], 1);
        // END
    }
    // SOLUTION
    __syncthreads(); // The block has finished counting.

    for (int bin = threadIdx.x; bin < 360; bin += blockDim.x)
        atomicAdd(&bins[bin], block_bins[bin]);
    // END
}
