// Exercise 9 (Fill, lesson 02): The largest of the valid items
//
// Every thread of the block calls this, but only the first `valid` hold data (at least one does).
// Return the largest of those values to EVERY thread. Values may be negative, and the other threads
// hold rubbish. The block has any size from 1 to 1024, such as 1, 31, 33 or 100.
//
// Budget: 32 ints of shared memory, and no global memory. Use shuffles within each warp.

__device__ int block_max(int value, int valid)
{
    // SOLUTION
    __shared__ int warp_results[32];
    const int warp = threadIdx.x / 32;
    const int lane = threadIdx.x % 32;
    if (32 * warp + lane < valid) {
        const int lanes = min(32, valid - 32 * warp);
        const unsigned mask = (1ULL << lanes) - 1;
        // Meeting a value twice does not change a maximum, so the last lane can stand in for all
        // the lanes beyond it.
        for (int distance = 16; distance > 0; distance /= 2)
            value = max(value, __shfl_sync(mask, value, min(lane + distance, lanes - 1)));
        if (lane == 0)
            warp_results[warp] = value;
    }
    __syncthreads(); // Each warp that holds data has stored its result.

    int largest = warp_results[0];
    for (int other = 1; 32 * other < valid; ++other)
        largest = max(largest, warp_results[other]);
    return largest;
    // STARTER
    // // TODO
    // return value;
    // END
}
