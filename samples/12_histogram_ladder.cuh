/** @file
 *  Lesson 12's ladder: the plainer histograms that lead up to device_histogram(), one idea a rung.
 */
#pragma once
#include "12_device_histogram.cuh"

/** As count_in_columns(), but each thread loads one sample at a time. */
//! [samples]
template <typename Sample, typename Counter>
__global__ void __launch_bounds__(HISTOGRAM_THREADS)
    count_each_sample(Chunked<Sample> samples, Counter *counts, HistogramShape shape,
                      CounterTable table)
{
    extern __shared__ unsigned counters[];
    const size_t stride = static_cast<size_t>(gridDim.y) * HISTOGRAM_THREADS;
    const unsigned thread = blockIdx.y * HISTOGRAM_THREADS + threadIdx.x;
    const unsigned origin = origin_of(thread % shape.channels, table) + my_column(table);
    clear_counters(counters, table);
    __syncthreads(); // Every counter is zero before anyone adds to it.
    for (size_t index = thread; index < shape.pixels * shape.channels; index += stride)
        count_sample<Sample>(samples.items[index], origin, table,
                             reinterpret_cast<char *>(counters));
    __syncthreads(); // Everyone has finished adding before the rows are read.
    add_rows<Sample>(counters, table, shape, counts);
}
//! [samples]

/** Rungs 1 and 2: one column, which is lesson 8's shared copy. If Wide, threads load chunks. */
//! [one-column]
template <typename Sample, typename Counter, bool Wide>
cudaError_t histogram_in_one_column(const Sample *samples, Counter *counts, HistogramShape shape,
                                    cudaStream_t stream)
{
    HistogramPlan plan;
    if (const cudaError_t error = plan_histogram<Sample>(&plan, shape))
        return error;
    plan.table.columns = 1;
    const auto kernel =
        Wide ? count_in_columns<Sample, Counter> : count_each_sample<Sample, Counter>;
    return launch_histogram(kernel, samples, counts, shape, plan, stream);
}
//! [one-column]

/** One way to count. */
template <typename Sample, typename Counter>
struct HistogramRung {
    const char *name; ///< The idea that it adds.
    /** As device_histogram(). */
    cudaError_t (*run)(const Sample *, Counter *, HistogramShape, cudaStream_t);
};

/** The rungs, from the plainest to the tuned. */
template <typename Sample, typename Counter>
constexpr HistogramRung<Sample, Counter> HISTOGRAM_LADDER[] = {
    {"one shared copy", histogram_in_one_column<Sample, Counter, false>},
    {"16-byte loads", histogram_in_one_column<Sample, Counter, true>},
    {"lane columns", device_histogram<Sample, Counter>}};
