// Exercise 45 (Trim, lesson 20): Sixteen sums for each thread
//
// Set c[i][j] to the dot product of row i of `a` and row j of `b`. `a` has m rows of k floats, `b`
// has n rows of k, and `c` has m rows of n. The sizes are at least 1. Each block of 16 x 16 threads
// makes 64 x 64 items of `c`, with x along its rows. Results may differ from the exact ones by
// 0.0001.
//
// The starter is right, but it makes two loads from shared memory for each product.
//
// Budget: for every 16 of k (rounded up), each warp may make 150 requests to shared memory and 8 to
// global memory. It may make 16 more to global memory for its results. No atomics. Each access in
// the source counts, even one that a compiler could save.

__global__ void multiply(const float *a, const float *b, float *c, int m, int n, int k)
{
    __shared__ float a_tile[64][17], b_tile[64][17];
    const int x = threadIdx.x, y = threadIdx.y;
    const int top = 64 * blockIdx.y, left = 64 * blockIdx.x;
    float sums[4][4] = {};
    for (int first = 0; first < k; first += 16) {
        for (int row = y; row < 64; row += 16) {
            a_tile[row][x] = top + row < m && first + x < k ? a[(top + row) * k + first + x] : 0;
            b_tile[row][x] = left + row < n && first + x < k ? b[(left + row) * k + first + x] : 0;
        }
        __syncthreads(); // Both tiles are stored before any thread reads them.
        // SOLUTION
        for (int term = 0; term < 16; ++term) {
            float down[4], across[4];
            for (int i = 0; i < 4; ++i) {
                down[i] = a_tile[16 * i + y][term];
                across[i] = b_tile[16 * i + x][term];
            }
            for (int i = 0; i < 4; ++i) {
                for (int j = 0; j < 4; ++j)
                    sums[i][j] += down[i] * across[j];
            }
        }
        // STARTER
        // for (int i = 0; i < 4; ++i) {
        //     for (int j = 0; j < 4; ++j) {
        //         for (int term = 0; term < 16; ++term)
        //             sums[i][j] += a_tile[16 * i + y][term] * b_tile[16 * j + x][term];
        //     }
        // }
        // END
        __syncthreads(); // Every thread has read them before the next round overwrites them.
    }
    for (int i = 0; i < 4; ++i) {
        for (int j = 0; j < 4; ++j) {
            const int row = top + 16 * i + y, column = left + 16 * j + x;
            if (row < m && column < n)
                c[row * n + column] = sums[i][j];
        }
    }
}
