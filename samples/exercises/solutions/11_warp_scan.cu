// Exercise 11 (Fill, lesson 03): A warp scan from the right
//
// All 32 lanes call this. The warp is cut into segments of `width` lanes: 2, 4, 8, 16 or 32. Each
// lane returns the sum of its own value and those of the LATER lanes in its segment.
// With width 4, the values 1 2 3 4 5 6 7 8 give 10 9 7 4 26 21 15 8.

__device__ int warp_suffix_sum(int value, int width)
{
    // SOLUTION
    const int place = threadIdx.x % width;
    for (int distance = 1; distance < width; distance *= 2) {
        // A lane whose source is past the segment gets its own value back, and must not add it.
        const int right = __shfl_down_sync(0xffffffff, value, distance, width);
        if (place + distance < width)
            value += right;
    }
    return value;
    // STARTER
    // // TODO
    // return value;
    // END
}
