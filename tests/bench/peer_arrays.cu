/** @file
 *  CUB's sum, scans, adjacent difference and compaction. */
#include "peer.h"

#include <cub/device/device_adjacent_difference.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>
#include <cub/version.cuh>

int cub_version()
{
    return CUB_VERSION;
}

template <typename T>
cudaError_t cub_sum(const T *input, T *sum, int count, Scratch scratch)
{
    return cub::DeviceReduce::Sum(scratch.memory, scratch.bytes, input, sum, count);
}
template cudaError_t cub_sum(const unsigned *, unsigned *, int, Scratch);
template cudaError_t cub_sum(const uint64_t *, uint64_t *, int, Scratch);
template cudaError_t cub_sum(const float *, float *, int, Scratch);
template cudaError_t cub_sum(const double *, double *, int, Scratch);

template <typename T>
cudaError_t cub_scan(const T *input, T *output, int count, bool inclusive, Scratch scratch)
{
    if (inclusive)
        return cub::DeviceScan::InclusiveSum(scratch.memory, scratch.bytes, input, output, count);
    return cub::DeviceScan::ExclusiveSum(scratch.memory, scratch.bytes, input, output, count);
}
template cudaError_t cub_scan(const unsigned *, unsigned *, int, bool, Scratch);
template cudaError_t cub_scan(const uint64_t *, uint64_t *, int, bool, Scratch);
template cudaError_t cub_scan(const float *, float *, int, bool, Scratch);
template cudaError_t cub_scan(const double *, double *, int, bool, Scratch);

struct Minus {
    __device__ unsigned operator()(unsigned item, unsigned left) const { return item - left; }
};

cudaError_t cub_difference(const unsigned *input, unsigned *output, int count, Scratch scratch)
{
    return cub::DeviceAdjacentDifference::SubtractLeftCopy(scratch.memory, scratch.bytes, input,
                                                           output, count, Minus());
}

cudaError_t cub_compact(const unsigned *input, unsigned *output, unsigned long long *kept,
                        int count, Below keep, Scratch scratch)
{
    return cub::DeviceSelect::If(scratch.memory, scratch.bytes, input, output, kept, count, keep);
}
