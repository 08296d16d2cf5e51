// Sorts, searches, pictures and simulations. The model was made without a look at these.
#include "../timing.cuh"

__device__ void order_pair(int *keys, unsigned i, unsigned distance, bool rising)
{
    const unsigned partner = i ^ distance;
    if (partner > i && (keys[i] > keys[partner]) == rising) {
        const int kept = keys[i];
        keys[i] = keys[partner];
        keys[partner] = kept;
    }
}

__global__ void bitonic_step(int *keys, unsigned size, unsigned distance)
{
    order_pair(keys, global_index(), distance, (threadIdx.x & size) == 0);
}

__global__ void bitonic_tile(const int *in, int *out)
{
    __shared__ int keys[256];
    keys[threadIdx.x] = in[global_index()];
    __syncthreads();
    for (unsigned size = 2; size <= 256; size *= 2)
        for (unsigned distance = size / 2; distance; distance /= 2) {
            order_pair(keys, threadIdx.x, distance, (threadIdx.x & size) == 0);
            __syncthreads();
        }
    out[global_index()] = keys[threadIdx.x];
}

__global__ void rank_tile(const int *in, int *out)
{
    __shared__ int keys[256];
    const int mine = keys[threadIdx.x] = in[global_index()];
    __syncthreads();
    int rank = 0;
    for (unsigned i = 0; i < 256; i++)
        rank += keys[i] < mine || (keys[i] == mine && i < threadIdx.x);
    out[blockIdx.x * 256 + rank] = mine;
}

static void sort_by_launches(const int *in, int *out, int n)
{
    cudaMemcpyAsync(out, in, n * sizeof(int), cudaMemcpyDeviceToDevice);
    for (unsigned size = 2; size <= 256; size *= 2)
        for (unsigned distance = size / 2; distance; distance /= 2)
            bitonic_step<<<n / 256, 256>>>(out, size, distance);
}

static void time_tile_sort()
{
    const int n = 1 << 20;
    int *in = device_array<int>(n, scramble), *out = zeros<int>(n);
    TIME("launch-per-step", sort_by_launches(in, out, n));
    TIME("bitonic", bitonic_tile<<<n / 256, 256>>>(in, out));
    TIME("ranks", rank_tile<<<n / 256, 256>>>(in, out));
}

__global__ void lower_bound(const int *sorted, int n, const int *wanted, int *places)
{
    const int key = wanted[global_index()];
    int low = 0, high = n;
    while (low < high) {
        const int middle = (low + high) / 2;
        if (sorted[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    places[global_index()] = low;
}

static void time_search()
{
    const int n = 1 << 22, queries = 1 << 21;
    int *sorted = device_array<int>(n, [](unsigned i) { return i; }), *places = zeros<int>(queries);
    int *mixed = device_array<int>(queries, [](unsigned i) { return scramble(i) % n; });
    TIME("sorted-queries", lower_bound<<<queries / 256, 256>>>(sorted, n, sorted, places));
    TIME("random-queries", lower_bound<<<queries / 256, 256>>>(sorted, n, mixed, places));
}

__global__ void box_blur(const unsigned char *in, unsigned char *out, int side, int across,
                         int down)
{
    const int x = global_index(), y = blockIdx.y * blockDim.y + threadIdx.y;
    int sum = 0, count = 0;
    for (int row = y - down; row <= y + down; row++)
        for (int column = x - across; column <= x + across; column++)
            if (row >= 0 && row < side && column >= 0 && column < side) {
                sum += in[row * side + column];
                count++;
            }
    out[y * side + x] = sum / count;
}

static void time_blur()
{
    const int side = 2048;
    auto *in = device_array<unsigned char>(side * side, scramble);
    auto *between = zeros<unsigned char>(side * side), *out = zeros<unsigned char>(side * side);
    const dim3 grid(side / 16, side / 16), block(16, 16);
    TIME("3x3", box_blur<<<grid, block>>>(in, out, side, 1, 1));
    TIME("11x11", box_blur<<<grid, block>>>(in, out, side, 5, 5));
    TIME("11-and-11", box_blur<<<grid, block>>>(in, between, side, 5, 0);
         box_blur<<<grid, block>>>(between, out, side, 0, 5));
}

__global__ void life(const int *cells, int *next, int side)
{
    const int x = global_index(), y = blockIdx.y * blockDim.y + threadIdx.y;
    int living = 0;
    for (int j = -1; j <= 1; j++)
        for (int i = -1; i <= 1; i++)
            living += cells[(y + j + side) % side * side + (x + i + side) % side];
    next[y * side + x] = living == 3 || (living == 4 && cells[y * side + x]);
}

static void time_life()
{
    const int side = 2048;
    int *cells = device_array<int>(side * side, [](unsigned i) { return scramble(i) % 2; });
    int *next = zeros<int>(side * side);
    TIME("32x8", life<<<dim3(side / 32, side / 8), dim3(32, 8)>>>(cells, next, side));
    TIME("4x4", life<<<dim3(side / 4, side / 4), dim3(4, 4)>>>(cells, next, side));
    TIME("1x256", life<<<dim3(side, side / 256), dim3(1, 256)>>>(cells, next, side));
}

template <bool Each>
__global__ void throw_darts(unsigned long long *hits, int darts)
{
    unsigned state = scramble(global_index() + 1), mine = 0;
    for (int i = 0; i < darts; i++) {
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
        const float x = (state & 0xffff) / 65536.f, y = (state >> 16) / 65536.f;
        if (x * x + y * y < 1) {
            if (Each)
                atomicAdd(hits, 1ull);
            mine++;
        }
    }
    if (!Each)
        atomicAdd(hits, (unsigned long long)mine);
}

static void time_darts()
{
    auto *hits = zeros<unsigned long long>(1);
    TIME("own-count", throw_darts<false><<<512, 256>>>(hits, 512));
    TIME("atomic-each", throw_darts<true><<<512, 256>>>(hits, 64));
}

__global__ void dot_product(const float *a, const float *b, float *result, int n)
{
    __shared__ float total;
    if (threadIdx.x == 0)
        total = 0;
    __syncthreads();
    float sum = 0;
    for (int i = global_index(); i < n; i += gridDim.x * blockDim.x)
        sum += a[i] * b[i];
    atomicAdd(&total, sum);
    __syncthreads();
    if (threadIdx.x == 0)
        atomicAdd(result, total);
}

static void time_dot()
{
    const int n = 1 << 23;
    float *a = fractions(n), *b = fractions(n), *result = zeros<float>(1);
    int per_sm;
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&per_sm, dot_product, 256, 0);
    TIME("item-per-thread", dot_product<<<n / 256, 256>>>(a, b, result, n));
    TIME("by-occupancy", dot_product<<<per_sm * sm_count(), 256>>>(a, b, result, n));
    TIME("32-blocks", dot_product<<<32, 256>>>(a, b, result, n));
}

__global__ void collatz(int *steps)
{
    unsigned long long x = global_index() + 1;
    int count = 0;
    for (; x != 1; count++)
        x = x % 2 ? 3 * x + 1 : x / 2;
    steps[global_index()] = count;
}

__global__ void is_prime(int *prime)
{
    const int x = 2 * global_index() + 3;
    int divisor = 3;
    while (divisor * divisor <= x && x % divisor != 0)
        divisor += 2;
    prime[global_index()] = divisor * divisor > x;
}

static void time_integers()
{
    const int n = 1 << 20;
    int *out = zeros<int>(n);
    TIME("collatz", collatz<<<n / 256, 256>>>(out));
    TIME("primes", is_prime<<<n / 256, 256>>>(out));
}

int main(int, char **arguments)
{
    family(arguments, "tile-sort", time_tile_sort);
    family(arguments, "search", time_search);
    family(arguments, "blur", time_blur);
    family(arguments, "life", time_life);
    family(arguments, "darts", time_darts);
    family(arguments, "dot", time_dot);
    family(arguments, "integers", time_integers);
}
