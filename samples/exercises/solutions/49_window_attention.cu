// Exercise 49 (Trim, lesson 22): Attention in one launch
//
// `queries`, `keys`, `values` and `out` each have `length` rows of 32 floats, in device memory.
// Query t sees the last `window` keys up to key t, or as many as there are. `length` is at least 1,
// and `window` is from 1 to 100. A score is the dot product of a query and a key, over sqrt(32),
// and may be in the hundreds. Row t of `out` is the sum of the values, weighted by the softmax of
// query t's scores. Results may differ from the exact ones by 0.001.
//
// The starter is right, but passes all the scores through global memory.
//
// Budget: one launch. An estimated 12 microseconds on an H100, for a length of 300 and a window
// of 16.

// SOLUTION
__global__ void attend(const float *queries, const float *keys, const float *values, float *out,
                       int window)
{
    const int query = blockIdx.x, lane = threadIdx.x;
    const float wanted = queries[32 * query + lane] * rsqrtf(32);
    float most = -INFINITY, total = 0, sum = 0;
    for (int key = max(0, query - window + 1); key <= query; ++key) {
        float score = wanted * keys[32 * key + lane];
        for (int distance = 1; distance < 32; distance *= 2)
            score += __shfl_xor_sync(0xffffffff, score, distance);
        const float new_most = fmaxf(most, score);
        const float shrink = expf(most - new_most), weight = expf(score - new_most);
        total = total * shrink + weight;
        sum = sum * shrink + weight * values[32 * key + lane];
        most = new_most;
    }
    out[32 * query + lane] = sum / total;
}
// STARTER
// // A block for each query, and a thread for each key of its window, from the latest back.
// __global__ void score_keys(const float *queries, const float *keys, float *scores)
// {
//     const int query = blockIdx.x, key = query - threadIdx.x;
//     if (key < 0)
//         return;
//     float dot = 0;
//     for (int i = 0; i < 32; ++i)
//         dot += queries[32 * query + i] * keys[32 * key + i];
//     scores[query * blockDim.x + threadIdx.x] = dot * rsqrtf(32);
// }
//
// // A block for each query, and a thread for each item of its output.
// __global__ void weigh_values(const float *scores, const float *values, float *out, int window)
// {
//     const int query = blockIdx.x, seen = min(window, query + 1);
//     float most = -INFINITY, total = 0, sum = 0;
//     for (int back = 0; back < seen; ++back)
//         most = fmaxf(most, scores[query * window + back]);
//     for (int back = 0; back < seen; ++back) {
//         const float weight = expf(scores[query * window + back] - most);
//         total += weight;
//         sum += weight * values[32 * (query - back) + threadIdx.x];
//     }
//     out[32 * query + threadIdx.x] = sum / total;
// }
// END

void attention(const float *queries, const float *keys, const float *values, float *out, int length,
               int window)
{
    // SOLUTION
    attend<<<length, 32>>>(queries, keys, values, out, window);
    // STARTER
    // float *scores;
    // cudaMalloc(&scores, length * window * sizeof(float));
    // score_keys<<<length, window>>>(queries, keys, scores);
    // weigh_values<<<length, 32>>>(scores, values, out, window);
    // cudaFree(scores);
    // END
}
