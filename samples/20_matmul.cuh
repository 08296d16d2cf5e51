/** @file
 *  Lesson 20, rung 6: a float multiply that loads the next slabs while it computes with these. */
#pragma once
#include "async_copy.cuh"
#include "parts/20_matmul/1_plain_matmul.cuh"
#include "parts/20_matmul/2_register_tiles.cuh"

constexpr int A_TERMS = 8; ///< Neighbouring threads copy this much of a row of A.
constexpr int A_ROWS = MATMUL_THREADS / A_TERMS; ///< So the block copies this many rows at once.

//! [sources]
/** Where the calling thread's next copies come from. Working that out anew in each round would
 *  take a tenth of the kernel's time. */
struct Sources {
    const float *a[MATMUL_TILE / A_ROWS]; ///< One for each of its rows of A.
    const float *b;                       ///< In its column of B.
};

/** A row or column past the edge reads the last one again: its sums are never stored. */
template <int Width>
__device__ Sources first_sources(Product<float> product, int2 tile)
{
    constexpr int ACROSS = MATMUL_TILE / Width;
    const int rank = threadIdx.x;
    Sources sources;
    for (int i = 0; i < MATMUL_TILE / A_ROWS; i++) {
        const int row = min(tile.y + i * A_ROWS + rank / A_TERMS, product.m - 1);
        sources.a[i] = product.a + place_of(row, rank % A_TERMS, product.k);
    }
    const int column = min(tile.x + rank % ACROSS * Width, product.n - Width);
    sources.b = product.b + place_of(rank / ACROSS, column, product.n);
    return sources;
}
//! [sources]

/** Starts the calling thread's copies for one round, and moves its @p sources on. Only
 *  @p terms_left terms exist, and the rest become zeros. B, of @p n columns, comes Width at a time.
 */
//! [fetch]
template <int Width>
__device__ void fetch_slabs(Slabs &slabs, Sources &sources, int terms_left, int n)
{
    constexpr int ACROSS = MATMUL_TILE / Width, B_ROWS = MATMUL_THREADS / ACROSS;
    const int rank = threadIdx.x;
#pragma unroll
    for (int i = 0; i < MATMUL_TILE / A_ROWS; i++) {
        for (int first = 0; first < MATMUL_DEPTH; first += A_TERMS) {
            const int term = first + rank % A_TERMS;
            copy_async<sizeof(float)>(&slabs.a[term][i * A_ROWS + rank / A_TERMS],
                                      sources.a[i] + first, term < terms_left);
        }
        sources.a[i] += MATMUL_DEPTH;
    }
#pragma unroll
    for (int first = 0; first < MATMUL_DEPTH; first += B_ROWS) {
        const int term = first + rank / ACROSS;
        copy_async<Width * sizeof(float)>(&slabs.b[term][rank % ACROSS * Width], sources.b,
                                          term < terms_left);
        sources.b += place_of(B_ROWS, 0, n);
    }
    __pipeline_commit();
}
//! [fetch]

/** The two sets of slabs take turns, so a round needs only one barrier. The factors take turns too:
 *  each term's are loaded while the term before is multiplied, even across the end of a round. */
//! [buffered]
template <int Width>
__global__ void __launch_bounds__(MATMUL_THREADS, 2) multiply_buffered(Product<float> product)
{
    __shared__ Slabs slabs[2];
    const int2 tile = tile_of_product(product, MATMUL_TILE, MATMUL_TILE);
    Sources sources = first_sources<Width>(product, tile);
    float sums[THREAD_TILE][THREAD_TILE] = {};
    fetch_slabs<Width>(slabs[0], sources, product.k, product.n);
    __pipeline_wait_prior(0);
    __syncthreads(); // Every thread's copies into the first set have ended.
    Factors next = load_factors(slabs[0], 0);
    for (int left = product.k, now = 0; left > 0; left -= MATMUL_DEPTH) {
#pragma unroll
        for (int term = 0; term < MATMUL_DEPTH; term++) {
            const Factors factors = next;
            if (term == MATMUL_DEPTH - 1) {
                __pipeline_wait_prior(0);
                __syncthreads(); // The other set has come, and no thread still loads from this one.
                now = 1 - now;
            }
            next = load_factors(slabs[now], (term + 1) % MATMUL_DEPTH);
            if (term == 0)
                fetch_slabs<Width>(slabs[1 - now], sources, left - MATMUL_DEPTH, product.n);
            add_factors(sums, factors);
        }
    }
    __pipeline_wait_prior(0);
    store_sums(product, tile, sums);
}
//! [buffered]

/** Sets C to A * B, for any sizes. With no terms, C is all zeros. */
inline cudaError_t device_matmul(Product<float> product, cudaStream_t stream = nullptr)
{
    const bool has_wide_rows = product.n % 4 == 0 && aligned_for<float4>(product.b);
    return launch_product(has_wide_rows ? multiply_buffered<4> : multiply_buffered<1>, product,
                          MATMUL_TILE, MATMUL_TILE, MATMUL_THREADS, stream);
}
