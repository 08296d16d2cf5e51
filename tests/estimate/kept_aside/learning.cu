// Kernels of machine learning and finance. The model was made without a look at these.
#include "../timing.cuh"

__global__ void layer_norm_by_threads(const float *in, const float *gain, float *out, int length)
{
    const int first = global_index() * length;
    float mean = 0, variance = 0;
    for (int i = 0; i < length; i++)
        mean += in[first + i];
    mean /= length;
    for (int i = 0; i < length; i++)
        variance += (in[first + i] - mean) * (in[first + i] - mean);
    const float scale = rsqrtf(variance / length + 1e-5f);
    for (int i = 0; i < length; i++)
        out[first + i] = (in[first + i] - mean) * scale * gain[i];
}

__global__ void layer_norm_by_blocks(const float *in, const float *gain, float *out, int length)
{
    __shared__ float sums[256], squares[256];
    const int first = blockIdx.x * length, t = threadIdx.x;
    float sum = 0, square = 0;
    for (int i = t; i < length; i += 256) {
        sum += in[first + i];
        square += in[first + i] * in[first + i];
    }
    sums[t] = sum;
    squares[t] = square;
    __syncthreads();
    for (int step = 128; step > 0; step >>= 1) {
        if (t < step) {
            sums[t] += sums[t + step];
            squares[t] += squares[t + step];
        }
        __syncthreads();
    }
    const float mean = sums[0] / length, scale = rsqrtf(squares[0] / length - mean * mean + 1e-5f);
    for (int i = t; i < length; i += 256)
        out[first + i] = (in[first + i] - mean) * scale * gain[i];
}

static void time_layer_norm()
{
    const int rows = 8192, length = 768;
    float *in = fractions(rows * length), *gain = fractions(length),
          *out = zeros<float>(rows * length);
    TIME("thread-per-row", layer_norm_by_threads<<<rows / 64, 64>>>(in, gain, out, length));
    TIME("block-per-row", layer_norm_by_blocks<<<rows, 256>>>(in, gain, out, length));
}

__device__ float gelu(float x)
{
    return .5f * x * (1 + tanhf(.79788456f * (x + .044715f * x * x * x)));
}

template <bool Bias, bool Gelu, bool Residual>
__global__ void activate(const float *in, const float *bias, const float *skip, float *out,
                         int length)
{
    const int i = global_index();
    float x = in[i];
    if (Bias)
        x += bias[i % length];
    if (Gelu)
        x = gelu(x);
    if (Residual)
        x += skip[i];
    out[i] = x;
}

static void time_activation()
{
    const int length = 3072, n = 4096 * length, blocks = n / 512;
    float *in = fractions(n), *bias = fractions(length), *skip = zeros<float>(n),
          *out = zeros<float>(n);
    TIME("three-kernels",
         activate<true, false, false><<<blocks, 512>>>(in, bias, skip, out, length);
         activate<false, true, false><<<blocks, 512>>>(out, bias, skip, out, length);
         activate<false, false, true><<<blocks, 512>>>(out, bias, skip, out, length));
    TIME("fused", activate<true, true, true><<<blocks, 512>>>(in, bias, skip, out, length));
}

template <typename T>
__global__ void price_calls(const T *spot, const T *years, T *price)
{
    const T s = 20 + 10 * spot[global_index()], t = years[global_index()] + (T).25;
    const T strike = 25, rate = (T).02, deviation = (T).3 * sqrt(t), root_half = (T).70710678;
    const T d = (log(s / strike) + rate * t) / deviation + deviation / 2;
    price[global_index()] = s * erfc(-d * root_half) / 2 -
                            strike * exp(-rate * t) * erfc((deviation - d) * root_half) / 2;
}

static void time_options()
{
    const int n = 1 << 22;
    float *spot = fractions(n), *years = fractions(n), *price = zeros<float>(n);
    double *wide_spot = fractions<double>(n), *wide_years = fractions<double>(n);
    double *wide_price = zeros<double>(n);
    TIME("float", price_calls<<<n / 128, 128>>>(spot, years, price));
    TIME("double", price_calls<<<n / 128, 128>>>(wide_spot, wide_years, wide_price));
}

__global__ void nearest_centre(const float *points, const float *centres, int *labels,
                               int point_step, int axis_step)
{
    float best = INFINITY;
    int label = 0;
    for (int centre = 0; centre < 32; centre++) {
        float distance = 0;
        for (int axis = 0; axis < 64; axis++) {
            const float d = points[global_index() * point_step + axis * axis_step] -
                            centres[centre * 64 + axis];
            distance += d * d;
        }
        if (distance < best) {
            best = distance;
            label = centre;
        }
    }
    labels[global_index()] = label;
}

static void time_k_means()
{
    const int n = 1 << 17;
    float *points = fractions(n * 64), *centres = fractions(32 * 64);
    int *labels = zeros<int>(n);
    TIME("point-major", nearest_centre<<<n / 256, 256>>>(points, centres, labels, 64, 1));
    TIME("axis-major", nearest_centre<<<n / 256, 256>>>(points, centres, labels, 1, n));
}

template <typename T>
__global__ void linear_layer(const T *x, const T *weights, T *y, int inputs, int outputs)
{
    const int output = global_index(), row = blockIdx.y * blockDim.y + threadIdx.y;
    T sum = 0;
    for (int k = 0; k < inputs; k++)
        sum += x[row * inputs + k] * weights[k * outputs + output];
    y[row * outputs + output] = sum;
}

__global__ void linear_layer_in_memory(const float *x, const float *weights, float *y, int inputs,
                                       int outputs)
{
    const int output = global_index(), row = blockIdx.y * blockDim.y + threadIdx.y;
    y[row * outputs + output] = 0;
    for (int k = 0; k < inputs; k++)
        y[row * outputs + output] += x[row * inputs + k] * weights[k * outputs + output];
}

// A block makes 64 x 64 outputs, and a thread 8 of one column.
__global__ void linear_layer_columns(const float *x, const float *weights, float *y, int inputs,
                                     int outputs)
{
    __shared__ float x_tile[64][8], weight_tile[8][64];
    const int column = threadIdx.x % 64, group = threadIdx.x / 64;
    const int top = blockIdx.y * 64, left = blockIdx.x * 64;
    float sums[8] = {};
    for (int first = 0; first < inputs; first += 8) {
        x_tile[threadIdx.x / 8][threadIdx.x % 8] =
            x[(top + threadIdx.x / 8) * inputs + first + threadIdx.x % 8];
        weight_tile[group][column] = weights[(first + group) * outputs + left + column];
        __syncthreads();
        for (int k = 0; k < 8; k++)
            for (int i = 0; i < 8; i++)
                sums[i] += x_tile[group * 8 + i][k] * weight_tile[k][column];
        __syncthreads();
    }
    for (int i = 0; i < 8; i++)
        y[(top + group * 8 + i) * outputs + left + column] = sums[i];
}

static void time_linear_layer()
{
    const int rows = 2048, inputs = 256, outputs = 512;
    float *x = fractions(rows * inputs), *weights = fractions(inputs * outputs),
          *y = zeros<float>(rows * outputs);
    double *wide_x = fractions<double>(rows * inputs),
           *wide_weights = fractions<double>(inputs * outputs);
    double *wide_y = zeros<double>(rows * outputs);
    const dim3 grid(outputs / 16, rows / 16), block(16, 16);
    TIME("plain", linear_layer<<<grid, block>>>(x, weights, y, inputs, outputs));
    TIME("double", linear_layer<<<grid, block>>>(wide_x, wide_weights, wide_y, inputs, outputs));
    TIME("sum-in-memory", linear_layer_in_memory<<<grid, block>>>(x, weights, y, inputs, outputs));
    TIME("columns-of-8", linear_layer_columns<<<dim3(outputs / 64, rows / 64), 512>>>(
                             x, weights, y, inputs, outputs));
}

__global__ void column_sums(const float *in, float *sums, int rows, int length)
{
    float sum = 0;
    for (int row = blockIdx.y; row < rows; row += gridDim.y)
        sum += in[row * length + global_index()];
    atomicAdd(&sums[global_index()], sum);
}

static void time_bias_gradient()
{
    const int rows = 8192, length = 1024;
    float *in = fractions(rows * length), *sums = zeros<float>(length);
    TIME("thread-per-column", column_sums<<<length / 256, 256>>>(in, sums, rows, length));
    TIME("128-slices", column_sums<<<dim3(length / 256, 128), 256>>>(in, sums, rows, length));
    TIME("atomic-each", column_sums<<<dim3(length / 256, rows), 256>>>(in, sums, rows, length));
}

__global__ void embed_by_threads(const int *tokens, const float *table, float *out, int length)
{
    for (int i = 0; i < length; i++)
        out[global_index() * length + i] = table[tokens[global_index()] * length + i];
}

__global__ void embed_by_items(const int *tokens, const float *table, float *out, int length)
{
    const int i = global_index();
    out[i] = table[tokens[i / length] * length + i % length];
}

static void time_embedding()
{
    const int count = 16384, words = 30000, length = 512;
    int *tokens = device_array<int>(count, [](unsigned i) { return scramble(i) % words; });
    float *table = zeros<float>(words * length), *out = zeros<float>(count * length);
    TIME("thread-per-token", embed_by_threads<<<count / 128, 128>>>(tokens, table, out, length));
    TIME("thread-per-item",
         embed_by_items<<<count * length / 256, 256>>>(tokens, table, out, length));
}

int main(int, char **arguments)
{
    family(arguments, "layer-norm", time_layer_norm);
    family(arguments, "activation", time_activation);
    family(arguments, "options", time_options);
    family(arguments, "k-means", time_k_means);
    family(arguments, "linear-layer", time_linear_layer);
    family(arguments, "bias-gradient", time_bias_gradient);
    family(arguments, "embedding", time_embedding);
}
