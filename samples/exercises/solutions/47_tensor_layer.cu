// Exercise 47 (Fill, lesson 21): A layer on tensor cores
//
// `x` has m rows of k halves, and `weights` has n rows of k. Set y[i][j] to the dot product of row
// i of `x` and row j of `weights`, or to 0 if that is negative. All three sizes are multiples of
// 16, and at least 16. The arrays are in device memory. Results may differ from the exact ones by
// 0.001.
//
// Budget: 64 requests to global and shared memory together, for every 16 x 16 x 16 products. An
// estimated 8 microseconds on an H100, for m = 144, n = 112 and k = 96.
#include <mma.h>

using namespace nvcuda;

// SOLUTION
__global__ void layer_tiles(const half *x, const half *weights, float *y, int n, int k)
{
    // A row of the weights is a column of the product's right side.
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> of_x;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> of_weights;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums;
    const int top = 16 * blockIdx.y, left = 16 * blockIdx.x;
    wmma::fill_fragment(sums, 0);
    for (int first = 0; first < k; first += 16) {
        wmma::load_matrix_sync(of_x, x + top * k + first, k);
        wmma::load_matrix_sync(of_weights, weights + left * k + first, k);
        wmma::mma_sync(sums, of_x, of_weights, sums);
    }
    // Every item is treated alike, so it does not matter which ones this lane holds.
    for (int i = 0; i < sums.num_elements; ++i)
        sums.x[i] = fmaxf(sums.x[i], 0);
    wmma::store_matrix_sync(y + top * n + left, sums, n, wmma::mem_row_major);
}

// END
void layer(const half *x, const half *weights, float *y, int m, int n, int k)
{
    // SOLUTION
    layer_tiles<<<dim3(n / 16, m / 16), 32>>>(x, weights, y, n, k);
    // STARTER
    // // TODO: write a kernel, and launch it here.
    // END
}
