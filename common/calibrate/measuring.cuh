/** @file
 *  What the microbenchmarks share: the GPU's sizes, scratch memory, timers, and the card's lines.
 */
#pragma once
#include <algorithm>
#include <chrono>
#include <stdio.h>
#include <stdlib.h>

enum { THREADS = 256, REPEATS = 9 };
/** Several times as large as any L2. */
const size_t SCRATCH_BYTES = 512 << 20;

static struct {
    cudaDeviceProp sizes;
    double clock_mhz;
    double memory_gb_per_s; /**< The peak, from the memory's clock and width. */
    double empty_us;        /**< What two events give for an empty kernel. */
    int full_grid;          /**< The blocks of THREADS threads that fill every SM. */
    char *scratch;
    cudaEvent_t start, stop;
} gpu;

static void check(cudaError_t error)
{
    if (error != cudaSuccess) {
        fprintf(stderr, "calibrate: cannot measure a GPU: %s\n", cudaGetErrorString(error));
        exit(3);
    }
}

static void heading(const char *text)
{
    printf("\n# %s\n", text);
}

static void constant(const char *name, double value)
{
    printf(value < 1000 ? "%s = %.3g\n" : "%s = %.0f\n", name, value);
}

/** The median of what @p measure returns, after one call to warm up. */
template <typename Measure>
double median(Measure measure)
{
    double values[REPEATS];
    measure();
    for (double &value : values)
        value = measure();
    check(cudaGetLastError());
    std::sort(values, values + REPEATS);
    return values[REPEATS / 2];
}

__global__ void spend_cycles(long long cycles)
{
    for (const long long start = clock64(); clock64() - start < cycles;) {
    }
}

/** The microseconds between two events, with @p work queued between them. */
template <typename Work>
double time_once(Work work)
{
    float milliseconds;
    check(cudaEventRecord(gpu.start));
    work();
    check(cudaEventRecord(gpu.stop));
    check(cudaEventSynchronize(gpu.stop));
    check(cudaEventElapsedTime(&milliseconds, gpu.start, gpu.stop));
    return 1e3 * milliseconds;
}

template <typename Work>
double event_us(Work work)
{
    return median([&] { return time_once(work); });
}

/** The host's time for one call of @p work. */
template <typename Work>
double host_us(Work work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    const auto stop = std::chrono::steady_clock::now();
    return std::chrono::duration<double, std::micro>(stop - start).count();
}

/** The GPU's time for each of many @p calls of @p work, when the host is far ahead of it. */
template <typename Work>
double queued_us(Work work, int calls = 200)
{
    return median([&] {
        spend_cycles<<<1, 1>>>(25000LL * calls);
        return time_once([&] {
                   for (int call = 0; call < calls; call++)
                       work();
               }) /
               calls;
    });
}

/** How much longer a kernel takes than an empty one. */
template <typename Kernel, typename... Arguments>
double kernel_us(Kernel kernel, int blocks, int threads, Arguments... arguments)
{
    return event_us([&] { kernel<<<blocks, threads>>>(arguments...); }) - gpu.empty_us;
}

template <typename Kernel, typename... Arguments>
double kernel_cycles(Kernel kernel, int blocks, int threads, Arguments... arguments)
{
    return kernel_us(kernel, blocks, threads, arguments...) * gpu.clock_mhz;
}

/** The largest power of two that fills at most a quarter of L2. */
static size_t bytes_in_l2()
{
    size_t bytes = 1;
    while (8 * bytes <= (size_t)gpu.sizes.l2CacheSize)
        bytes *= 2;
    return bytes;
}

/** An SM's cycles for each warp, when all the SMs are full. */
template <typename Kernel, typename... Arguments>
double cycles_per_warp(Kernel kernel, Arguments... arguments)
{
    return kernel_cycles(kernel, gpu.full_grid, THREADS, arguments...) /
           (gpu.sizes.maxThreadsPerMultiProcessor / 32.0);
}

__device__ inline unsigned thread_in_grid()
{
    return blockIdx.x * blockDim.x + threadIdx.x;
}

__device__ inline unsigned scramble(unsigned x)
{
    x = (x ^ x >> 16) * 0x45d9f3bu;
    x = (x ^ x >> 16) * 0x45d9f3bu;
    return x ^ x >> 16;
}
