// Exercise 41 (Trim, lesson 18): One pass fewer
//
// Each block is one warp, and takes one row of `columns` scores. Set its item of `out` to the
// logarithm of the sum of the row's exponentials. A score is from -1e30 to 1e30, or -INFINITY if it
// is masked. Each row has at least one that is not masked. Results may differ from the exact ones
// by 0.0001 and one part in a million.
//
// The starter is right, but it reads each row twice. A row can be too long to keep.
//
// Budget: one request to global memory for every 32 scores (rounded up), and 1 more for each row.
// No atomics.
#include <float.h>

// SOLUTION
// Adds another sum of exponentials, which has its own maximum, to `total`.
__device__ void join(float &most, float &total, float other_most, float other_total)
{
    const float both = fmaxf(most, other_most);
    total = total * expf(most - both) + other_total * expf(other_most - both);
    most = both;
}

// END
__global__ void log_sum_exp(const float *scores, float *out, int columns)
{
    scores += blockIdx.x * columns;
    float most = -FLT_MAX, total = 0;
    // SOLUTION
    for (int column = threadIdx.x; column < columns; column += 32)
        join(most, total, scores[column], 1);
    for (int distance = 1; distance < 32; distance *= 2) {
        const float other_most = __shfl_xor_sync(0xffffffff, most, distance);
        join(most, total, other_most, __shfl_xor_sync(0xffffffff, total, distance));
    }
    // STARTER
    // for (int column = threadIdx.x; column < columns; column += 32)
    //     most = fmaxf(most, scores[column]);
    // for (int distance = 1; distance < 32; distance *= 2)
    //     most = fmaxf(most, __shfl_xor_sync(0xffffffff, most, distance));
    // for (int column = threadIdx.x; column < columns; column += 32)
    //     total += expf(scores[column] - most);
    // for (int distance = 1; distance < 32; distance *= 2)
    //     total += __shfl_xor_sync(0xffffffff, total, distance);
    // END
    if (threadIdx.x == 0)
        out[blockIdx.x] = most + logf(total);
}
