/** @file
 *  Lesson 22, rung 2: one kernel, which uses each score at once and never stores it. */
#pragma once
#include "parts/22_attention/1_three_kernels.cuh"

constexpr int FUSED_QUERIES = 32; ///< Queries of a block: blockDim.y.
constexpr int QUERY_LANES = 4;    ///< Threads that share a query: blockDim.x.
constexpr int FUSED_KEYS = 32;    ///< Keys in a tile.

/** A query's threads each hold every fourth item of it and of its output. The output is a running
 *  sum, which is scaled down whenever the running maximum rises, just as the total is. */
//! [fused]
template <int Size>
__global__ void __launch_bounds__(QUERY_LANES *FUSED_QUERIES) attend_fused(Attention<Size> all)
{
    constexpr int HELD = Size / QUERY_LANES;
    __shared__ float keys[FUSED_KEYS][Size], values[FUSED_KEYS][Size];
    const Attention<Size> head = own_head(all);
    const int top = blockIdx.x * FUSED_QUERIES, lane = threadIdx.x;
    // A thread past the end repeats the last query, since it must help to load the tiles.
    const size_t query = min(top + static_cast<int>(threadIdx.y), head.length - 1);
    float wanted[HELD], sums[HELD] = {};
    for (int i = 0; i < HELD; i++)
        wanted[i] =
            __half2float(head.queries[query * Size + i * QUERY_LANES + lane]) * rsqrtf(Size);

    RunningTotal running = {LOWEST_SCORE, 0};
    const int end = last_key(head, top + FUSED_QUERIES - 1) + 1;
    for (int first = 0; first < end; first += FUSED_KEYS) {
        const int count = min(FUSED_KEYS, end - first);
        for (int i = thread_rank(); i < count * Size; i += block_size()) {
            keys[i / Size][i % Size] = head.keys[static_cast<size_t>(first) * Size + i];
            values[i / Size][i % Size] = head.values[static_cast<size_t>(first) * Size + i];
        }
        __syncthreads(); // The tiles are stored before any thread reads them.
        for (int key = 0; key < count; key++) {
            float score = 0;
            for (int i = 0; i < HELD; i++)
                score += wanted[i] * keys[key][i * QUERY_LANES + lane];
            for (int distance = 1; distance < QUERY_LANES; distance *= 2)
                score += __shfl_xor_sync(FULL_MASK, score, distance);
            if (first + key > last_key(head, query))
                score = -INFINITY;
            const float most = fmaxf(running.most, score);
            const float shrink = __expf(running.most - most), weight = __expf(score - most);
            running = {most, running.total * shrink + weight};
            for (int i = 0; i < HELD; i++)
                sums[i] = sums[i] * shrink + weight * values[key][i * QUERY_LANES + lane];
        }
        __syncthreads(); // Every thread has read them before the next round overwrites them.
    }
    if (top + static_cast<int>(threadIdx.y) >= head.length)
        return;
    for (int i = 0; i < HELD; i++)
        head.output[query * Size + i * QUERY_LANES + lane] = sums[i] / running.total;
}
//! [fused]

/** Launches attend_fused(). */
template <int Size>
cudaError_t launch_fused(Attention<Size> all, cudaStream_t stream)
{
    const dim3 grid(pieces(all.length, FUSED_QUERIES), all.heads);
    if (grid.x > 0 && grid.y > 0)
        attend_fused<<<grid, dim3(QUERY_LANES, FUSED_QUERIES), 0, stream>>>(all);
    return cudaGetLastError();
}
