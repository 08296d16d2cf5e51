// Exercise 42 (Trim, lesson 18): A layer norm for the whole GPU
//
// `in` has `rows` rows of `columns` floats, and both counts are at least 1. Set each item of `out`
// to (x - mean) / sqrt(variance + 0.00001), with the mean and the variance of its row. The variance
// is the mean of the squared distances from the mean. Items may be as large as 1000, and close
// together. Results may differ from the exact ones by 0.005. Both arrays are in device memory.
//
// The starter is right, but gives each row only one thread.
//
// Budget: an estimated 7 microseconds on an H100, for 140 rows of 500.

// SOLUTION
__device__ float warp_sum(float value)
{
    for (int distance = 1; distance < 32; distance *= 2)
        value += __shfl_xor_sync(0xffffffff, value, distance);
    return value;
}

// END
__global__ void normalise(const float *in, float *out, int rows, int columns)
{
    // SOLUTION
    const int row = blockIdx.x * blockDim.y + threadIdx.y;
    // STARTER
    // const int row = blockIdx.x * blockDim.x + threadIdx.x;
    // END
    if (row >= rows)
        return;
    in += row * columns;
    out += row * columns;
    float sum = 0, squares = 0;
    // SOLUTION
    for (int column = threadIdx.x; column < columns; column += 32)
        sum += in[column];
    const float mean = warp_sum(sum) / columns;
    for (int column = threadIdx.x; column < columns; column += 32)
        squares += (in[column] - mean) * (in[column] - mean);
    const float scale = rsqrtf(warp_sum(squares) / columns + 0.00001F);
    for (int column = threadIdx.x; column < columns; column += 32)
        out[column] = (in[column] - mean) * scale;
    // STARTER
    // for (int column = 0; column < columns; ++column)
    //     sum += in[column];
    // const float mean = sum / columns;
    // for (int column = 0; column < columns; ++column)
    //     squares += (in[column] - mean) * (in[column] - mean);
    // const float scale = rsqrtf(squares / columns + 0.00001F);
    // for (int column = 0; column < columns; ++column)
    //     out[column] = (in[column] - mean) * scale;
    // END
}

void layer_norm(const float *in, float *out, int rows, int columns)
{
    // SOLUTION
    normalise<<<(rows + 1) / 2, dim3(32, 2)>>>(in, out, rows, columns);
    // STARTER
    // normalise<<<(rows + 127) / 128, 128>>>(in, out, rows, columns);
    // END
}
