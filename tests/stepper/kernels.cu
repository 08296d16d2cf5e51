// Kernels whose inputs and faults are known, for the stepper. The argument names the one to run.
#include <cstdlib>
#include <cstring>
#include <sys/mman.h>

enum { ITEMS = 1024, BLOCK = 32 };
constexpr unsigned ALL_LANES = 0xffffffff;

// Every thread loads the total, and only one uses it.
__global__ void scan(const int *in, int *out)
{
    __shared__ int sums[ITEMS];
    const unsigned t = threadIdx.x;
    sums[t] = in[t];
    for (unsigned distance = 1; distance < blockDim.x; distance *= 2) {
        __syncthreads();
        const int left = sums[(t - distance) % blockDim.x]; // Loaded by all, and added by some.
        __syncthreads();
        if (t >= distance)
            sums[t] += left;
    }
    __syncthreads();
    const int total = sums[blockDim.x - 1], mine = sums[t];
    out[t] = t == 0 ? total : mine;
}

__global__ void maximum(const int *in, int *out)
{
    float most = static_cast<float>(in[threadIdx.x]);
    for (int distance = 4; distance > 0; distance /= 2)
        most = fmaxf(most, __shfl_xor_sync(ALL_LANES, most, distance));
    out[threadIdx.x] = static_cast<int>(most);
}

__global__ void ranks(const int *, int *out)
{
    unsigned sum = threadIdx.x;
    for (unsigned distance = 1; distance < BLOCK; distance *= 2) {
        const unsigned left = __shfl_up_sync(ALL_LANES, sum, distance);
        sum += threadIdx.x >= distance ? left : 0;
    }
    out[threadIdx.x] = static_cast<int>(sum);
}

__global__ void histogram(const int *in, int *out)
{
    __shared__ int bins[8];
    if (threadIdx.x < 8)
        bins[threadIdx.x] = 0;
    __syncthreads();
    atomicAdd(&bins[in[threadIdx.x] % 8], 1);
    __syncthreads();
    out[threadIdx.x] = bins[threadIdx.x % 8];
}

__global__ void gather(const int *in, int *out)
{
    __shared__ int4 copies[BLOCK];
    copies[threadIdx.x] = reinterpret_cast<const int4 *>(in)[threadIdx.x];
    __syncthreads();
    const int index = copies[BLOCK - 1 - threadIdx.x].x;
    out[threadIdx.x] =
        __reduce_add_sync(0xfU << (threadIdx.x & 28), in[threadIdx.x ? 500 : index + 500]);
}

__global__ void compare(const int *in, int *out)
{
    const int left = in[threadIdx.x + 8], unused = in[0], right = in[threadIdx.x + 100];
    out[threadIdx.x] = threadIdx.x == 0 ? unused : left != right;
}

__global__ void race(const int *in, int *out)
{
    __shared__ int slots[2 * BLOCK];
    slots[threadIdx.x] = in[threadIdx.x]; // </script><b id="markup">&amp; <!-- stays text
    out[threadIdx.x] = slots[threadIdx.x ^ BLOCK];
}

__global__ void overrun(const int *in, int *out)
{
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    const int next = in[i + 1];
    out[i] = next;
}

__global__ void diverge(const int *in, int *out)
{
    out[threadIdx.x] = in[threadIdx.x];
    if (threadIdx.x < BLOCK) // NOLINT(bugprone-branch-clone)
        __syncthreads();
    else
        __syncthreads();
}

__global__ void collide(const int *in, int *out)
{
    if (threadIdx.x == blockIdx.x + 3)
        *out = in[blockIdx.x];
}

__global__ void late(const int *in, int *out)
{
    for (int i = 0; i < ITEMS; i++)
        out[i] = i;
    *out = in[ITEMS];
}

// Each thread makes all of its additions before the next thread starts.
__global__ void tally(const int *in, int *out)
{
    __shared__ int bins[4];
    if (threadIdx.x < 4)
        bins[threadIdx.x] = 0;
    __syncthreads();
    for (unsigned i = threadIdx.x; i < 3 * BLOCK; i += BLOCK)
        atomicAdd(&bins[in[i] % 4], 1);
    __syncthreads();
    out[threadIdx.x] = bins[threadIdx.x % 4];
}

// Here the order matters, since each thread keeps what it drew.
__global__ void tickets(const int *, int *out)
{
    __shared__ int next;
    if (threadIdx.x == 0)
        next = 0;
    __syncthreads();
    for (int draw = 0; draw < 2; draw++)
        out[2 * threadIdx.x + draw] = atomicAdd(&next, 1);
}

// A column of the tile lies in one bank, and of `in` each lane wants a sector of its own.
__global__ void strided(const int *in, int *out)
{
    __shared__ int tile[BLOCK][BLOCK];
    tile[threadIdx.x][0] = in[8 * threadIdx.x];
    out[threadIdx.x] = tile[threadIdx.x][0];
}

// A zero hides the factor beside it, but not a value that a branch leaves out.
__global__ void masked(const int *in, int *out)
{
    __shared__ int zeros[2];
    zeros[threadIdx.x] = 0;
    const int value = in[threadIdx.x], zero = zeros[threadIdx.x];
    out[threadIdx.x] = threadIdx.x == 0 ? value * zero : (zero ? value : 0);
}

// With its first read made large, the thread would loop for minutes and touch no memory.
__global__ void bounded(const int *in, int *out)
{
    const long long laps = in[2] * 100LL;
    unsigned sum = 0;
    for (long long lap = 0; lap < laps; lap++)
        sum += 2;
    out[0] = static_cast<int>(sum) + in[4];
}

__global__ void fill(int *in)
{
    in[threadIdx.x] = static_cast<int>(threadIdx.x) + 1;
}

__global__ void increment(int *count)
{
    *count += *count + 1;
}

// Memory that a copy of the process shares with the original, as a mapped file is.
static int increment_shared_mapping()
{
    void *memory = mmap(nullptr, ITEMS, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    cudaHostRegister(memory, ITEMS, cudaHostRegisterMapped);
    increment<<<1, 1>>>(static_cast<int *>(memory));
    cudaDeviceSynchronize();
    return *static_cast<int *>(memory) == 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "mapped") == 0)
        return increment_shared_mapping();
    const struct {
        const char *name;
        void (*kernel)(const int *, int *);
        int blocks, threads;
    } cases[] = {
        {"scan", scan, 1, ITEMS},        {"maximum", maximum, 1, BLOCK},
        {"ranks", ranks, 1, BLOCK},      {"histogram", histogram, 1, BLOCK},
        {"gather", gather, 1, BLOCK},    {"race", race, 1, 2 * BLOCK},
        {"overrun", overrun, 32, BLOCK}, {"diverge", diverge, 1, 2 * BLOCK},
        {"collide", collide, 2, BLOCK},  {"late", late, 1, 1},
        {"compare", compare, 1, BLOCK},  {"tally", tally, 1, BLOCK},
        {"tickets", tickets, 1, BLOCK},  {"strided", strided, 1, BLOCK},
        {"masked", masked, 1, 2},        {"bounded", bounded, 1, 1},
    };
    int *in, *out;
    cudaMalloc(&in, ITEMS * sizeof(int));
    cudaMalloc(&out, ITEMS * sizeof(int));
    for (const auto &each : cases) {
        if (argc < 2 || strcmp(argv[1], each.name) != 0)
            continue;
        fill<<<1, ITEMS>>>(in);
        const auto kernel = each.kernel;
        kernel<<<each.blocks, each.threads>>>(in, out);
    }
    cudaFree(in);
    cudaFree(out);
    return EXIT_SUCCESS;
}
