// The usual ladders of a first course.
#include "../timing.cuh"

__global__ void add(const float *a, const float *b, float *c, int n)
{
    int i = global_index();
    if (i < n)
        c[i] = a[i] + b[i];
}

__global__ void add_loop(const float *a, const float *b, float *c, int n)
{
    for (int i = global_index(); i < n; i += gridDim.x * blockDim.x)
        c[i] = a[i] + b[i];
}

__global__ void add_runs(const float *a, const float *b, float *c)
{
    for (int i = global_index() * 32, end = i + 32; i < end; i++)
        c[i] = a[i] + b[i];
}

__global__ void add_wide(const float4 *a, const float4 *b, float4 *c)
{
    float4 x = a[global_index()], y = b[global_index()];
    c[global_index()] = make_float4(x.x + y.x, x.y + y.y, x.z + y.z, x.w + y.w);
}

template <int Rung>
__global__ void tree(const float *a, float *sums)
{
    __shared__ float s[256];
    unsigned t = threadIdx.x;
    s[t] = a[global_index()];
    __syncthreads();
    for (unsigned step = 1; step < blockDim.x; step *= 2) {
        if (Rung == 1 && t % (2 * step) == 0)
            s[t] += s[t + step];
        if (Rung == 2 && 2 * step * t < blockDim.x)
            s[2 * step * t] += s[2 * step * t + step];
        if (Rung == 3 && t < blockDim.x / 2 / step)
            s[t] += s[t + blockDim.x / 2 / step];
        __syncthreads();
    }
    if (!t)
        sums[blockIdx.x] = s[0];
}

__global__ void sum_shuffles(const float *a, float *sum, int n)
{
    float x = 0;
    for (int i = global_index(); i < n; i += gridDim.x * blockDim.x)
        x += a[i];
    for (int d = 16; d; d /= 2)
        x += __shfl_down_sync(~0u, x, d);
    if (threadIdx.x % 32 == 0)
        atomicAdd(sum, x);
}

__global__ void sum_atomics(const float *a, float *sum)
{
    atomicAdd(sum, a[global_index()]);
}

__global__ void transpose(const float *a, float *b, int n, bool by_rows)
{
    int x = blockIdx.x * 32 + threadIdx.x;
    for (int y = blockIdx.y * 32 + threadIdx.y; y < blockIdx.y * 32 + 32; y += 8)
        if (by_rows)
            b[x * n + y] = a[y * n + x];
        else
            b[y * n + x] = a[x * n + y];
}

template <int Pad>
__global__ void transpose_tiles(const float *a, float *b, int n)
{
    __shared__ float tile[32][32 + Pad];
    for (int y = threadIdx.y; y < 32; y += 8)
        tile[y][threadIdx.x] = a[(blockIdx.y * 32 + y) * n + blockIdx.x * 32 + threadIdx.x];
    __syncthreads();
    for (int y = threadIdx.y; y < 32; y += 8)
        b[(blockIdx.x * 32 + y) * n + blockIdx.y * 32 + threadIdx.x] = tile[threadIdx.x][y];
}

__global__ void multiply(const float *a, const float *b, float *c, int n, bool coalesced)
{
    int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 8 + threadIdx.y;
    int row = coalesced ? y : x, column = coalesced ? x : y;
    float sum = 0;
    for (int k = 0; k < n; k++)
        sum += a[row * n + k] * b[k * n + column];
    c[row * n + column] = sum;
}

template <int T>
__global__ void multiply_tiles(const float *a, const float *b, float *c, int n)
{
    __shared__ float sa[T][T], sb[T][T];
    int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * T + y, column = blockIdx.x * T + x;
    float sum = 0;
    for (int t = 0; t < n; t += T) {
        sa[y][x] = a[row * n + t + x];
        sb[y][x] = b[(t + y) * n + column];
        __syncthreads();
        for (int k = 0; k < T; k++)
            sum += sa[y][k] * sb[k][x];
        __syncthreads();
    }
    c[row * n + column] = sum;
}

__global__ void multiply_registers(const float *a, const float *b, float *c, int n)
{
    __shared__ float sa[64][17], sb[16][64];
    int x = threadIdx.x % 16, y = threadIdx.x / 16;
    float sum[4][4] = {};
    for (int t = 0; t < n; t += 16) {
        for (int i = 0; i < 4; i++) {
            sa[y + 16 * i][x] = a[(blockIdx.y * 64 + y + 16 * i) * n + t + x];
            sb[y][x + 16 * i] = b[(t + y) * n + blockIdx.x * 64 + x + 16 * i];
        }
        __syncthreads();
        for (int k = 0; k < 16; k++)
            for (int i = 0; i < 4; i++)
                for (int j = 0; j < 4; j++)
                    sum[i][j] += sa[y + 16 * i][k] * sb[k][x + 16 * j];
        __syncthreads();
    }
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++)
            c[(blockIdx.y * 64 + y + 16 * i) * n + blockIdx.x * 64 + x + 16 * j] = sum[i][j];
}

__global__ void count_global(const unsigned char *a, unsigned *counts, int n)
{
    for (int i = global_index(); i < n; i += gridDim.x * blockDim.x)
        atomicAdd(&counts[a[i]], 1);
}

__global__ void count_shared(const unsigned char *a, unsigned *counts, int n)
{
    __shared__ unsigned mine[256];
    mine[threadIdx.x] = 0;
    __syncthreads();
    for (int i = global_index(); i < n; i += gridDim.x * blockDim.x)
        atomicAdd(&mine[a[i]], 1);
    __syncthreads();
    atomicAdd(&counts[threadIdx.x], mine[threadIdx.x]);
}

const int n = 1 << 24, some = 1024;

static void time_add()
{
    float *a = fractions(n), *b = fractions(n), *c = zeros<float>(n);
    TIME("one-each", add<<<n / 256, 256>>>(a, b, c, n));
    TIME("blocks-of-32", add<<<n / 32, 32>>>(a, b, c, n));
    TIME("grid-stride", add_loop<<<some, 256>>>(a, b, c, n));
    TIME("one-block", add_loop<<<1, 256>>>(a, b, c, n));
    TIME("runs-of-32", add_runs<<<n / 32 / 256, 256>>>(a, b, c));
    TIME("float4", add_wide<<<n / 1024, 256>>>((float4 *)a, (float4 *)b, (float4 *)c));
}

static void time_sum()
{
    float *a = fractions(n), *sums = zeros<float>(n / 256);
    TIME("atomic-each", sum_atomics<<<n / 256, 256>>>(a, sums));
    TIME("divergent", tree<1><<<n / 256, 256>>>(a, sums));
    TIME("bank-conflicts", tree<2><<<n / 256, 256>>>(a, sums));
    TIME("halving", tree<3><<<n / 256, 256>>>(a, sums));
    TIME("shuffles", sum_shuffles<<<some, 256>>>(a, sums, n));
}

static void time_transpose()
{
    const int side = 4096;
    float *a = fractions(n), *b = zeros<float>(n);
    const dim3 grid(side / 32, side / 32), block(32, 8);
    TIME("strided-writes", transpose<<<grid, block>>>(a, b, side, true));
    TIME("strided-reads", transpose<<<grid, block>>>(a, b, side, false));
    TIME("tile", transpose_tiles<0><<<grid, block>>>(a, b, side));
    TIME("padded-tile", transpose_tiles<1><<<grid, block>>>(a, b, side));
}

static void time_multiply()
{
    const int m = 1024;
    float *a = fractions(m * m), *b = fractions(m * m), *c = zeros<float>(m * m);
    const dim3 grid(m / 32, m / 8), block(32, 8);
    TIME("uncoalesced", multiply<<<grid, block>>>(a, b, c, m, false));
    TIME("coalesced", multiply<<<grid, block>>>(a, b, c, m, true));
    TIME("tile-16", multiply_tiles<16><<<dim3(m / 16, m / 16), dim3(16, 16)>>>(a, b, c, m));
    TIME("tile-32", multiply_tiles<32><<<dim3(m / 32, m / 32), dim3(32, 32)>>>(a, b, c, m));
    TIME("registers", multiply_registers<<<dim3(m / 64, m / 64), 256>>>(a, b, c, m));
}

static void time_histogram()
{
    auto *even = device_array<unsigned char>(n, scramble);
    auto *same = device_array<unsigned char>(n, [](unsigned) { return 7; });
    auto *counts = zeros<unsigned>(256);
    TIME("global-uniform", count_global<<<some, 256>>>(even, counts, n));
    TIME("global-constant", count_global<<<some, 256>>>(same, counts, n));
    TIME("shared-uniform", count_shared<<<some, 256>>>(even, counts, n));
    TIME("shared-constant", count_shared<<<some, 256>>>(same, counts, n));
}

int main(int, char **arguments)
{
    family(arguments, "add", time_add);
    family(arguments, "sum", time_sum);
    family(arguments, "transpose", time_transpose);
    family(arguments, "multiply", time_multiply);
    family(arguments, "histogram", time_histogram);
}
