// NaNs that a kernel makes, and whole numbers that a GPU computes only nearly. See cases.cuh.
// Each kernel gets zeros, from which it makes values that no compiler knows.
#include "cases.cuh"
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <math.h>

// clang-format off
__global__ void empty_mean(int *data, bool fixed)
{
    const float sum = (float)data[0], count = (float)data[1];
    const float mean = sum / count; // empty_mean: warning: not-a-number: thread 0 computes 0 / 0, which is NaN
    ((float *)data)[2] = fixed && count == 0 ? 0 : mean * 2 + 1;
}

template <typename T>
__device__ T deviation(T squares, T mean)
{
    return sqrt(squares - mean * mean); // negative_variance: warning: not-a-number: thread 0 computes sqrt(-1)
}

__global__ void negative_variance(int *data, bool fixed)
{
    ((double *)data)[1] = 1 / deviation<double>(data[0] + 2 * fixed, 1);
}

__global__ void large_scores(int *data, bool fixed)
{
    __shared__ float total;
    const float score = 100.f + (float)(threadIdx.x + data[0]);
    const float weight = expf(fixed ? score - 131 : score);
    if (threadIdx.x == 0)
        total = 0;
    __syncthreads();
    atomicAdd(&total, weight);
    __syncthreads();
    ((float *)data)[32 + threadIdx.x] = weight / total; // large_scores: warning: not-a-number: thread
}

__global__ void entropy(int *data, bool fixed)
{
    const float p = (float)data[0];
    const float logarithm = logf(p);
    float term = -p * logarithm; // entropy: warning: not-a-number: thread
    term = __shfl_xor_sync(ALL, fixed && p == 0 ? 0 : term, 1);
    atomicAdd((float *)data + 1, term);
}

__global__ void opposite_infinities(int *data, bool fixed)
{
    const float term = threadIdx.x || fixed ? INFINITY : -INFINITY;
    atomicAdd((float *)data, term); // opposite_infinities: warning: not-a-number: thread
}

__global__ void unit_vector(int *data, bool fixed)
{
    const float x = (float)(data[0] + fixed), scale = rsqrtf(x * x);
    ((float4 *)data)[1] = make_float4(1, 2, x * scale, 3); // unit_vector: warning: not-a-number: thread 0 computes 0 * inf
}

__global__ void half_overflow(int *data, bool fixed)
{
    const __half x = (float)(data[0] + (fixed ? 30 : 300)), square = x * x;
    // NOLINTNEXTLINE(misc-redundant-expression)
    const __half none = square - square; // half_overflow: warning: not-a-number: thread 0 computes inf - inf
    ((__half *)data)[3] = none + x;
}

__global__ void bfloat_pair(int *data, bool fixed)
{
    const __nv_bfloat16 x = (float)(data[0] + fixed);
    const __nv_bfloat162 pair = {x, __hdiv(x, x)}; // bfloat_pair: warning: not-a-number: thread 0 computes 0 / 0
    ((__nv_bfloat162 *)data)[1] = pair;
}

__global__ void through_half(int *data, bool fixed)
{
    const __half root = sqrtf((float)data[0] - !fixed); // through_half: warning: not-a-number: thread 0 computes sqrtf(-1)
    ((float *)data)[1] = __half2float(root) + 1;
}

__global__ void fast_power(int *data, bool fixed)
{
    const float x = (float)data[0] - 2;
    ((float *)data)[1] = fixed ? x * x : __powf(x, 2); // fast_power: warning: not-a-number: thread 0 computes __powf(-2, 2)
}

/** All its other NaNs are harmless, and must not be blamed for the last. */
__global__ void harmless_nans(int *data, bool fixed)
{
    __shared__ float tile[32];
    float *out = (float *)data + 64 + 8 * threadIdx.x;
    const float zero = (float)data[0], given = __int_as_float(data[1] - 1);
    tile[threadIdx.x] = zero / (float)(threadIdx.x < 20); // Idle lanes.
    __syncthreads();
    out[0] = tile[threadIdx.x % 20];
    out[1] = fmaxf(logf(zero - 1), 0);
    out[2] = given * 2 + sqrtf(given);
    out[3] = threadIdx.x % 2 ? NAN : 0.0f / 0.0f;
    out[4] = 1 / (1 + expf(200 + zero)) + __half2float(__hmax(hsqrt(__half(zero - 1)), 0.f));
    data[32 + threadIdx.x] = INT_MAX;
    out[5] = fixed ? 0 : acosf(zero + 2); // harmless_nans: warning: not-a-number: thread
}

__global__ void power_stride(int *data, bool fixed)
{
    const int d = data[0] + 3;
    data[1] = fixed ? (int)round(pow(2, d)) : (int)pow(2, d); // power_stride: warning: overflow: thread 0 cuts the result of pow(2, 3) down
}

__global__ void power_index(int *data, bool fixed)
{
    const double stride = pow(2.0, data[0] + 4);
    const int index = (threadIdx.x + 3) * stride - 1 + (fixed ? 0.5 : 0); // power_index: warning: overflow: thread 0 cuts the result of pow(2, 4)
    data[index] = (int)powf(2, (float)index / 47);
}

__global__ void tree_depth(int *data, bool fixed)
{
    const double n = data[0] + 64;
    data[1] = (int)log2(n + 1) + (int)log2f((float)n);
    data[2] = (unsigned)(fixed ? ceil(log2(n)) : floor(log2(n))); // tree_depth: warning: overflow: thread 0 cuts the result of log2(64)
}
// clang-format on

static void run_chosen_case()
{
    CASE(empty_mean, 1, 1);
    CASE(negative_variance, 1, 1);
    CASE(large_scores, 1, 32);
    CASE(entropy, 3, 32);
    CASE(opposite_infinities, 1, 2);
    CASE(unit_vector, 1, 1);
    CASE(half_overflow, 1, 1);
    CASE(bfloat_pair, 1, 1);
    CASE(through_half, 1, 1);
    CASE(fast_power, 1, 1);
    CASE(harmless_nans, 1, 32);
    CASE(power_stride, 1, 1);
    CASE(power_index, 1, 1);
    CASE(tree_depth, 1, 1);
}
