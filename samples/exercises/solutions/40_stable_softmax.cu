// Exercise 40 (Hunt, lesson 18): Scores that are too large
//
// Each block is one warp, and takes one row of `columns` scores. Set each item of `out` to the
// exponential of its score, over the sum of the row's exponentials. A score may be any finite
// float, or -INFINITY if it is masked. A row that is all masked gets zeros. Results may differ from
// the exact ones by one part in 10,000, or by 1e-30.
//
// The starter passed its author's tests, whose scores were all between -1 and 1.

__global__ void softmax(const float *scores, float *out, int columns)
{
    scores += blockIdx.x * columns;
    out += blockIdx.x * columns;
    // SOLUTION
    float most = -INFINITY;
    for (int column = threadIdx.x; column < columns; column += 32)
        most = fmaxf(most, scores[column]);
    for (int distance = 1; distance < 32; distance *= 2)
        most = fmaxf(most, __shfl_xor_sync(0xffffffff, most, distance));
    if (most == -INFINITY)
        most = 0; // Every exponential is then 0, and none is NaN.
    // END
    float total = 0;
    for (int column = threadIdx.x; column < columns; column += 32)
        // SOLUTION
        total += expf(scores[column] - most);
    // STARTER
    //     total += expf(scores[column]);
    // END
    for (int distance = 1; distance < 32; distance *= 2)
        total += __shfl_xor_sync(0xffffffff, total, distance);
    for (int column = threadIdx.x; column < columns; column += 32)
        // SOLUTION
        out[column] = total == 0 ? 0 : expf(scores[column] - most) / total;
    // STARTER
    //     out[column] = expf(scores[column]) / total;
    // END
}
