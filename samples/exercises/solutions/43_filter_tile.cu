// Exercise 43 (Trim, lesson 19): A halo on four sides
//
// Filter a picture of `width` x `height` floats with 5 x 5 weights: out[y][x] is the sum of
// weights[j][i] * in[y + j - 2][x + i - 2]. The picture wraps round, so that its first row follows
// its last, and likewise its columns. It may be as small as 1 x 1. Each block of 32 x 8 threads
// makes one tile of `out`. Results may differ from the exact ones by 0.0001.
//
// The starter is right, but each thread makes 50 loads.
//
// Budget: each block may make 64 requests to global memory. No atomics.

// The place from 0 to length - 1 that `place` wraps round to.
__device__ int wrap(int place, int length)
{
    return (place % length + length) % length;
}

__global__ void filter(const float *in, const float *weights, float *out, int width, int height)
{
    const int left = 32 * blockIdx.x, top = 8 * blockIdx.y;
    const int x = left + threadIdx.x, y = top + threadIdx.y;
    // SOLUTION
    __shared__ float tile[12][36], near_weights[25];
    const int rank = 32 * threadIdx.y + threadIdx.x;
    if (rank < 25)
        near_weights[rank] = weights[rank];
    for (int i = rank; i < 12 * 36; i += 256) {
        const int row = i / 36, column = i % 36;
        tile[row][column] =
            in[wrap(top + row - 2, height) * width + wrap(left + column - 2, width)];
    }
    __syncthreads(); // The tile and the weights are stored before any thread reads them.
    // END
    if (x >= width || y >= height)
        return;
    float sum = 0;
    for (int j = 0; j < 5; ++j) {
        for (int i = 0; i < 5; ++i) {
            // SOLUTION
            sum += near_weights[5 * j + i] * tile[threadIdx.y + j][threadIdx.x + i];
            // STARTER
            // const int row = wrap(y + j - 2, height), column = wrap(x + i - 2, width);
            // sum += weights[5 * j + i] * in[row * width + column];
            // END
        }
    }
    out[y * width + x] = sum;
}
