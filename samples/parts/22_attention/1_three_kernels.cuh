/** @file
 *  Lesson 22, rung 1: attention as a product, a softmax and another product.
 *
 *  Each query scores every key by their dot product over sqrt(Size). The softmax of those scores
 *  weights the values, whose sum is the query's output. */
#pragma once
#include "parts/18_softmax/1_plain_softmax.cuh"

#include <cuda_fp16.h>

//! [problem]
/** Four arrays in device memory, each of `heads` by `length` rows of Size halves, with no gaps.
 * They are aligned to 16 bytes, and the output overlaps no other. Each head is a problem of its
 * own. */
template <int Size>
struct Attention {
    const half *queries; ///< What each position looks for.
    const half *keys;    ///< What each position is found by.
    const half *values;  ///< What each position hands on.
    half *output;        ///< A row for each query.
    int heads;           ///< Of the whole batch: 65,535 at most.
    int length;          ///< Positions in a sequence.
    bool is_causal;      ///< A query sees only the keys up to its own position.
};

/** The calling block's head, which is blockIdx.y. */
template <int Size>
__device__ Attention<Size> own_head(Attention<Size> all)
{
    const size_t start = static_cast<size_t>(blockIdx.y) * all.length * Size;
    return {all.queries + start, all.keys + start, all.values + start, all.output + start, 1,
            all.length,          all.is_causal};
}

/** The last key that this @p query sees. */
template <int Size>
__device__ int last_key(Attention<Size> head, int query)
{
    return head.is_causal ? min(query, head.length - 1) : head.length - 1;
}
//! [problem]

/** A block scores one query, with a thread for each key in turn. */
//! [three]
template <int Size>
__global__ void score_keys(Attention<Size> all, float *scores)
{
    const Attention<Size> head = own_head(all);
    const size_t query = blockIdx.x;
    scores += (static_cast<size_t>(blockIdx.y) * head.length + query) * head.length;
    for (int key = threadIdx.x; key < head.length; key += blockDim.x) {
        float dot = 0;
        for (int i = 0; i < Size; i++)
            dot += __half2float(head.queries[query * Size + i]) *
                   __half2float(head.keys[static_cast<size_t>(key) * Size + i]);
        scores[key] = key <= last_key(head, query) ? dot * rsqrtf(Size) : -INFINITY;
    }
}

/** A block makes one query's output, with a thread for each of its Size items. */
template <int Size>
__global__ void weigh_values(Attention<Size> all, const float *weights)
{
    const Attention<Size> head = own_head(all);
    const size_t query = blockIdx.x;
    weights += (static_cast<size_t>(blockIdx.y) * head.length + query) * head.length;
    float sum = 0;
    for (int key = 0; key < head.length; key++)
        sum +=
            weights[key] * __half2float(head.values[static_cast<size_t>(key) * Size + threadIdx.x]);
    head.output[query * Size + threadIdx.x] = sum;
}

/** Launches all three. @p scores has room for heads * length * length floats. */
template <int Size>
cudaError_t attend_in_three_kernels(Attention<Size> all, float *scores, cudaStream_t stream)
{
    if (all.heads == 0 || all.length == 0)
        return cudaSuccess;
    const dim3 grid(all.length, all.heads);
    score_keys<<<grid, Size, 0, stream>>>(all, scores);
    const size_t rows = static_cast<size_t>(all.heads) * all.length;
    if (const cudaError_t error = launch_by_rows(softmax_running<WARP_SIZE, float>, WARP_SIZE,
                                                 scores, scores, rows, all.length, stream))
        return error;
    weigh_values<<<grid, Size, 0, stream>>>(all, scores);
    return cudaGetLastError();
}
//! [three]
