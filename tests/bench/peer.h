/** @file
 *  CUB's call for each job in the benchmark. They are compiled apart because CUB compiles slowly.
 *
 *  Each takes scratch memory that was allocated beforehand, and counts its items in 32 bits, which
 *  is CUB's faster path. */
#pragma once
#include <cuda_runtime.h>
#include <stddef.h>
#include <stdint.h>

struct Scratch {
    void *memory;
    size_t bytes;
};

/** The test that both compactions apply. */
struct Below {
    unsigned limit;
    __host__ __device__ bool operator()(unsigned item) const { return item < limit; }
};

/** CUB's version, as 100000 major + 100 minor + patch. */
int cub_version();

template <typename T>
cudaError_t cub_sum(const T *input, T *sum, int count, Scratch scratch);
template <typename T>
cudaError_t cub_scan(const T *input, T *output, int count, bool inclusive, Scratch scratch);
cudaError_t cub_difference(const unsigned *input, unsigned *output, int count, Scratch scratch);
cudaError_t cub_compact(const unsigned *input, unsigned *output, unsigned long long *kept,
                        int count, Below keep, Scratch scratch);

/** The type of the bin edges decides how CUB finds a bin, and neither is always the faster. */
template <typename Sample, typename Edge>
cudaError_t cub_histogram(const Sample *samples, unsigned *counts, int count, int bins,
                          Scratch scratch);
/** 256 bins for each of the first three channels of four. */
cudaError_t cub_histogram_rgba(const uint8_t *samples, unsigned *counts, int pixels,
                               Scratch scratch);
/** 256 bins by cub::BlockHistogram's sort, in a grid of @p threads. 2048 divides @p count. */
cudaError_t cub_histogram_sort(const uint8_t *samples, unsigned *counts, int count, int threads);
