/** @file
 *  Lesson 20, rungs 4 and 5: each thread keeps 8 by 8 sums in its registers. */
#pragma once
#include "parts/20_matmul/1_plain_matmul.cuh"
#include "warp.cuh"

#include <string.h>

constexpr int MATMUL_THREADS = 256; ///< Threads in a block.
constexpr int MATMUL_TILE = 128;    ///< The side of a block's tile of C.
constexpr int MATMUL_DEPTH = 16;    ///< The terms that one round adds to each sum.
constexpr int THREAD_TILE = 8;      ///< A thread's rows of C, and its columns.

//! [slabs]
/** What one round needs of A and of B. A is transposed, so that in both a thread's items are
 *  neighbours. Its padding spreads the transposing stores over the banks. */
struct alignas(float4) Slabs {
    float a[MATMUL_DEPTH][MATMUL_TILE + 4]; ///< Indexed by term, and then by row of C.
    float b[MATMUL_DEPTH][MATMUL_TILE];     ///< Indexed by term, and then by column of C.
};

/** The calling thread's row @p i of the tile. A warp is 4 threads high, and covers 32 rows. A
 * thread has two runs of 4 rows, and between them are the other threads' runs. */
inline __device__ int thread_row(int i)
{
    const int warp = threadIdx.x / WARP_SIZE, lane = threadIdx.x % WARP_SIZE;
    return warp / 2 * 32 + i / 4 * 16 + (lane / 16 * 2 + lane % 2) * 4 + i % 4;
}

/** Likewise its column @p j. A warp is 8 threads wide, and covers 64 columns. */
inline __device__ int thread_column(int j)
{
    const int warp = threadIdx.x / WARP_SIZE, lane = threadIdx.x % WARP_SIZE;
    return warp % 2 * 64 + j / 4 * 32 + lane / 2 % 8 * 4 + j % 4;
}
//! [slabs]

//! [outer]
/** What a thread needs for one term of each of its sums. */
struct Factors {
    float down[THREAD_TILE];   ///< From A, for each of its rows.
    float across[THREAD_TILE]; ///< From B, for each of its columns.
};

/** Loads the calling thread's factors, four at a time. */
inline __device__ Factors load_factors(const Slabs &slabs, int term)
{
    Factors factors;
    for (int i = 0; i < THREAD_TILE; i += 4) {
        const float4 of_a =
            *reinterpret_cast<const float4 *>(&slabs.a[term][thread_row(0) + i * 4]);
        const float4 of_b =
            *reinterpret_cast<const float4 *>(&slabs.b[term][thread_column(0) + i * 8]);
        memcpy(factors.down + i, &of_a, sizeof of_a);
        memcpy(factors.across + i, &of_b, sizeof of_b);
    }
    return factors;
}

/** Those 16 factors give 64 products. They go down one column and up the next, so that each shares
 *  a factor with the one before, which the SM then need not fetch from its registers again. */
inline __device__ void add_factors(float (&sums)[THREAD_TILE][THREAD_TILE], const Factors &factors)
{
    for (int j = 0; j < THREAD_TILE; j++) {
        for (int step = 0; step < THREAD_TILE; step++) {
            const int i = j % 2 == 0 ? step : THREAD_TILE - 1 - step;
            sums[i][j] += factors.down[i] * factors.across[j];
        }
    }
}
//! [outer]

/** Stores those of the thread's @p sums that are inside C. */
inline __device__ void store_sums(Product<float> product, int2 tile,
                                  const float (&sums)[THREAD_TILE][THREAD_TILE])
{
#pragma unroll
    for (int i = 0; i < THREAD_TILE; i++) {
#pragma unroll
        for (int j = 0; j < THREAD_TILE; j++) {
            const int row = tile.y + thread_row(i), column = tile.x + thread_column(j);
            if (row < product.m && column < product.n)
                product.c[place_of(row, column, product.n)] = sums[i][j];
        }
    }
}

/** Rung 4. It is rung 3, but each of 16 by 16 threads has Side by Side sums. */
//! [registers]
template <int Side>
__global__ void multiply_in_registers(Product<float> product)
{
    constexpr int THREADS = 16, TILE = THREADS * Side;
    __shared__ float a_tile[TILE][THREADS], b_tile[THREADS][TILE];
    const auto [a, b, c, m, n, k] = product;
    const int2 tile = tile_of_product(product, TILE, TILE);
    const int x = threadIdx.x, y = threadIdx.y;
    float sums[Side][Side] = {};
    for (int first = 0; first < k; first += THREADS) {
        for (int i = 0; i < TILE; i += THREADS) {
            a_tile[i + y][x] = item_or_zero(a, tile.y + i + y, first + x, m, k);
            b_tile[y][i + x] = item_or_zero(b, first + y, tile.x + i + x, k, n);
        }
        __syncthreads(); // Both tiles are stored before any thread reads them.
        for (int term = 0; term < THREADS; term++) {
            float down[Side], across[Side];
            for (int i = 0; i < Side; i++) {
                down[i] = a_tile[i * THREADS + y][term];
                across[i] = b_tile[term][i * THREADS + x];
            }
            for (int i = 0; i < Side * Side; i++)
                sums[i / Side][i % Side] += down[i / Side] * across[i % Side];
        }
        __syncthreads(); // Every thread has read them before the next round overwrites them.
    }
#pragma unroll
    for (int i = 0; i < Side * Side; i++) {
        const int row = tile.y + i / Side * THREADS + y, column = tile.x + i % Side * THREADS + x;
        if (row < m && column < n)
            c[place_of(row, column, n)] = sums[i / Side][i % Side];
    }
}
//! [registers]

/** Rung 5. The slabs are laid out so that a thread loads four items at once. */
//! [wide]
template <int Threads = MATMUL_THREADS>
__global__ void __launch_bounds__(Threads, 2) multiply_wide(Product<float> product)
{
    __shared__ Slabs slabs;
    const auto [a, b, c, m, n, k] = product;
    const int2 tile = tile_of_product(product, MATMUL_TILE, MATMUL_TILE);
    float sums[THREAD_TILE][THREAD_TILE] = {};
    for (int first = 0; first < k; first += MATMUL_DEPTH) {
#pragma unroll
        for (int step = 0; step < MATMUL_TILE * MATMUL_DEPTH / Threads; step++) {
            const int i = step * Threads + threadIdx.x;
            const int row = i / MATMUL_DEPTH, column = i % MATMUL_TILE;
            slabs.a[i % MATMUL_DEPTH][row] =
                item_or_zero(a, tile.y + row, first + i % MATMUL_DEPTH, m, k);
            slabs.b[i / MATMUL_TILE][column] =
                item_or_zero(b, first + i / MATMUL_TILE, tile.x + column, k, n);
        }
        __syncthreads(); // The slabs are stored before any thread reads them.
#pragma unroll
        for (int term = 0; term < MATMUL_DEPTH; term++)
            add_factors(sums, load_factors(slabs, term));
        __syncthreads(); // Every thread has read them before the next round overwrites them.
    }
    store_sums(product, tile, sums);
}
//! [wide]
