// growth NAME SIZE: work whose checks might grow faster than it does. It prints "ok" if the result
// is right. tests/speed/growth times it at two sizes.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vector>

enum { THREADS = 32 };

__global__ void add_input(int *sums, const int *input)
{
    sums[threadIdx.x] += input[threadIdx.x] + 1;
}

/** Each stream reads the same input. In a @p chain, each also waits for the one before. */
static void use_streams(int *data, int count, bool chain)
{
    cudaEvent_t done;
    cudaEventCreate(&done);
    std::vector<cudaStream_t> streams(count);
    for (int i = 0; i < count; i++) {
        cudaStreamCreate(&streams[i]);
        if (chain)
            cudaStreamWaitEvent(streams[i], done);
        add_input<<<1, THREADS, 0, streams[i]>>>(data + (chain ? 0 : i * THREADS),
                                                 data + count * THREADS);
        cudaEventRecord(done, streams[i]);
    }
    for (cudaStream_t stream : streams)
        cudaStreamSynchronize(stream);
}

/** Each thread takes four of the @p count locks, one after the other. */
__global__ void add_under_locks(int *sums, int *locks, unsigned count)
{
    unsigned random = blockIdx.x * blockDim.x + threadIdx.x;
    for (int turn = 0; turn < 4; turn++) {
        random = (random ^ random >> 15) * 0x45d9f3bu + 1;
        const unsigned lock = (random >> 8) % count;
        while (atomicCAS(&locks[lock], 0, 1) != 0) {
        }
        __threadfence();
        sums[lock]++;
        __threadfence();
        atomicExch(&locks[lock], 0);
    }
}

__global__ void double_input(int *out, const int *input)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = 2 * input[i] + 1;
}

static void time_repeats(int *data, int items, int count)
{
    cudaEvent_t start, stop;
    float milliseconds;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    cudaEventRecord(start);
    for (int i = 0; i < count; i++)
        double_input<<<items / 256, 256>>>(data, data + items);
    cudaEventRecord(stop);
    cudaEventSynchronize(stop);
    cudaEventElapsedTime(&milliseconds, start, stop);
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    const int count = atoi(argv[2]);
    const bool repeats = strcmp(argv[1], "repeats") == 0;
    const int items = repeats ? 1 << 20 : count * THREADS;
    int *data, expected = items;
    cudaMalloc(&data, 2 * sizeof(int) * items);
    cudaMemset(data, 0, 2 * sizeof(int) * items);
    if (repeats) {
        time_repeats(data, items, count);
    } else if (strcmp(argv[1], "locks") == 0) {
        add_under_locks<<<count / THREADS, THREADS>>>(data, data + items, count);
        expected = count / THREADS * THREADS * 4;
    } else {
        use_streams(data, count, strcmp(argv[1], "chain") == 0);
    }
    std::vector<int> sums(items);
    cudaMemcpy(sums.data(), data, sizeof(int) * items, cudaMemcpyDeviceToHost);
    for (const int sum : sums)
        expected -= sum;
    puts(expected ? "wrong" : "ok");
}
