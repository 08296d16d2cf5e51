// Exercise 12 (Hunt, lesson 03): Everything before me
//
// All 32 lanes call this. Each should return the values of the lanes before it, combined, and lane
// 0 should return `identity`. It was tested with a sum. Make it right for max and min as well.

// The grader defines this as a sum, a maximum or a minimum. combine(identity, a) is always a.
__device__ int combine(int left, int right);

__device__ int warp_exclusive_scan(int value, int identity)
{
    const int lane = threadIdx.x;
    int inclusive = value;
    for (int distance = 1; distance < 32; distance *= 2) {
        const int left = __shfl_up_sync(0xffffffff, inclusive, distance);
        if (lane >= distance)
            inclusive = combine(left, inclusive);
    }
    // SOLUTION
    // A maximum cannot be undone, but the lane before already holds what this lane needs.
    const int exclusive = __shfl_up_sync(0xffffffff, inclusive, 1);
    // STARTER
    // const int exclusive = inclusive - value;
    // END
    return lane == 0 ? identity : exclusive;
}
