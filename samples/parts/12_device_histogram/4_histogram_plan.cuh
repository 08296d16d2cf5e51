/** @file
 *  Lesson 12, the host's part: fitting the table and the grid to the GPU. */
#pragma once
#include "parts/10_device_reduce/2_chunks.cuh"
#include "parts/12_device_histogram/2_counter_table.cuh"

/** How a histogram is spread over the GPU. */
struct HistogramPlan {
    CounterTable table; ///< Each block's counters.
    unsigned shares;    ///< The samples are dealt out among this many blocks for each slice.
};

/** Pixels that one block can count with no risk of overflow: half of what a 32-bit counter holds,
 *  since the shares are not exactly equal. */
constexpr uint64_t SAFE_PIXELS = uint64_t{1} << 31;

/** The bytes for each block, when there are too few to keep the GPU busy. */
constexpr size_t SMALL_SHARE = 4096;

/** Picks the table from the bins and the GPU's shared memory, and a grid that fills the GPU.
 *  It returns cudaErrorInvalidValue for a @p shape that makes no sense. */
//! [plan]
template <typename Sample>
cudaError_t plan_histogram(HistogramPlan *plan, HistogramShape shape)
{
    if (shape.bins < 1 || shape.active < 1 || shape.active > shape.channels || shape.channels > 4)
        return cudaErrorInvalidValue;
    int sms = 0;
    int shared_bytes = 0;
    if (const cudaError_t error = card_attribute(&sms, cudaDevAttrMultiProcessorCount))
        return error;
    if (const cudaError_t error =
            card_attribute(&shared_bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin))
        return error;
    const unsigned room = shared_bytes / sizeof(unsigned) - 1; // One is the spare counter.

    // Bytes count every channel, wanted or not, which is cheaper than telling them apart.
    constexpr int VALUES = SAMPLE_VALUES<Sample>;
    const unsigned levels = sizeof(Sample) == 1 || shape.bins > VALUES ? VALUES : shape.bins;
    const unsigned all_rows = levels * (sizeof(Sample) == 1 ? shape.channels : shape.active);
    const unsigned slices = pieces(all_rows, room);
    const unsigned rows = pieces(all_rows, slices);

    // Few bytes are counted soonest by many SMs, each with little to clear, count and add up.
    const size_t samples = shape.pixels * shape.channels;
    if (sizeof(Sample) == 1 && samples <= sms / 2 * SMALL_SHARE) {
        const unsigned small_shares = grid_size(pieces(samples, SMALL_SHARE), sms);
        *plan = {{levels, rows, 1, slices}, small_shares};
        return cudaSuccess;
    }

    // One block on each SM, or more if a 32-bit counter in shared memory could overflow.
    const size_t filling = pieces(samples, HISTOGRAM_THREADS * CHUNK_ITEMS<Sample>);
    const int most = grid_size(sms / slices, sms);
    const size_t extra_waves = shape.pixels / (SAFE_PIXELS * most);
    const unsigned shares = grid_size(filling, most) + extra_waves * most;

    // Columns must fit, and are not worth clearing and adding up if they outnumber the samples.
    unsigned columns = WARP_SIZE;
    while (columns > 1 && (rows * columns > room || rows * columns > samples / shares))
        columns /= 2;
    *plan = {{levels, rows, columns, slices}, shares};
    return cudaSuccess;
}
//! [plan]

/** Lets @p kernel have more than 48 KiB of shared memory, which it gets only if it asks. Asking for
 *  all of it, whatever this launch needs, cannot spoil another host thread's launch. */
template <typename Kernel>
cudaError_t allow_all_shared_memory(Kernel kernel)
{
    int most = 0;
    if (const cudaError_t error = card_attribute(&most, cudaDevAttrMaxSharedMemoryPerBlockOptin))
        return error;
    return cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, most);
}

/** Clears @p counts, and launches a @p kernel that adds @p samples to them as @p plan says. */
template <typename Sample, typename Counter>
cudaError_t launch_histogram(void (*kernel)(Chunked<Sample>, Counter *, HistogramShape,
                                            CounterTable),
                             const Sample *samples, Counter *counts, HistogramShape shape,
                             HistogramPlan plan, cudaStream_t stream)
{
    if (!counter_fits<Counter>(shape))
        return cudaErrorInvalidValue;
    if (const cudaError_t error = allow_all_shared_memory(kernel))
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
