/** @file
 *  Kernels to trace, written as a user would. Usage: flows KERNEL THREADS [BLOCKS [LAUNCHES]]. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = 1024 };

static __global__ void fill(int *in)
{
    in[threadIdx.x] = (int)threadIdx.x + 1;
}

static __global__ void shuffle_scan(const int *in, int *out)
{
    const unsigned t = threadIdx.x, mask = ~0U >> (32 - blockDim.x);
    int sum = in[t];
    for (unsigned distance = 1; distance < blockDim.x; distance *= 2) {
        const int left = __shfl_up_sync(mask, sum, distance);
        if (t >= distance)
            sum += left;
    }
    out[t] = sum;
}

static __global__ void shared_scan(const int *in, int *out)
{
    __shared__ int sums[MOST];
    const unsigned t = threadIdx.x;
    sums[t] = in[t];
    for (unsigned distance = 1; distance < blockDim.x; distance *= 2) {
        __syncthreads();
        const int left = t >= distance ? sums[t - distance] : 0;
        __syncthreads();
        if (t >= distance)
            sums[t] += left;
    }
    out[blockIdx.x * blockDim.x + t] = sums[t];
}

static __global__ void two_buffer_scan(const int *in, int *out)
{
    __shared__ int sums[2 * MOST];
    const unsigned t = threadIdx.x, n = blockDim.x;
    unsigned from = 0, to = n;
    sums[t] = in[t];
    for (unsigned distance = 1; distance < n; distance *= 2, from = to, to = n - to) {
        __syncthreads();
        if (t >= distance)
            sums[to + t] = sums[from + t] + sums[from + t - distance];
        else
            sums[to + t] = sums[from + t];
    }
    out[t] = sums[from + t];
}

/** Threads work on elements that are not their own. */
static __global__ void up_sweep(const int *in, int *out)
{
    __shared__ float sums[MOST];
    const unsigned t = threadIdx.x;
    sums[t] = (float)in[t] / 4;
    for (unsigned stride = 2; stride <= blockDim.x; stride *= 2) {
        __syncthreads();
        const unsigned right = (t + 1) * stride - 1;
        if (right < blockDim.x)
            sums[right] += sums[right - stride / 2];
    }
    if (t == 0)
        *out = (int)sums[blockDim.x - 1];
}

struct Located {
    float value;
    int index;
};

static __global__ void reverse_structs(const int *in, int *)
{
    __shared__ Located first[MOST], second[MOST];
    const unsigned t = threadIdx.x;
    const Located mine = {(float)in[t] / 2, -(int)t};
    first[t] = mine;
    __syncthreads();
    second[t] = first[blockDim.x - 1 - t];
}

static __global__ void never_stored(const int *in, int *)
{
    printf("%d\n", __shfl_xor_sync(0xf, in[threadIdx.x], 1));
}

static __global__ void many_rounds(const int *in, int *out)
{
    int value = in[threadIdx.x];
    for (int round = 0; round < 1000; round++)
        value += __shfl_xor_sync(0xf, value, 1) % 7;
    out[threadIdx.x] = value;
}

int main(int argc, char **argv)
{
    const struct {
        const char *name;
        void (*kernel)(const int *, int *);
    } kernels[] = {{"shuffle_scan", shuffle_scan},       {"shared_scan", shared_scan},
                   {"two_buffer_scan", two_buffer_scan}, {"up_sweep", up_sweep},
                   {"reverse_structs", reverse_structs}, {"never_stored", never_stored},
                   {"many_rounds", many_rounds}};
    if (argc < 3)
        return 2;
    const int threads = atoi(argv[2]), blocks = argc > 3 ? atoi(argv[3]) : 1;
    int *in, *out;
    cudaMalloc(&in, MOST * sizeof *in);
    cudaMalloc(&out, blocks * MOST * sizeof *out);
    fill<<<1, threads>>>(in);
    printf("filled\n");
    for (int launches = argc > 4 ? atoi(argv[4]) : 1; launches > 0; launches--)
        for (const auto &[name, kernel] : kernels)
            if (strcmp(argv[1], name) == 0)
                kernel<<<blocks, threads>>>(in, out);
    return cudaFree(in) || cudaFree(out);
}
