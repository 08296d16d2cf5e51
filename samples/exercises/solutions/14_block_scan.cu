// Exercise 14 (Fill, lesson 04): A block scan from warp scans
//
// Each thread returns the sum of its own value and those of all LATER threads in the block, so
// 1 2 3 4 gives 10 9 7 4. Build it from warp scans like that of exercise 11. The block has any size
// from 1 to 1024, such as 32, 33 or 95.
//
// Budget: 3 block barriers, 96 writes to shared memory, and no global memory.

__device__ int block_suffix_sum(int value)
{
    // SOLUTION
    __shared__ int warp_totals[32];
    const int threads = blockDim.x;
    const int warp = threadIdx.x / 32;
    const int lane = threadIdx.x % 32;
    const int lanes = min(32, threads - 32 * warp);
    const unsigned mask = (1ULL << lanes) - 1;
    for (int distance = 1; distance < lanes; distance *= 2) {
        const int right = __shfl_sync(mask, value, min(lane + distance, lanes - 1));
        if (lane + distance < lanes)
            value += right;
    }
    if (lane == 0)
        warp_totals[warp] = value;
    __syncthreads(); // Every warp has stored its total.

    for (int later = warp + 1; 32 * later < threads; ++later)
        value += warp_totals[later];
    return value;
    // STARTER
    // // TODO
    // return value;
    // END
}
