// Exercise 21 (Trim, lesson 06): The right mapping for the job
//
// Each tile from 0 to tiles - 1 must be processed once, by one block. If `skewed` is false, all
// tiles cost the same. If it is true, a few of the early ones cost about 70 times as much, and you
// cannot tell which. *counter starts at 0. The starter takes tiles from a queue, one at a time.
//
// Budget: no atomics when costs are even, and tiles / 4 + 2 gridDim.x when they are skewed. Either
// way, the busiest block may do 10% more work than it does with a well-chosen mapping.

// The grader defines this. All threads of a block call it together, with the same tile.
__device__ void process_tile(int tile);

// Returns the first of `count` tiles that now belong to the calling block.
__device__ int claim(int *counter, int count)
{
    __shared__ int ticket;
    __syncthreads(); // Everyone has read the last ticket.
    if (threadIdx.x == 0)
        ticket = atomicAdd(counter, count);
    __syncthreads(); // The new ticket is stored.
    return ticket;
}

// Every thread of the grid calls this.
__device__ void process_all(int tiles, bool skewed, int *counter)
{
    // SOLUTION
    if (!skewed) {
        // Equal costs need no queue: equal numbers of tiles are already fair.
        const int end = tiles * (blockIdx.x + 1) / gridDim.x;
        for (int tile = tiles * blockIdx.x / gridDim.x; tile < end; ++tile)
            process_tile(tile);
        return;
    }
    // Larger claims save atomics, and smaller ones share out the costly tiles better.
    const int count = 4;
    for (int first = claim(counter, count); first < tiles; first = claim(counter, count))
        for (int tile = first; tile < min(first + count, tiles); ++tile)
            process_tile(tile);
    // STARTER
    // for (int tile = claim(counter, 1); tile < tiles; tile = claim(counter, 1))
    //     process_tile(tile);
    // END
}
