// Measures the simulator, with its checks on, on a textbook tree reduction.
// The argument is the number of items, in units of 2^20.
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

enum { THREADS = 256 };

__global__ void block_sums(const int *in, int *out)
{
    __shared__ int partial[THREADS];
    const int t = threadIdx.x;
    partial[t] = in[blockIdx.x * THREADS + t];
    __syncthreads();
    for (int half = THREADS / 2; half > 0; half /= 2) {
        if (t < half)
            partial[t] += partial[t + half];
        __syncthreads();
    }
    if (t == 0)
        out[blockIdx.x] = partial[0];
}

int main(int argc, char **argv)
{
    const size_t n = (argc > 1 ? strtoul(argv[1], NULL, 10) : 1) << 20, blocks = n / THREADS;
    int *in, *out, last = 0;
    if (cudaMalloc(&in, n * sizeof(int)) || cudaMalloc(&out, blocks * sizeof(int)))
        return 1;
    cudaMemset(in, 0, n * sizeof(int));
    cudaMemset(in + n - 3, 1, 3 * sizeof(int));

    const clock_t start = clock();
    block_sums<<<blocks, THREADS>>>(in, out);
    cudaMemcpy(&last, out + blocks - 1, sizeof last, cudaMemcpyDeviceToHost);
    const double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;

    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf(
        "%9zu threads: %.2f s of CPU, %.2f million threads a second, %ld MiB at peak for %zu MiB "
        "of data\n",
        n, seconds, n / seconds / 1e6, usage.ru_maxrss >> 10, n * sizeof(int) >> 20);
    return last == 3 * 0x01010101 ? 0 : 1;
}
