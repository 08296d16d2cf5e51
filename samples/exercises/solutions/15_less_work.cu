// Exercise 15 (Trim, lesson 04): The same scan for half the work
//
// One block of 256 threads scans 1024 items: out[i] = in[0] * ... * in[i], where a * b is
// combine(a, b). The starter treats each item as if it had a thread of its own, and calls combine
// 9217 times. Make it cheaper.
//
// Budget: 4608 calls of combine in all, and 64 in any one thread.

// The grader defines this. It is associative, but it may not be commutative.
__device__ int combine(int left, int right);

__global__ void scan_1024(const int *in, int *out)
{
    // SOLUTION
    // Within one thread a plain loop is best: four neighbouring items cost three calls.
    const int rank = threadIdx.x;
    int items[4] = {in[4 * rank]};
    for (int item = 1; item < 4; ++item)
        items[item] = combine(items[item - 1], in[4 * rank + item]);

    __shared__ int totals[256];
    int total = items[3];
    totals[rank] = total;
    __syncthreads(); // Every thread's total is stored.
    for (int distance = 1; distance < 256; distance *= 2) {
        if (rank >= distance)
            total = combine(totals[rank - distance], total);
        __syncthreads(); // Everyone has read before anyone writes.
        totals[rank] = total;
        __syncthreads(); // This round's totals are stored.
    }

    for (int item = 0; item < 4; ++item)
        out[4 * rank + item] = rank == 0 ? items[item] : combine(totals[rank - 1], items[item]);
    // STARTER
    // __shared__ int buffers[2][1024];
    // int from = 0;
    // for (int i = threadIdx.x; i < 1024; i += 256)
    //     buffers[from][i] = in[i];
    // for (int distance = 1; distance < 1024; distance *= 2) {
    //     __syncthreads();
    //     for (int i = threadIdx.x; i < 1024; i += 256) {
    //         int item = buffers[from][i];
    //         if (i >= distance)
    //             item = combine(buffers[from][i - distance], item);
    //         buffers[1 - from][i] = item;
    //     }
    //     from = 1 - from;
    // }
    // for (int i = threadIdx.x; i < 1024; i += 256)
    //     out[i] = buffers[from][i];
    // END
}
