/** @file
 *  Device arrays of small whole numbers, whose sums and products are exact in any order. */
#pragma once
#include "../sweeps/sweep.cuh"
#include "../tensor/random.cuh"
#include <vector>

enum { ITEMS = 4096 };

template <class T>
T *to_device(const std::vector<T> &host)
{
    T *device;
    cudaMalloc(&device, host.size() * sizeof(T));
    cudaMemcpy(device, host.data(), host.size() * sizeof(T), cudaMemcpyHostToDevice);
    return device;
}

template <class T>
T *numbers(int seed)
{
    Random random = {(uint64_t)seed};
    std::vector<T> host(ITEMS);
    for (T &item : host)
        item = (T)(float)((int)(next(&random) % 7) - 3);
    return to_device(host);
}

template <class T>
std::vector<T> to_host(const T *device, size_t count = ITEMS)
{
    std::vector<T> host(count);
    cudaDeviceSynchronize();
    cudaMemcpy(host.data(), device, count * sizeof(T), cudaMemcpyDeviceToHost);
    return host;
}

/** Zeros of both signs count as one. */
template <class T>
unsigned digest_on_device(const T *device, size_t count = ITEMS)
{
    std::vector<double> values;
    for (const T &item : to_host(device, count))
        values.push_back((double)item == 0 ? 0 : (double)item);
    return digest_of(values.data(), count * sizeof(double));
}
