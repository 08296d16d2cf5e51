/** @file
 *  Lesson 20, rungs 1 to 3: C = A * B, with a thread for each item of C. */
#pragma once
#include "card.cuh"

//! [product]
/** Three matrices in device memory, each stored row by row with no gaps. C overlaps neither other.
 */
template <typename T>
struct Product {
    const T *a; ///< m rows of k items.
    const T *b; ///< k rows of n items.
    T *c;       ///< m rows of n items.
    int m;      ///< Rows of C.
    int n;      ///< Columns of C.
    int k;      ///< Terms in each sum.
};

/** The place of item (@p row, @p column) among rows of @p length items. */
inline __host__ __device__ size_t place_of(int row, int column, int length)
{
    return static_cast<size_t>(row) * length + column;
}

/** That item of a @p matrix of @p rows rows, or 0 past its edge. A zero adds nothing to a sum. */
template <typename T>
__device__ T item_or_zero(const T *matrix, int row, int column, int rows, int length)
{
    return row < rows && column < length ? matrix[place_of(row, column, length)] : T{};
}
//! [product]

/** Where the calling block's tile of C starts. The grid is one-dimensional, and takes the tiles row
 *  by row. The result's x is the column, and its y the row. */
template <typename T>
__device__ int2 tile_of_product(Product<T> product, int tile_rows, int tile_columns)
{
    const unsigned tiles_across = pieces(product.n, tile_columns);
    return make_int2(blockIdx.x % tiles_across * tile_columns,
                     blockIdx.x / tiles_across * tile_rows);
}

constexpr int PLAIN_TILE = 32; ///< The side of a tile of C, and of a block.

/** Rungs 1 and 2. The lanes of a warp go down a column of C or, if IsCoalesced, along a row. */
//! [naive]
template <bool IsCoalesced>
__global__ void multiply_plainly(Product<float> product)
{
    const auto [a, b, c, m, n, k] = product;
    const int2 tile = tile_of_product(product, PLAIN_TILE, PLAIN_TILE);
    const int row = tile.y + (IsCoalesced ? threadIdx.y : threadIdx.x);
    const int column = tile.x + (IsCoalesced ? threadIdx.x : threadIdx.y);
    if (row >= m || column >= n)
        return;
    float sum = 0;
    for (int i = 0; i < k; i++)
        sum += a[place_of(row, i, k)] * b[place_of(i, column, n)];
    c[place_of(row, column, n)] = sum;
}
//! [naive]

/** Rung 3. The block loads a square of A and one of B, and uses each item Side times. */
//! [tiled]
template <int Side>
__global__ void multiply_tiled(Product<float> product)
{
    __shared__ float a_tile[Side][Side], b_tile[Side][Side];
    const auto [a, b, c, m, n, k] = product;
    const int2 tile = tile_of_product(product, Side, Side);
    const int x = threadIdx.x, y = threadIdx.y;
    float sum = 0;
    for (int first = 0; first < k; first += Side) {
        a_tile[y][x] = item_or_zero(a, tile.y + y, first + x, m, k);
        b_tile[y][x] = item_or_zero(b, first + y, tile.x + x, k, n);
        __syncthreads(); // Both squares are stored before any thread reads them.
        for (int i = 0; i < Side; i++)
            sum += a_tile[y][i] * b_tile[i][x];
        __syncthreads(); // Every thread has read them before the next round overwrites them.
    }
    if (tile.y + y < m && tile.x + x < n)
        c[place_of(tile.y + y, tile.x + x, n)] = sum;
}
//! [tiled]

/** Launches a @p kernel with a @p block for each tile of @p rows by @p columns items of C. */
template <typename T>
cudaError_t launch_product(void (*kernel)(Product<T>), Product<T> product, int rows, int columns,
                           dim3 block, cudaStream_t stream, size_t shared_bytes = 0)
{
    const size_t tiles = pieces(product.m, rows) * pieces(product.n, columns);
    if (tiles > 0)
        kernel<<<tiles, block, shared_bytes, stream>>>(product);
    return cudaGetLastError();
}
