// Exercise 52 (Fill, lesson 22): A small network
//
// Classify each of `rows` rows of `x`, which have `inputs` floats each, in four steps:
//
//   1. Layer norm: each item becomes (item - mean) / sqrt(variance + 0.00001), as in exercise 42.
//   2. A hidden layer: h[j] is b1[j] plus the sum of item[i] * w1[i][j], or 0 if that is negative.
//   3. The scores: s[j] is b2[j] plus the sum of h[i] * w2[i][j]. They may be in the hundreds.
//   4. Their softmax is the row of `p`.
//
// `w1` has `inputs` rows of `hidden` floats, and `w2` has `hidden` rows of `classes`. Each size is
// from 1 to 2000. All the arrays are in device memory, and only `p` may change. Allocate what else
// you need. Results may differ from the exact ones by one part in 500, or by 0.000001.
//
// Half of the points are for the results, and half for the speed.
//
// Budget: an estimated 30 microseconds on an H100 for all your kernels, with 48 rows, 100 inputs,
// 130 hidden values and 20 classes.

// SOLUTION
__device__ float warp_sum(float value)
{
    for (int distance = 1; distance < 32; distance *= 2)
        value += __shfl_xor_sync(0xffffffff, value, distance);
    return value;
}

// A warp for each row.
__global__ void normalise(const float *in, float *out, int columns)
{
    in += blockIdx.x * columns;
    out += blockIdx.x * columns;
    float sum = 0, squares = 0;
    for (int i = threadIdx.x; i < columns; i += 32)
        sum += in[i];
    const float mean = warp_sum(sum) / columns;
    for (int i = threadIdx.x; i < columns; i += 32)
        squares += (in[i] - mean) * (in[i] - mean);
    const float scale = rsqrtf(warp_sum(squares) / columns + 0.00001F);
    for (int i = threadIdx.x; i < columns; i += 32)
        out[i] = (in[i] - mean) * scale;
}

// A thread for each result. The bias and the lower limit are fused into the multiply.
__global__ void linear(const float *in, const float *weights, const float *biases, float *out,
                       int terms, int columns, float least)
{
    const int row = blockIdx.y, column = blockIdx.x * blockDim.x + threadIdx.x;
    if (column >= columns)
        return;
    float sum = biases[column];
    for (int i = 0; i < terms; ++i)
        sum += in[row * terms + i] * weights[i * columns + column];
    out[row * columns + column] = fmaxf(sum, least);
}

// A warp for each row, in place.
__global__ void softmax(float *scores, int columns)
{
    scores += blockIdx.x * columns;
    float most = -INFINITY, total = 0;
    for (int i = threadIdx.x; i < columns; i += 32)
        most = fmaxf(most, scores[i]);
    for (int distance = 1; distance < 32; distance *= 2)
        most = fmaxf(most, __shfl_xor_sync(0xffffffff, most, distance));
    for (int i = threadIdx.x; i < columns; i += 32)
        total += expf(scores[i] - most);
    total = warp_sum(total);
    for (int i = threadIdx.x; i < columns; i += 32)
        scores[i] = expf(scores[i] - most) / total;
}

// END
void classify(const float *x, const float *w1, const float *b1, const float *w2, const float *b2,
              float *p, int rows, int inputs, int hidden, int classes)
{
    // SOLUTION
    float *normal, *h;
    cudaMalloc(&normal, rows * inputs * sizeof(float));
    cudaMalloc(&h, rows * hidden * sizeof(float));
    normalise<<<rows, 32>>>(x, normal, inputs);
    linear<<<dim3((hidden + 63) / 64, rows), 64>>>(normal, w1, b1, h, inputs, hidden, 0);
    linear<<<dim3((classes + 63) / 64, rows), 64>>>(h, w2, b2, p, hidden, classes, -INFINITY);
    softmax<<<rows, 32>>>(p, classes);
    cudaFree(h);
    cudaFree(normal);
    // STARTER
    // // TODO: write the kernels, and launch them here.
    // END
}
