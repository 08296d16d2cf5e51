/** @file
 *  Measures the GPU that is present, and prints a card: a file for SIMCC_CARD. */
#include "arithmetic.cuh"
#include "atomics.cuh"
#include "host.cuh"
#include "memory.cuh"
#include "starts.cuh"

static void describe_sizes()
{
    const cudaDeviceProp &sizes = gpu.sizes;
    const size_t shared_kib = sizes.sharedMemPerMultiprocessor >> 10;
    printf("# Measured by `make calibrate`, with CUDA %d.%d.\n", CUDART_VERSION / 1000,
           CUDART_VERSION % 1000 / 10);
    printf("name = %s\n", sizes.name);
    printf("capability = %d.%d\n", sizes.major, sizes.minor);
    constant("sms", sizes.multiProcessorCount);
    constant("threads_per_sm", sizes.maxThreadsPerMultiProcessor);
    constant("blocks_per_sm", sizes.maxBlocksPerMultiProcessor);
    constant("registers_per_sm", sizes.regsPerMultiprocessor);
    constant("shared_per_sm_kib", shared_kib);
    constant("shared_per_block_kib", sizes.sharedMemPerBlockOptin >> 10);
    // No call gives this. Since Turing, L1 and shared memory fill the next multiple of 32 KiB.
    const int l1_kib = (shared_kib / 32 + 1) * 32;
    constant("l1_kib", l1_kib);
    constant("l2_kib", sizes.l2CacheSize >> 10);
    constant("memory_bus_bits", sizes.memoryBusWidth);
    int memory_khz;
    check(cudaDeviceGetAttribute(&memory_khz, cudaDevAttrMemoryClockRate, 0));
    gpu.memory_gb_per_s = 2e-6 * memory_khz * sizes.memoryBusWidth / 8; // Two transfers a cycle.
    constant("memory_gb_per_s", gpu.memory_gb_per_s);
}

int main()
{
    check(cudaGetDeviceProperties(&gpu.sizes, 0));
    check(cudaMalloc(&gpu.scratch, SCRATCH_BYTES));
    check(cudaMemset(gpu.scratch, 0, SCRATCH_BYTES));
    check(cudaEventCreate(&gpu.start));
    check(cudaEventCreate(&gpu.stop));
    gpu.full_grid = gpu.sizes.multiProcessorCount * gpu.sizes.maxThreadsPerMultiProcessor / THREADS;

    describe_sizes();
    measure_clock();
    measure_arithmetic();
    measure_memory();
    measure_atomics();
    measure_starts();
    measure_calls();
    measure_copies();
    return 0;
}
