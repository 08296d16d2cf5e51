// Times work as course programs do: with events, after one run to warm up. Each piece of work
// prints family,name,microseconds. A program's arguments, if it has any, name the families to run.
#pragma once
#include <algorithm>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vector>

// The time is the median of this many runs. An estimate is the same each time.
#ifndef REPEATS
#define REPEATS 1
#endif

static const char *running_family;

template <typename Work>
void time_work(const char *name, Work work)
{
    cudaEvent_t start, stop;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    std::vector<float> times(REPEATS);
    work();
    cudaDeviceSynchronize();
    for (float &time : times) {
        cudaEventRecord(start);
        work();
        cudaEventRecord(stop);
        cudaEventSynchronize(stop);
        cudaEventElapsedTime(&time, start, stop);
    }
    if (const cudaError_t error = cudaGetLastError()) {
        fprintf(stderr, "%s,%s: %s\n", running_family, name, cudaGetErrorString(error));
        exit(1);
    }
    std::sort(times.begin(), times.end());
    printf("%s,%s,%.1f\n", running_family, name, 1000 * times[REPEATS / 2]);
    cudaEventDestroy(start);
    cudaEventDestroy(stop);
}
#define TIME(name, ...) time_work(name, [&] { __VA_ARGS__; })

static std::vector<void *> family_arrays;

template <typename T>
T *device_copy(const std::vector<T> &host)
{
    T *device;
    cudaMalloc(&device, host.size() * sizeof(T));
    cudaMemcpy(device, host.data(), host.size() * sizeof(T), cudaMemcpyHostToDevice);
    family_arrays.push_back(device);
    return device;
}

template <typename T, typename Value>
T *device_array(size_t n, Value value)
{
    std::vector<T> host(n);
    for (size_t i = 0; i < n; i++)
        host[i] = value((unsigned)i);
    return device_copy(host);
}

template <typename T>
T *zeros(size_t n)
{
    T *device;
    cudaMalloc(&device, n * sizeof(T));
    cudaMemset(device, 0, n * sizeof(T));
    family_arrays.push_back(device);
    return device;
}

inline __host__ __device__ unsigned scramble(unsigned x)
{
    x = (x ^ x >> 16) * 0x45d9f3bu;
    x = (x ^ x >> 16) * 0x45d9f3bu;
    return x ^ x >> 16;
}

// Values from 0 up to 1.
template <typename T = float>
T *fractions(size_t n)
{
    return device_array<T>(n, [](unsigned i) { return (T)(scramble(i) % 1024) / 1024; });
}

inline __device__ int global_index()
{
    return blockIdx.x * blockDim.x + threadIdx.x;
}

inline __device__ float warp_sum(float x)
{
    for (int distance = 16; distance; distance /= 2)
        x += __shfl_xor_sync(~0u, x, distance);
    return x;
}

inline int sm_count()
{
    int count;
    cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, 0);
    return count;
}

// Runs one family, unless the arguments leave it out, and frees its arrays.
inline void family(char **arguments, const char *name, void (*run)())
{
    bool wanted = !arguments[1];
    while (*++arguments)
        wanted |= strcmp(*arguments, name) == 0;
    if (!wanted)
        return;
    running_family = name;
    run();
    for (void *array : family_arrays)
        cudaFree(array);
    family_arrays.clear();
}
