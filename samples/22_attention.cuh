/** @file
 *  Lesson 22, rung 3: fused attention on tensor cores, by the method of FlashAttention-2. */
#pragma once
#include "parts/22_attention/1_three_kernels.cuh"
#include "parts/22_attention/2_fused.cuh"
#include "parts/22_attention/3_warp_steps.cuh"

constexpr int ATTENTION_THREADS = 128; ///< Threads in a block.
constexpr int BLOCK_QUERIES = 128;     ///< Queries of its four warps.

/** A block's shared memory. The more sums a lane has, the fewer scores fit in its registers. */
template <int Size>
struct AttentionTiles {
    static constexpr int KEYS = Size == 64 ? 128 : 64; ///< Keys in a tile.
    HalfTile<BLOCK_QUERIES, Size> queries;             ///< They stay to the end.
    HalfTile<KEYS, Size> keys;                         ///< These come while the values are used.
    HalfTile<KEYS, Size> values;                       ///< These come while the keys are used.
};

/** Starts to copy rows from @p first on, out of the @p length at @p rows. */
template <int Rows, int Size>
__device__ void fetch_rows(HalfTile<Rows, Size> &tile, const half *rows, int first, int length)
{
    fill_tile<Copying::ASYNC, ATTENTION_THREADS>(tile, rows + place_of(first, 0, Size), Size,
                                                 length - first, Size);
    __pipeline_commit();
}

/** Divides one @p row of the lane's @p sums by its total, and stores it. */
template <int Size>
__device__ void store_output(Attention<Size> head, int top, RowBlock<Size> &sums, float total,
                             int row)
{
    for (int distance = 1; distance < 4; distance *= 2)
        total += __shfl_xor_sync(FULL_MASK, total, distance);
    const int query = top + query_of(row);
    if (query >= head.length)
        return;
    const float share = 1 / total;
    half2 *output = reinterpret_cast<half2 *>(head.output + place_of(query, 0, Size));
#pragma unroll
    for (int group = 0; group < Size / 8; group++) {
        const float *pair = pair_in(sums, row, group);
        output[4 * group + threadIdx.x % 4] = __floats2half2_rn(pair[0] * share, pair[1] * share);
    }
}

/** It is rung 2 with a tile of keys in the place of one key. */
//! [kernel]
template <int Size>
__global__ void __launch_bounds__(ATTENTION_THREADS, 2) attend_by_mma(Attention<Size> all)
{
    constexpr int KEYS = AttentionTiles<Size>::KEYS;
    extern __shared__ uint4 room[];
    auto &tiles = *reinterpret_cast<AttentionTiles<Size> *>(room);
    const Attention<Size> head = own_head(all);
    // Under a causal mask the last queries have the most work, so their blocks start first.
    const int top = (gridDim.x - 1 - blockIdx.x) * BLOCK_QUERIES;
    const int end = last_key(head, top + BLOCK_QUERIES - 1) + 1;
    fetch_rows(tiles.queries, head.queries, top, head.length);
    fetch_rows(tiles.keys, head.keys, 0, end);

    RowBlock<Size> sums = {};
    RunningTotal running[LANE_ROWS];
    for (RunningTotal &each : running)
        each = {LOWEST_SCORE, 0};
    for (int first = 0; first < end; first += KEYS) {
        __pipeline_wait_prior(0);
        __syncthreads(); // The keys have come, and no warp still loads the last values.
        fetch_rows(tiles.values, head.values, first, end);
        RowBlock<KEYS> scores = {};
        add_scores(scores, tiles.queries, tiles.keys);

        __pipeline_wait_prior(0);
        __syncthreads(); // The values have come, and no warp still loads these keys.
        if (first + KEYS < end)
            fetch_rows(tiles.keys, head.keys, first + KEYS, end);
        if (first + KEYS - 1 > last_key(head, top))
            mask_scores<KEYS>(scores, head, top, first);
#pragma unroll
        for (int row = 0; row < LANE_ROWS; row++)
            weigh_row<KEYS, Size>(scores, sums, running[row], row);
        add_values(sums, scores, tiles.values);
    }
#pragma unroll
    for (int row = 0; row < LANE_ROWS; row++)
        store_output(head, top, sums, running[row].total, row);
}
//! [kernel]

/** Computes attention for heads of Size 64 or 128 and of any length, with no scratch memory.
 *
 *  Scores and sums are floats, and the weights are rounded to half. Before sm_80 it uses rung 2. */
template <int Size>
cudaError_t device_attention(Attention<Size> all, cudaStream_t stream = nullptr)
{
    static_assert(Size == 64 || Size == 128, "a head has 64 or 128 items");
    constexpr int BYTES = sizeof(AttentionTiles<Size>);
    const auto kernel = attend_by_mma<Size>;
    if (check_for_mma(kernel) != cudaSuccess)
        return launch_fused(all, stream);
    if (const cudaError_t error =
            cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, BYTES))
        return error;
    const dim3 grid(pieces(all.length, BLOCK_QUERIES), all.heads);
    if (grid.x > 0 && grid.y > 0)
        kernel<<<grid, ATTENTION_THREADS, BYTES, stream>>>(all);
    return cudaGetLastError();
}
