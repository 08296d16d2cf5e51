/** @file
 *  Driver for lesson 12: counts samples, then climbs the ladder from one copy to lane columns. */
#include "12_device_histogram.cuh"
#include "histogram_ladder.cuh"

#include "histogram_workload.cuh"
#include "ladder_driver.cuh"

/** Says which table the bins and the GPU's shared memory led to. */
template <typename Sample>
static void say_plan(HistogramShape shape)
{
    HistogramPlan plan = {};
    require_cuda(plan_histogram<Sample>(&plan, shape), "plan_histogram");
    say("Pixels: %zu. Bins: %d. Blocks: %u.\n", shape.pixels, shape.bins,
        plan.shares * plan.table.slices);
    say("Each block's counters: %u rows x %u columns. Slices: %u.\n", plan.table.rows,
        plan.table.columns, plan.table.slices);
}

template <typename Sample, typename Counter>
static void check_histogram(const Workload *work, int offset)
{
    const HistogramShape shape = work->shape;
    const size_t count = shape.pixels * shape.channels;
    Sample *samples = device_array<Sample>(offset + count);
    upload(samples + offset, static_cast<const Sample *>(work->samples), count);
    Counter *counts = device_array<Counter>(counts_in(shape));
    poison(counts, counts_in(shape));

    say_plan<Sample>(shape);
    show_begin();
    require_cuda(device_histogram(samples + offset, counts, shape), "device_histogram");
    finish_launch("device_histogram");
    show_end();

    Counter *got = to_host(counts, counts_in(shape));
    report_counts(work, got);
    free(got);
    device_free(counts);
    device_free(samples);
}

/** The two plain kernels each add the same skewed bytes to counts that start at zero. */
static void check_plain_kernels()
{
    constexpr size_t CHUNKS = 300;
    const HistogramShape shape = {CHUNKS * sizeof(Chunk), 1, 1, BYTE_VALUES};
    const Workload work = generate_workload(shape, 1, DATA_SKEWED);
    unsigned char *bytes =
        to_device(static_cast<const unsigned char *>(work.samples), shape.pixels);
    unsigned *counts = device_array<unsigned>(BYTE_VALUES);
    check_quietly(true);
    for (int columns = 0; columns <= 1; columns++) {
        const char *name = columns ? "count_bytes_in_columns" : "count_bytes_in_one_copy";
        require_cuda(cudaMemset(counts, 0, BYTE_VALUES * sizeof *counts), "cudaMemset");
        if (columns)
            count_bytes_in_columns<<<2, 96>>>(reinterpret_cast<Chunk *>(bytes), CHUNKS, counts);
        else
            count_bytes_in_one_copy<<<2, 96>>>(bytes, shape.pixels, counts);
        finish_launch(name);
        unsigned *got = to_host(counts, BYTE_VALUES);
        check_counts(&work, got, name);
        free(got);
    }
    check_quietly(false);
    device_free(counts);
    device_free(bytes);
    free(work.samples);
}

/** The ladder runs on random samples, skewed so that lanes meet, unless `--data` says otherwise. */
template <typename Sample>
static void climb_ladder(HistogramShape shape, data_kind kind)
{
    shape.pixels = ladder_count(shape.pixels);
    const Workload work = generate_workload(shape, sizeof(Sample), kind);
    const size_t count = shape.pixels * shape.channels;
    Sample *samples = to_device(static_cast<const Sample *>(work.samples), count);
    unsigned *counts = device_array<unsigned>(counts_in(shape));
    Ladder ladder = begin_ladder(shape.pixels, option_given("data") ? "pixels" : "skewed pixels");
    check_quietly(true);
    for (const auto rung : HISTOGRAM_LADDER<Sample, unsigned>) {
        poison(counts, counts_in(shape));
        measure_rung(&ladder, rung.name, count * sizeof(Sample), rung.run, samples, counts, shape,
                     nullptr);
        unsigned *got = to_host(counts, counts_in(shape));
        check_counts(&work, got, rung.name);
        free(got);
    }
    end_ladder(&ladder);
    check_quietly(false);
    device_free(counts);
    device_free(samples);
    free(work.samples);
}

template <typename Sample>
static void run_lesson(const WorkloadOptions *options, int offset)
{
    const Workload work = load_workload(options);
    if (options->wide_counters)
        check_histogram<Sample, unsigned long long>(&work, offset);
    else
        check_histogram<Sample, unsigned>(&work, offset);
    free(work.samples);
    const auto kind = option_given("data") ? static_cast<data_kind>(options->data) : DATA_SKEWED;
    climb_ladder<Sample>(work.shape, kind);
}

int main(int argc, char **argv)
{
    WorkloadOptions options;
    options.pixels = 30000;
    int offset = 0;
    declare_workload(&options);
    option_int("offset", &offset, 0, 64, "start this many samples past an aligned address");
    harness_start(argc, argv, "12_device_histogram", "a histogram at the speed of memory");

    if (options.wide_samples)
        run_lesson<unsigned short>(&options, offset);
    else
        run_lesson<unsigned char>(&options, offset);
    check_plain_kernels();
    return harness_finish("--channels 4 --active 3    --type u16 --bins 65536    --input FILE");
}
