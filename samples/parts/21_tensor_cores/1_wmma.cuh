/** @file
 *  Lesson 21, rung 1: C = A * B for halves, by CUDA's WMMA calls. The sums are floats. */
#pragma once
#include "parts/20_matmul/1_plain_matmul.cuh"
#include "warp.cuh"

#include <mma.h>

constexpr int FRAGMENT = 16;      ///< The side of the matrices that one call multiplies.
constexpr int WMMA_TILE = 64;     ///< The side of a block's tile of C, and the terms of a round.
constexpr int WMMA_THREADS = 128; ///< Each of the four warps has 16 rows of the tile.

/** A fragment always moves whole. So the matrices pass through shared memory, where zeros fill them
 *  out to whole tiles. */
//! [wmma]
template <int Tile = WMMA_TILE>
__global__ void __launch_bounds__(WMMA_THREADS) multiply_by_wmma(Product<half> product)
{
    namespace wmma = nvcuda::wmma;
    constexpr int PADDED = Tile + 8; // Rows 16 bytes further on are in other banks.
    alignas(32) __shared__ half a_tile[Tile][PADDED], b_tile[Tile][PADDED];
    alignas(32) __shared__ float c_tile[Tile][Tile];
    const auto [a, b, c, m, n, k] = product;
    const int2 tile = tile_of_product(product, Tile, Tile);
    const int top = threadIdx.x / WARP_SIZE * FRAGMENT;

    wmma::fragment<wmma::matrix_a, FRAGMENT, FRAGMENT, FRAGMENT, half, wmma::row_major> of_a;
    wmma::fragment<wmma::matrix_b, FRAGMENT, FRAGMENT, FRAGMENT, half, wmma::row_major> of_b;
    wmma::fragment<wmma::accumulator, FRAGMENT, FRAGMENT, FRAGMENT, float> sums[Tile / FRAGMENT];
    for (auto &sum : sums)
        wmma::fill_fragment(sum, 0);
    for (int first = 0; first < k; first += Tile) {
        for (int i = threadIdx.x; i < Tile * Tile; i += WMMA_THREADS) {
            const int y = i / Tile, x = i % Tile;
            a_tile[y][x] = item_or_zero(a, tile.y + y, first + x, m, k);
            b_tile[y][x] = item_or_zero(b, first + y, tile.x + x, k, n);
        }
        __syncthreads(); // Both tiles are stored before any warp loads a fragment.
        for (int term = 0; term < Tile; term += FRAGMENT) {
            wmma::load_matrix_sync(of_a, &a_tile[top][term], PADDED);
            for (int j = 0; j < Tile / FRAGMENT; j++) {
                wmma::load_matrix_sync(of_b, &b_tile[term][j * FRAGMENT], PADDED);
                wmma::mma_sync(sums[j], of_a, of_b, sums[j]);
            }
        }
        __syncthreads(); // Every warp has loaded them before the next round overwrites them.
    }

    for (int j = 0; j < Tile / FRAGMENT; j++)
        wmma::store_matrix_sync(&c_tile[top][j * FRAGMENT], sums[j], Tile, wmma::mem_row_major);
    __syncthreads(); // Every warp's sums are stored before other threads read them.
    for (int i = threadIdx.x; i < Tile * Tile; i += WMMA_THREADS) {
        const int y = i / Tile, x = i % Tile;
        if (tile.y + y < m && tile.x + x < n)
            c[place_of(tile.y + y, tile.x + x, n)] = c_tile[y][x];
    }
}
//! [wmma]
