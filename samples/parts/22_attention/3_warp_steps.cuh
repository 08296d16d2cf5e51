/** @file
 *  Lesson 22, for rung 3: what a warp does with 32 queries and a tile of keys, on tensor cores.
 *
 *  All 32 lanes call each function. A lane holds parts of four of the warp's rows, 8 apart, and
 *  shares each row with three other lanes. */
#pragma once
#include "parts/18_softmax/3_norms.cuh"
#include "parts/21_tensor_cores/3_half_tiles.cuh"
#include "parts/22_attention/1_three_kernels.cuh"

constexpr int WARP_QUERIES = 32; ///< Queries of a warp.
constexpr int LANE_ROWS = 4;     ///< Those of which a lane holds a part.

/** A lane's part of 32 rows by Columns floats, in the order of add_product(). */
template <int Columns>
using RowBlock = float[2][Columns / 8][4];

/** The lane's two neighbours in its row @p row, among the 8 columns from 8 * @p group on. */
template <int Groups>
__device__ float *pair_in(float (&block)[2][Groups][4], int row, int group)
{
    return &block[row / 2][group][row % 2 * 2];
}

/** Which of the block's queries is the calling lane's @p row. */
inline __device__ int query_of(int row)
{
    return threadIdx.x / WARP_SIZE * WARP_QUERIES + 8 * row + threadIdx.x % WARP_SIZE / 4;
}

/** Adds the warp's queries times the transposed keys to its @p scores. */
//! [scores]
template <int Queries, int Keys, int Size>
__device__ void add_scores(RowBlock<Keys> &scores, HalfTile<Queries, Size> &queries,
                           HalfTile<Keys, Size> &keys)
{
    const int top = threadIdx.x / WARP_SIZE * WARP_QUERIES;
    const unsigned lane = threadIdx.x % WARP_SIZE;
#pragma unroll
    for (int term = 0; term < Size; term += 16) {
        const Square asking[] = {square_at<false>(queries, top, term),
                                 square_at<false>(queries, top + 16, term)};
#pragma unroll
        for (int key = 0; key < Keys; key += 16) {
            // A key is a column of the product already. Its 16 terms go in neighbouring registers.
            const Square found = load_square<false>(
                chunk_at(keys, key + lane / 16 * 8 + lane % 8, term / CHUNK_HALVES + lane / 8 % 2));
            for (int i = 0; i < 4; i++)
                add_product(scores[i / 2][key / 8 + i % 2], asking[i / 2], found.pairs + i % 2 * 2);
        }
    }
}
//! [scores]

/** Masks the @p scores, of the keys from @p first on, that the queries from @p top on do not see.
 */
template <int Keys, int Size>
__device__ void mask_scores(RowBlock<Keys> &scores, Attention<Size> head, int top, int first)
{
#pragma unroll
    for (int row = 0; row < LANE_ROWS; row++) {
        const int last = last_key(head, top + query_of(row)) - first - threadIdx.x % 4 * 2;
#pragma unroll
        for (int i = 0; i < Keys / 4; i++) {
            if (i / 2 * 8 + i % 2 > last)
                pair_in(scores, row, i / 2)[i % 2] = -INFINITY;
        }
    }
}

/** Turns one row's @p scores into weights, and scales down what the earlier keys gave. The lane's
 *  total is of its own columns only: the four lanes add theirs up once, at the end. */
//! [weights]
template <int Keys, int Size>
__device__ void weigh_row(RowBlock<Keys> &scores, RowBlock<Size> &sums, RunningTotal &running,
                          int row)
{
    // exp(x / sqrt(Size)) is 2^(x * SCALE), which makes the scaling part of one multiply-add.
    constexpr float SCALE = LOG2_OF_E * (Size == 64 ? 0.125F : 0.08838835F);
    float most = running.most;
#pragma unroll
    for (int i = 0; i < Keys / 4; i++)
        most = fmaxf(most, pair_in(scores, row, i / 2)[i % 2]);
    for (int distance = 1; distance < 4; distance *= 2)
        most = fmaxf(most, __shfl_xor_sync(FULL_MASK, most, distance));
    const float shrink = power_of_two((running.most - most) * SCALE), offset = -most * SCALE;
    running = {most, running.total * shrink};
#pragma unroll
    for (int i = 0; i < Size / 4; i++)
        pair_in(sums, row, i / 2)[i % 2] *= shrink;
#pragma unroll
    for (int i = 0; i < Keys / 4; i++) {
        float &score = pair_in(scores, row, i / 2)[i % 2];
        score = power_of_two(fmaf(score, SCALE, offset));
        running.total += score;
    }
}
//! [weights]

/** Adds the @p weights times the @p values to the @p sums. A product's result has the very layout
 *  that the next product wants, so the weights never leave their registers. */
//! [values]
template <int Keys, int Size>
__device__ void add_values(RowBlock<Size> &sums, RowBlock<Keys> &weights,
                           HalfTile<Keys, Size> &values)
{
#pragma unroll
    for (int key = 0; key < Keys; key += 16) {
        Square halves[2];
        for (int i = 0; i < 8; i++) {
            const float *pair = pair_in(weights, i / 4 * 2 + i % 2, key / 8 + i / 2 % 2);
            const half2 rounded = __floats2half2_rn(pair[0], pair[1]);
            memcpy(&halves[i / 4].pairs[i % 4], &rounded, sizeof rounded);
        }
#pragma unroll
        for (int column = 0; column < Size; column += 16) {
            const Square handed = square_at<true>(values, key, column);
            for (int i = 0; i < 4; i++)
                add_product(sums[i / 2][column / 8 + i % 2], halves[i / 2],
                            handed.pairs + i % 2 * 2);
        }
    }
}
//! [values]
