/** @file
 *  CUB's histograms. */
#include "peer.h"

#define CCCL_IGNORE_DEPRECATED_API

#include <cub/block/block_histogram.cuh>
#include <cub/device/device_histogram.cuh>

template <typename Sample, typename Edge>
cudaError_t cub_histogram(const Sample *samples, unsigned *counts, int count, int bins,
                          Scratch scratch)
{
    const Edge values = 1 << 8 * sizeof(Sample);
    return cub::DeviceHistogram::HistogramEven(scratch.memory, scratch.bytes, samples, counts,
                                               bins + 1, Edge(0), values, count);
}
template cudaError_t cub_histogram<uint8_t, int>(const uint8_t *, unsigned *, int, int, Scratch);
template cudaError_t cub_histogram<uint16_t, int>(const uint16_t *, unsigned *, int, int, Scratch);
template cudaError_t cub_histogram<uint16_t, float>(const uint16_t *, unsigned *, int, int,
                                                    Scratch);

cudaError_t cub_histogram_rgba(const uint8_t *samples, unsigned *counts, int pixels,
                               Scratch scratch)
{
    // CUB 3 prefers an overload that CUB 2 lacks, and forwards this one to it.
    unsigned *channel_counts[3] = {counts, counts + 256, counts + 512};
    int edges[3] = {257, 257, 257};
    int lowest[3] = {0, 0, 0};
    int highest[3] = {256, 256, 256};
    return cub::DeviceHistogram::MultiHistogramEven<4, 3>(
        scratch.memory, scratch.bytes, samples, channel_counts, edges, lowest, highest, pixels);
}

/** CUB's sort ran fastest with blocks of this size, and 16 samples a thread. */
constexpr int SORT_THREADS = 128;

static __global__ void __launch_bounds__(SORT_THREADS)
    sort_kernel(const uint4 *chunks, unsigned *counts, int chunk_count)
{
    using Histogram = cub::BlockHistogram<uint8_t, SORT_THREADS, 16, 256, cub::BLOCK_HISTO_SORT>;
    __shared__ Histogram::TempStorage storage;
    __shared__ unsigned block_counts[256];
    Histogram(storage).InitHistogram(block_counts);
    __syncthreads();
    const int stride = gridDim.x * SORT_THREADS;
    for (int i = blockIdx.x * SORT_THREADS + threadIdx.x; i < chunk_count; i += stride) {
        const uint4 chunk = chunks[i];
        uint8_t samples[16];
        memcpy(samples, &chunk, sizeof samples);
        Histogram(storage).Composite(samples, block_counts);
        __syncthreads();
    }
    for (int bin = threadIdx.x; bin < 256; bin += SORT_THREADS)
        atomicAdd(&counts[bin], block_counts[bin]);
}

cudaError_t cub_histogram_sort(const uint8_t *samples, unsigned *counts, int count, int threads)
{
    const cudaError_t error = cudaMemsetAsync(counts, 0, 256 * sizeof *counts);
    if (error != cudaSuccess)
        return error;
    sort_kernel<<<threads / SORT_THREADS, SORT_THREADS>>>(reinterpret_cast<const uint4 *>(samples),
                                                          counts, count / 16);
    return cudaGetLastError();
}
