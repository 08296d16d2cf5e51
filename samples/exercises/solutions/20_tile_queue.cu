// Exercise 20 (Hunt, lesson 06): Take a ticket
//
// add_tiles() should add each item of `in` to the same item of `out`, once. There are `tiles` tiles
// of 64 items, and the blocks take them from a queue. The grader calls it twice with the same
// `counter`, an int in device memory. There are two bugs. Keep the queue: one ticket for each tile.

__global__ void add_tiles_kernel(const int *in, int *out, int tiles, int *counter)
{
    __shared__ int ticket;
    for (;;) {
        if (threadIdx.x == 0)
            ticket = atomicAdd(counter, 1);
        __syncthreads(); // The ticket is stored.
        const int tile = ticket;
        // SOLUTION
        __syncthreads(); // Everyone has read the ticket, so thread 0 may take the next.
        // END
        if (tile >= tiles)
            return;
        out[64 * tile + threadIdx.x] += in[64 * tile + threadIdx.x];
    }
}

void add_tiles(const int *in, int *out, int tiles, int *counter)
{
    // SOLUTION
    cudaMemset(counter, 0, sizeof *counter); // The last launch left it past the end of the queue.
    // END
    add_tiles_kernel<<<4, 64>>>(in, out, tiles, counter);
}
