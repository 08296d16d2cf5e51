// Exercise 37 (Trim, lesson 10): Room for more warps
//
// Vertex v has one link, to vertex next[v]. From each of `count` vertices, follow `hops` links, and
// write down the path: paths[v * hops + k] is where you are after k + 1 of them. `count` is at
// least 1, and `hops` is from 1 to 16. Both arrays are in device memory.
//
// The starter is right. Each load has to wait for the one before, and an SM can fill that time only
// with other warps. But it has room for just four of these.
//
// Budget: an estimated 5 microseconds on an H100, for 70,000 vertices and 7 hops.

__global__ void walk(const int *next, int *paths, int count, int hops)
{
    // The paths pass through shared memory, so that the block can store them coalesced.
    extern __shared__ int held[];
    const int first = blockIdx.x * blockDim.x;
    const int walkers = min((int)blockDim.x, count - first);
    int vertex = first + threadIdx.x;
    if ((int)threadIdx.x < walkers) {
        for (int hop = 0; hop < hops; ++hop) {
            vertex = next[vertex];
            held[threadIdx.x * hops + hop] = vertex;
        }
    }
    __syncthreads(); // Every path is complete before other threads copy it.
    for (int i = threadIdx.x; i < walkers * hops; i += blockDim.x)
        paths[first * hops + i] = held[i];
}

void follow_links(const int *next, int *paths, int count, int hops)
{
    // SOLUTION
    const int threads = 128;
    const size_t shared_bytes = threads * hops * sizeof(int);
    // STARTER
    // const int threads = 32;
    // const size_t shared_bytes = 48 * 1024; // The most that a block can have is surely enough.
    // END
    walk<<<(count + threads - 1) / threads, threads, shared_bytes>>>(next, paths, count, hops);
}
