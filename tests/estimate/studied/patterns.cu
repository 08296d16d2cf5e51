// Kernels in which threads share data: filters, stencils, rows and scans.
#include "../timing.cuh"

const int radius = 3, width = 2 * radius + 1;
__constant__ float constant_weights[width * width];

template <bool Constant>
__global__ void filter(const float *in, const float *weights, float *out, int side)
{
    const int x = global_index(), y = blockIdx.y * blockDim.y + threadIdx.y;
    float sum = 0;
    for (int j = 0; j < width; j++)
        for (int i = 0; i < width; i++) {
            const int column = x + i - radius, row = y + j - radius;
            if (column >= 0 && column < side && row >= 0 && row < side)
                sum += in[row * side + column] *
                       (Constant ? constant_weights : weights)[j * width + i];
        }
    out[y * side + x] = sum;
}

__global__ void filter_tiles(const float *in, float *out, int side)
{
    __shared__ float tile[32 + 2 * radius][32 + 2 * radius];
    for (int j = threadIdx.y; j < 32 + 2 * radius; j += 32)
        for (int i = threadIdx.x; i < 32 + 2 * radius; i += 32) {
            const int column = blockIdx.x * 32 + i - radius, row = blockIdx.y * 32 + j - radius;
            const bool inside = column >= 0 && column < side && row >= 0 && row < side;
            tile[j][i] = inside ? in[row * side + column] : 0;
        }
    __syncthreads();
    float sum = 0;
    for (int j = 0; j < width; j++)
        for (int i = 0; i < width; i++)
            sum += tile[threadIdx.y + j][threadIdx.x + i] * constant_weights[j * width + i];
    out[(blockIdx.y * 32 + threadIdx.y) * side + global_index()] = sum;
}

static void time_filter()
{
    const int side = 2048;
    float *in = fractions(side * side), *out = zeros<float>(side * side);
    float *weights = fractions(width * width);
    const dim3 grid(side / 32, side / 32), block(32, 32);
    TIME("global-weights", filter<false><<<grid, block>>>(in, weights, out, side));
    TIME("constant-weights", filter<true><<<grid, block>>>(in, weights, out, side));
    TIME("tile", filter_tiles<<<grid, block>>>(in, out, side));
}

__global__ void stencil(const float *in, float *out, int side)
{
    const int x = global_index(), y = blockIdx.y * blockDim.y + threadIdx.y;
    const int z = blockIdx.z * blockDim.z + threadIdx.z, plane = side * side;
    if (min(x, min(y, z)) == 0 || max(x, max(y, z)) == side - 1)
        return;
    const int i = z * plane + y * side + x;
    out[i] = .4f * in[i] + .1f * (in[i - 1] + in[i + 1] + in[i - side] + in[i + side] +
                                  in[i - plane] + in[i + plane]);
}

__global__ void stencil_marching(const float *in, float *out, int side)
{
    const int x = global_index(), y = blockIdx.y * blockDim.y + threadIdx.y, plane = side * side;
    if (min(x, y) == 0 || max(x, y) == side - 1)
        return;
    int i = plane + y * side + x;
    float below = in[i - plane], here = in[i];
    for (int z = 1; z < side - 1; z++, i += plane) {
        const float above = in[i + plane];
        out[i] = .4f * here +
                 .1f * (in[i - 1] + in[i + 1] + in[i - side] + in[i + side] + below + above);
        below = here;
        here = above;
    }
}

static void time_stencil()
{
    const int side = 256, n = side * side * side;
    float *in = fractions(n), *out = zeros<float>(n);
    TIME("cubes", stencil<<<dim3(side / 8, side / 8, side / 8), dim3(8, 8, 8)>>>(in, out, side));
    TIME("columns", stencil<<<dim3(side, side / 16, side / 16), dim3(1, 16, 16)>>>(in, out, side));
    TIME("marching", stencil_marching<<<dim3(side / 32, side / 8), dim3(32, 8)>>>(in, out, side));
}

__global__ void softmax_by_threads(const float *in, float *out, int length)
{
    const float *row = in + global_index() * length;
    float most = row[0], sum = 0;
    for (int i = 1; i < length; i++)
        most = fmaxf(most, row[i]);
    for (int i = 0; i < length; i++)
        sum += expf(row[i] - most);
    for (int i = 0; i < length; i++)
        out[global_index() * length + i] = expf(row[i] - most) / sum;
}

__global__ void softmax_by_warps(const float *in, float *out, int rows, int length)
{
    const int lane = threadIdx.x % 32;
    for (int row = global_index() / 32; row < rows; row += gridDim.x * blockDim.x / 32) {
        float most = -INFINITY, sum = 0;
        for (int i = lane; i < length; i += 32)
            most = fmaxf(most, in[row * length + i]);
        for (int distance = 16; distance; distance /= 2)
            most = fmaxf(most, __shfl_xor_sync(~0u, most, distance));
        for (int i = lane; i < length; i += 32)
            sum += expf(in[row * length + i] - most);
        sum = warp_sum(sum);
        for (int i = lane; i < length; i += 32)
            out[row * length + i] = expf(in[row * length + i] - most) / sum;
    }
}

static void time_softmax()
{
    const int rows = 8192, length = 1024;
    float *in = fractions(rows * length), *out = zeros<float>(rows * length);
    TIME("thread-per-row", softmax_by_threads<<<rows / 128, 128>>>(in, out, length));
    TIME("warp-per-row", softmax_by_warps<<<rows / 4, 128>>>(in, out, rows, length));
    TIME("one-warp", softmax_by_warps<<<1, 32>>>(in, out, rows / 16, length));
}

__global__ void times_vector(const float *matrix, const float *x, float *y, int n, int row_step,
                             int column_step)
{
    float sum = 0;
    for (int j = 0; j < n; j++)
        sum += matrix[global_index() * row_step + j * column_step] * x[j];
    y[global_index()] = sum;
}

__global__ void times_vector_by_warps(const float *matrix, const float *x, float *y, int n)
{
    const int row = global_index() / 32;
    float sum = 0;
    for (int j = threadIdx.x % 32; j < n; j += 32)
        sum += matrix[row * n + j] * x[j];
    sum = warp_sum(sum);
    if (threadIdx.x % 32 == 0)
        y[row] = sum;
}

static void time_matrix_vector()
{
    const int n = 4096;
    float *matrix = fractions(n * n), *x = fractions(n), *y = zeros<float>(n);
    TIME("thread-per-row", times_vector<<<n / 256, 256>>>(matrix, x, y, n, n, 1));
    TIME("column-major", times_vector<<<n / 256, 256>>>(matrix, x, y, n, 1, n));
    TIME("warp-per-row", times_vector_by_warps<<<n / 8, 256>>>(matrix, x, y, n));
}

template <int Lanes>
__global__ void sparse_times_vector(const int *starts, const int *columns, const float *values,
                                    const float *x, float *y)
{
    const int row = global_index() / Lanes, lane = threadIdx.x % Lanes;
    float sum = 0;
    for (int i = starts[row] + lane; i < starts[row + 1]; i += Lanes)
        sum += values[i] * x[columns[i]];
    if (Lanes == 32)
        sum = warp_sum(sum);
    if (lane == 0)
        y[row] = sum;
}

static void time_sparse()
{
    const int rows = 1 << 16;
    std::vector<int> host_starts(rows + 1);
    for (int row = 0; row < rows; row++)
        host_starts[row + 1] = host_starts[row] + (int)(scramble(row) % 192);
    int *starts = device_copy(host_starts);
    int *columns =
        device_array<int>(host_starts[rows], [](unsigned i) { return scramble(i) % rows; });
    float *values = fractions(host_starts[rows]), *x = fractions(rows), *y = zeros<float>(rows);
    TIME("thread-per-row",
         sparse_times_vector<1><<<rows / 256, 256>>>(starts, columns, values, x, y));
    TIME("warp-per-row", sparse_times_vector<32><<<rows / 8, 256>>>(starts, columns, values, x, y));
}

__global__ void scan_by_doubling(const float *in, float *out)
{
    __shared__ float sums[1024];
    sums[threadIdx.x] = in[global_index()];
    for (unsigned step = 1; step < blockDim.x; step *= 2) {
        __syncthreads();
        const float earlier = threadIdx.x >= step ? sums[threadIdx.x - step] : 0;
        __syncthreads();
        sums[threadIdx.x] += earlier;
    }
    out[global_index()] = sums[threadIdx.x];
}

__global__ void scan_by_shuffles(const float *in, float *out)
{
    __shared__ float totals[32];
    const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    float x = in[global_index()];
    for (int step = 1; step < 32; step *= 2) {
        const float earlier = __shfl_up_sync(~0u, x, step);
        if (lane >= step)
            x += earlier;
    }
    if (lane == 31)
        totals[warp] = x;
    __syncthreads();
    for (int other = 0; other < warp; other++)
        x += totals[other];
    out[global_index()] = x;
}

__global__ void scan_by_one_thread(const float *in, float *out)
{
    __shared__ float sums[1024];
    sums[threadIdx.x] = in[global_index()];
    __syncthreads();
    if (threadIdx.x == 0)
        for (unsigned i = 1; i < blockDim.x; i++)
            sums[i] += sums[i - 1];
    __syncthreads();
    out[global_index()] = sums[threadIdx.x];
}

static void time_scan()
{
    const int n = 1 << 22;
    float *in = fractions(n), *out = zeros<float>(n);
    TIME("doubling", scan_by_doubling<<<n / 1024, 1024>>>(in, out));
    TIME("shuffles", scan_by_shuffles<<<n / 256, 256>>>(in, out));
    TIME("one-thread", scan_by_one_thread<<<n / 1024, 1024>>>(in, out));
}

// The shared memory is there only to limit how many blocks an SM holds.
__global__ void scale(const float *in, float *out)
{
    extern __shared__ float staged[];
    staged[threadIdx.x] = in[global_index()];
    __syncthreads();
    out[global_index()] = 2 * staged[blockDim.x - 1 - threadIdx.x];
}

static void time_occupancy()
{
    const int n = 1 << 23;
    float *in = fractions(n), *out = zeros<float>(n);
    TIME("full", scale<<<n / 128, 128, 512>>>(in, out));
    TIME("four-blocks-per-sm", scale<<<n / 128, 128, 48 << 10>>>(in, out));
}

int main(int, char **arguments)
{
    family(arguments, "filter", time_filter);
    family(arguments, "stencil", time_stencil);
    family(arguments, "softmax", time_softmax);
    family(arguments, "matrix-vector", time_matrix_vector);
    family(arguments, "sparse", time_sparse);
    family(arguments, "scan", time_scan);
    family(arguments, "occupancy", time_occupancy);
}
