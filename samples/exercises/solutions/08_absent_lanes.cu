// Exercise 8 (Hunt, lesson 02): Twenty lanes of thirty-two
//
// Only the first `lanes` lanes of a warp, 1 to 32 of them, hold data and call this function. Lane 0
// should return the sum of their values. It works for 32 lanes but not for 20. Fix it.

__device__ int partial_warp_sum(int value, int lanes)
{
    const unsigned mask = (1ULL << lanes) - 1;
    for (int distance = 16; distance > 0; distance /= 2) {
        // SOLUTION
        // A lane with no partner still shuffles, because the mask names it. It reads itself.
        const int lane = threadIdx.x;
        const bool has_partner = lane + distance < lanes;
        const int other = __shfl_sync(mask, value, has_partner ? lane + distance : lane);
        if (has_partner)
            value += other;
        // STARTER
        // value += __shfl_down_sync(mask, value, distance);
        // END
    }
    return value;
}
