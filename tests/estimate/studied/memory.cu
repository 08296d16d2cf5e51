// Kernels that wait for memory, in several layouts, and copies.
#include "../timing.cuh"

template <typename T>
__global__ void axpy(T a, const T *x, T *y, int n)
{
    for (int i = global_index(); i < n; i += gridDim.x * blockDim.x)
        y[i] += a * x[i];
}

static void time_axpy()
{
    const int n = 1 << 24;
    float *x = fractions(n), *y = zeros<float>(n);
    double *wide_x = fractions<double>(n / 2), *wide_y = zeros<double>(n / 2);
    TIME("tiny", axpy<<<16, 256>>>(2.f, x, y, 4096));
    TIME("in-l2", axpy<<<8192, 256>>>(2.f, x, y, 1 << 21));
    TIME("double", axpy<<<n / 512, 256>>>(2., wide_x, wide_y, n / 2));
    TIME("32-blocks-per-sm", axpy<<<32 * sm_count(), 256>>>(2.f, x, y, n));
    TIME("one-block-per-sm", axpy<<<sm_count(), 256>>>(2.f, x, y, n));
    TIME("four-blocks", axpy<<<4, 256>>>(2.f, x, y, 1 << 22));
    TIME("one-thread", axpy<<<1, 1>>>(2.f, x, y, 1 << 16));
    TIME("100-launches", for (int i = 0; i < 100; i++) axpy<<<16, 256>>>(2.f, x, y, 4096));
}

__global__ void copy_strided(const float *in, float *out, int stride)
{
    out[global_index() * stride] = in[global_index() * stride];
}

static void time_stride()
{
    const int n = 1 << 21;
    float *in = zeros<float>(n * 32), *out = zeros<float>(n * 32);
    TIME("2", copy_strided<<<n / 256, 256>>>(in, out, 2));
    TIME("8", copy_strided<<<n / 256, 256>>>(in, out, 8));
    TIME("32", copy_strided<<<n / 256, 256>>>(in, out, 32));
}

__global__ void gather(const float *in, const int *place, float *out)
{
    out[global_index()] = in[place[global_index()]];
}

__global__ void scatter(const float *in, const int *place, float *out)
{
    out[place[global_index()]] = in[global_index()];
}

static void time_permute()
{
    const int n = 1 << 23;
    float *in = fractions(n), *out = zeros<float>(n);
    int *in_order = device_array<int>(n, [](unsigned i) { return i; });
    int *mixed = device_array<int>(n, [](unsigned i) { return i * 2654435761u % n; });
    int *few = device_array<int>(n, [](unsigned i) { return scramble(i) % 2048; });
    TIME("gather-in-order", gather<<<n / 256, 256>>>(in, in_order, out));
    TIME("gather-mixed", gather<<<n / 256, 256>>>(in, mixed, out));
    TIME("gather-small-table", gather<<<n / 256, 256>>>(in, few, out));
    TIME("scatter-mixed", scatter<<<n / 256, 256>>>(in, mixed, out));
}

struct particle {
    float position[3], velocity[3], mass, charge;
};

__global__ void move_structs(particle *particles, float dt)
{
    particle *p = &particles[global_index()];
    for (int axis = 0; axis < 3; axis++)
        p->position[axis] += dt * p->velocity[axis];
}

__global__ void move_arrays(float *position, const float *velocity, float dt, int n)
{
    for (int axis = 0; axis < 3; axis++)
        position[axis * n + global_index()] += dt * velocity[axis * n + global_index()];
}

static void time_particles()
{
    const int n = 1 << 22;
    particle *particles = zeros<particle>(n);
    float *position = zeros<float>(3 * n), *velocity = zeros<float>(3 * n);
    TIME("structs", move_structs<<<n / 128, 128>>>(particles, .1f));
    TIME("arrays", move_arrays<<<n / 128, 128>>>(position, velocity, .1f, n));
}

template <bool ByRows>
__global__ void to_grey(const unsigned char *rgb, unsigned char *grey, int side)
{
    const int x = global_index(), y = blockIdx.y * blockDim.y + threadIdx.y;
    const int i = ByRows ? y * side + x : x * side + y;
    grey[i] = (unsigned char)(.21f * rgb[3 * i] + .71f * rgb[3 * i + 1] + .07f * rgb[3 * i + 2]);
}

static void time_grey()
{
    const int side = 3072;
    auto *rgb = device_array<unsigned char>(3 * side * side, scramble);
    auto *grey = zeros<unsigned char>(side * side);
    const dim3 grid(side / 16, side / 16), block(16, 16);
    TIME("by-rows", to_grey<true><<<grid, block>>>(rgb, grey, side));
    TIME("by-columns", to_grey<false><<<grid, block>>>(rgb, grey, side));
}

__global__ void keep_each(const float *in, float *out, int *count)
{
    const float x = in[global_index()];
    if (x > .5f)
        out[atomicAdd(count, 1)] = x;
}

__global__ void keep_by_block(const float *in, float *out, int *count)
{
    __shared__ int kept, first;
    if (threadIdx.x == 0)
        kept = 0;
    __syncthreads();
    const float x = in[global_index()];
    const int place = x > .5f ? atomicAdd(&kept, 1) : 0;
    __syncthreads();
    if (threadIdx.x == 0)
        first = atomicAdd(count, kept);
    __syncthreads();
    if (x > .5f)
        out[first + place] = x;
}

static void time_compact()
{
    const int n = 1 << 22;
    float *in = fractions(n), *out = zeros<float>(n);
    int *count = zeros<int>(1);
    TIME("atomic-each", cudaMemsetAsync(count, 0, 4); keep_each<<<n / 256, 256>>>(in, out, count));
    TIME("atomic-per-block", cudaMemsetAsync(count, 0, 4);
         keep_by_block<<<n / 256, 256>>>(in, out, count));
}

__global__ void add_to_bins(const float *weights, float *bins, unsigned count)
{
    atomicAdd(&bins[scramble(global_index()) % count], weights[global_index()]);
}

static void time_weighted_bins()
{
    const int n = 1 << 22;
    float *weights = fractions(n), *bins = zeros<float>(1 << 20);
    TIME("16", add_to_bins<<<n / 256, 256>>>(weights, bins, 16));
    TIME("4096", add_to_bins<<<n / 256, 256>>>(weights, bins, 4096));
    TIME("million", add_to_bins<<<n / 256, 256>>>(weights, bins, 1 << 20));
}

static void time_copy()
{
    const size_t bytes = 64 << 20;
    char *device = zeros<char>(bytes), *other = zeros<char>(bytes), *pinned;
    std::vector<char> pageable(bytes);
    cudaMallocHost(&pinned, bytes);
    memset(pinned, 1, bytes);
    TIME("pinned-in", cudaMemcpy(device, pinned, bytes, cudaMemcpyHostToDevice));
    TIME("pageable-in", cudaMemcpy(device, pageable.data(), bytes, cudaMemcpyHostToDevice));
    TIME("pageable-out", cudaMemcpy(pageable.data(), device, bytes, cudaMemcpyDeviceToHost));
    TIME("on-device", cudaMemcpy(other, device, bytes, cudaMemcpyDeviceToDevice));
    TIME("fill", cudaMemset(other, 0, bytes));
    cudaFreeHost(pinned);
}

// Copies in, computes and copies out, in one chunk for each stream.
static void round_trip(const std::vector<cudaStream_t> &streams, float *host, float *x, float *y,
                       int n)
{
    const int chunk = n / (int)streams.size();
    int first = 0;
    for (cudaStream_t stream : streams) {
        cudaMemcpyAsync(x + first, host + first, chunk * sizeof(float), cudaMemcpyHostToDevice,
                        stream);
        axpy<<<chunk / 256, 256, 0, stream>>>(2.f, x + first, y + first, chunk);
        cudaMemcpyAsync(host + first, y + first, chunk * sizeof(float), cudaMemcpyDeviceToHost,
                        stream);
        first += chunk;
    }
}

static void time_streams()
{
    const int n = 1 << 23;
    float *x = zeros<float>(n), *y = zeros<float>(n), *host;
    cudaMallocHost(&host, n * sizeof(float));
    memset(host, 0, n * sizeof(float));
    std::vector<cudaStream_t> streams(8);
    for (cudaStream_t &stream : streams)
        cudaStreamCreate(&stream);
    TIME("one", round_trip({streams[0]}, host, x, y, n));
    TIME("eight", round_trip(streams, host, x, y, n));
    cudaFreeHost(host);
}

int main(int, char **arguments)
{
    family(arguments, "axpy", time_axpy);
    family(arguments, "stride", time_stride);
    family(arguments, "permute", time_permute);
    family(arguments, "particles", time_particles);
    family(arguments, "grey", time_grey);
    family(arguments, "compact", time_compact);
    family(arguments, "weighted-bins", time_weighted_bins);
    family(arguments, "copy", time_copy);
    family(arguments, "streams", time_streams);
}
