/** @file
 *  Lesson 12: a histogram that runs as fast as memory can be read, whatever the data. */
#pragma once
#include "12_lane_columns.cuh"

/** Adds @p samples to @p counts. blockIdx.x is the slice, and blockIdx.y the share of samples. */
//! [kernel]
template <typename Sample, typename Counter>
__global__ void __launch_bounds__(HISTOGRAM_THREADS, 1)
    count_in_columns(Chunked<Sample> samples, Counter *counts, HistogramShape shape,
                     CounterTable table)
{
    extern __shared__ unsigned counters[];
    clear_counters(counters, table);
    __syncthreads(); // Every counter is zero before anyone adds to it.
    count_my_chunks(samples, shape.channels, table, reinterpret_cast<char *>(counters));
    __syncthreads(); // Everyone has finished adding before the rows are read.
    add_rows<Sample>(counters, table, shape, counts);
}
//! [kernel]

/** How a histogram is spread over the card. */
struct HistogramPlan {
    CounterTable table; ///< Each block's counters.
    unsigned shares;    ///< The samples are dealt out among this many blocks for each slice.
};

/** Picks the table from the bins and the card's shared memory, and a grid that fills the card.
 *  It returns cudaErrorInvalidValue for a @p shape that makes no sense. */
//! [plan]
template <typename Sample>
cudaError_t plan_histogram(HistogramPlan *plan, HistogramShape shape)
{
    if (shape.bins < 1 || shape.active < 1 || shape.active > shape.channels || shape.channels > 4)
        return cudaErrorInvalidValue;
    int processors = 0;
    int shared_bytes = 0;
    if (const cudaError_t error = card_attribute(&processors, cudaDevAttrMultiProcessorCount))
        return error;
    if (const cudaError_t error =
            card_attribute(&shared_bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin))
        return error;
    const unsigned room = shared_bytes / sizeof(unsigned) - 1; // One is the spare counter.

    // Bytes count every channel, wanted or not, which is cheaper than telling them apart.
    const unsigned levels = sizeof(Sample) == 1 ? 256 : shape.bins < 65536 ? shape.bins : 65536;
    const unsigned all_rows = levels * (sizeof(Sample) == 1 ? shape.channels : shape.active);
    const unsigned slices = pieces(all_rows, room);
    const unsigned rows = pieces(all_rows, slices);

    // One block on each processor, or more if a 32-bit counter in shared memory could overflow.
    const size_t samples = shape.pixels * shape.channels;
    const size_t filling = pieces(samples, HISTOGRAM_THREADS * CHUNK_ITEMS<Sample>);
    const int most = grid_size(processors / slices, processors);
    const unsigned shares = grid_size(filling, most) + (shape.pixels >> 31) / most * most;

    // Columns must fit, and are not worth clearing and adding up if they outnumber the samples.
    unsigned columns = WARP_SIZE;
    while (columns > 1 && (rows * columns > room || rows * columns > samples / shares))
        columns /= 2;
    *plan = {{levels, rows, columns, slices}, shares};
    return cudaSuccess;
}
//! [plan]

/** Clears @p counts, and launches a @p kernel that adds @p samples to them as @p plan says. */
template <typename Sample, typename Counter>
cudaError_t launch_histogram(void (*kernel)(Chunked<Sample>, Counter *, HistogramShape,
                                            CounterTable),
                             const Sample *samples, Counter *counts, HistogramShape shape,
                             HistogramPlan plan, cudaStream_t stream)
{
    if (!counter_fits<Counter>(shape))
        return cudaErrorInvalidValue;
    // A kernel gets more than 48 KiB only if it asks. Asking for all of it, whatever this launch
    // needs, cannot spoil another host thread's launch.
    int most = 0;
    if (const cudaError_t error = card_attribute(&most, cudaDevAttrMaxSharedMemoryPerBlockOptin))
        return error;
    if (const cudaError_t error =
            cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, most))
        return error;
    const size_t count_bytes = sizeof(Counter) * shape.active * shape.bins;
    if (const cudaError_t error = cudaMemsetAsync(counts, 0, count_bytes, stream))
        return error;

    // The slices of one share are neighbours in the grid, so all but one of them read from L2.
    const dim3 grid(plan.table.slices, plan.shares);
    const size_t shared_bytes = counters_in(plan.table) * sizeof(unsigned);
    kernel<<<grid, HISTOGRAM_THREADS, shared_bytes, stream>>>(
        cut_into_chunks(samples, shape.pixels * shape.channels), counts, shape, plan.table);
    return cudaGetLastError();
}

/** Sets @p counts to the histogram of @p samples: any number of bins, and 1 to 4 channels.
 *
 *  Sample is `unsigned char` or `unsigned short`. Counter is `unsigned` or `unsigned long long`.
 *  Both pointers are to device memory, and no scratch memory is needed. It returns
 *  cudaErrorInvalidValue if a count could overflow. */
//! [launch]
template <typename Sample, typename Counter>
cudaError_t device_histogram(const Sample *samples, Counter *counts, HistogramShape shape,
                             cudaStream_t stream = nullptr)
{
    HistogramPlan plan;
    if (const cudaError_t error = plan_histogram<Sample>(&plan, shape))
        return error;
    return launch_histogram(count_in_columns<Sample, Counter>, samples, counts, shape, plan,
                            stream);
}
//! [launch]
