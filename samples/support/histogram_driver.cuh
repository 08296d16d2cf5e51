/** @file
 *  The driver of lessons 7 to 9. Each names its strategies, and the last of them is its own. */
#pragma once
#include "08_histogram_shared.cuh"
#include "histogram_workload.cuh"

#include <algorithm>
#include <iterator>

/** One way to count. */
template <typename Sample, typename Counter>
struct Strategy {
    const char *name; ///< For the last table.
    /** The lesson's launcher. */
    cudaError_t (*launch)(const Sample *, Counter *, HistogramShape, TilePlan, void *,
                          cudaStream_t);
    /** A block's dynamic shared memory, or null if blocks keep no copy. */
    size_t (*shared_bytes)(HistogramShape, TilePlan);
    size_t fixed_bytes; ///< Room to leave for the kernel's own `__shared__` variables.
};

/** Strategy::shared_bytes for a block that holds nothing but its copy. */
template <typename Counter>
size_t one_copy_bytes(HistogramShape shape, TilePlan /*plan*/)
{
    return copy_bytes<Counter>(shape);
}

/** Lesson 7's way. */
template <typename Sample, typename Counter>
constexpr Strategy<Sample, Counter> GLOBAL_ATOMICS = {"global atomics", histogram_global, nullptr,
                                                      0};

/** Lesson 8's way. */
template <typename Sample, typename Counter>
constexpr Strategy<Sample, Counter> SHARED_ATOMICS = {"shared atomics", histogram_shared,
                                                      one_copy_bytes<Counter>, 1024};

/** A fact about the GPU in use. */
inline int card_attribute(cudaDeviceAttr attribute)
{
    int device = 0, value = 0;
    require_cuda(cudaGetDevice(&device), "cudaGetDevice");
    require_cuda(cudaDeviceGetAttribute(&value, attribute, device), "cudaDeviceGetAttribute");
    return value;
}

/** Exits with status 2, naming what would work, unless a block's shared memory fits. */
template <typename Sample, typename Counter>
void require_shared_fits(Strategy<Sample, Counter> strategy, HistogramShape shape, TilePlan plan)
{
    if (!strategy.shared_bytes)
        return;
    const size_t limit =
        card_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin) - strategy.fixed_bytes;
    const size_t needed = strategy.shared_bytes(shape, plan);
    if (needed <= limit)
        return;
    const size_t bin_bytes = shape.active * sizeof(Counter);
    const size_t other_bytes = needed - copy_bytes<Counter>(shape);
    if (other_bytes + bin_bytes > limit)
        bad_usage("a block of %d threads needs %zu bytes of shared memory, and can have %zu: use "
                  "--threads 256",
                  block_size_of(plan), needed, limit);
    bad_usage("%d bins need %zu bytes of shared memory, and a block can have %zu: use --bins %zu "
              "or fewer, or 07_histogram_global, which takes any number",
              shape.bins, needed, limit, (limit - other_bytes) / bin_bytes);
}

/** About two tiles for each block, up to as many blocks as the GPU holds. */
inline int ample_blocks(size_t pixels, TilePlan plan)
{
    const int threads = block_size_of(plan);
    const int per_sm =
        std::min(16, card_attribute(cudaDevAttrMaxThreadsPerMultiProcessor) / threads);
    const int most = per_sm * card_attribute(cudaDevAttrMultiProcessorCount);
    const size_t two_tiles = size_t{2} * threads * plan.items;
    return static_cast<int>(std::min<size_t>(most, pixels / two_tiles + 1));
}

/** The counts of one run, to be given to `free`, and what the run cost. */
template <typename Counter>
struct Counted {
    Counter *counts;     ///< In host memory.
    simcc_cost cost;     ///< If MEASURED, on the simulator.
    double microseconds; ///< If MEASURED, on a GPU.
};

/** What a run is for. */
enum Purpose {
    SHOWN,     ///< The main run, which `--trace` and the like report on.
    UNALIGNED, ///< A check whose samples start one past an aligned address.
    MEASURED   ///< A row of the last table.
};

/** Counts @p work on the device. */
template <typename Sample, typename Counter>
Counted<Counter> count_on_device(Strategy<Sample, Counter> strategy, const Workload *work,
                                 TilePlan plan, Purpose purpose)
{
    const HistogramShape shape = work->shape;
    const size_t count = shape.pixels * shape.channels;
    const size_t skipped = purpose == UNALIGNED ? 1 : 0;
    Sample *samples = device_array<Sample>(skipped + count);
    upload(samples + skipped, static_cast<const Sample *>(work->samples), count);
    Counter *counts = device_array<Counter>(counts_in(shape));
    poison(counts, counts_in(shape));
    const size_t scratch_bytes =
        strategy.shared_bytes ? copies_scratch_bytes<Counter>(shape, plan) : TILE_SCRATCH_BYTES;
    char *scratch = device_array<char>(scratch_bytes);
    poison(scratch, scratch_bytes);

    Counted<Counter> counted = {};
    if (purpose == SHOWN)
        show_begin();
    if (purpose == MEASURED)
        count_begin();
    require_cuda(strategy.launch(samples + skipped, counts, shape, plan, scratch, nullptr),
                 strategy.name);
    finish_launch(strategy.name);
    if (purpose == SHOWN)
        show_end();
    if (purpose == MEASURED) {
        counted.cost = count_end();
        stopwatch watch;
        while (stopwatch_lap(&watch))
            require_cuda(strategy.launch(samples, counts, shape, plan, scratch, nullptr),
                         strategy.name);
        counted.microseconds = watch.microseconds;
    }

    counted.counts = to_host(counts, counts_in(shape));
    device_free(scratch);
    device_free(counts);
    device_free(samples);
    return counted;
}

/** Checks a little random data, with each mapping. */
template <typename Sample, typename Counter>
void check_random(Strategy<Sample, Counter> strategy, HistogramShape shape, TilePlan plan)
{
    shape.pixels = std::min<size_t>(shape.pixels, 1 << 14);
    plan.blocks = std::min(plan.blocks, ample_blocks(shape.pixels, plan));
    const Workload work = generate_workload(shape, sizeof(Sample), DATA_UNIFORM);
    for (const Mapping mapping : {EVEN_SHARE, DYNAMIC}) {
        plan.mapping = mapping;
        Counter *counts = count_on_device(strategy, &work, plan, UNALIGNED).counts;
        check_counts(&work, counts,
                     mapping == DYNAMIC ? "random samples, dynamic" : "random samples, even-share");
        free(counts);
    }
    free(work.samples);
}

/** Sets @p count strategies side by side on the same data, or on the start of it if it is long. */
template <typename Sample, typename Counter>
void compare(const Strategy<Sample, Counter> *strategies, size_t count, Workload work,
             TilePlan plan)
{
    const size_t most = on_gpu() ? 1 << 26 : 1 << 15;
    say("\n");
    if (work.shape.pixels > most) {
        say("On the first %zu pixels:\n", most);
        work.shape.pixels = most;
    }
    if (on_gpu())
        say("  %-16s %14s %10s\n", "strategy", "microseconds", "GB/s");
    else
        say("  %-14s %14s %14s %15s %8s %8s\n", "strategy", "global atomics", "shared atomics",
            "shared accesses", "barriers", "time");

    check_quietly(true);
    for (size_t index = 0; index < count; index++) {
        const char *name = strategies[index].name;
        const Counted<Counter> counted = count_on_device(strategies[index], &work, plan, MEASURED);
        const simcc_cost cost = counted.cost;
        const size_t bytes = work.shape.pixels * work.shape.channels * sizeof(Sample);
        if (on_gpu())
            say("  %-16s %14.1f %10.1f\n", name, counted.microseconds,
                static_cast<double>(bytes) / counted.microseconds / 1000);
        else
            say("  %-14s %14llu %14llu %15llu %8llu %8.1f\n", name, cost.global_atomics,
                cost.shared_atomics, cost.shared_reads + cost.shared_writes, cost.block_barriers,
                static_cast<double>(cost.estimated_ns) / 1000);
        check_counts(&work, counted.counts, name);
        free(counted.counts);
    }
    check_quietly(false);
    if (!on_gpu())
        say("The times are estimates for the %s, in microseconds.\n", simcc_gpu_name());
}

/** Runs a Lesson once the types are known. */
template <template <typename, typename> class Lesson, typename Sample, typename Counter>
void run_lesson(const WorkloadOptions *options, TilePlan plan, void (*own_checks)())
{
    const auto &strategies = Lesson<Sample, Counter>::STRATEGIES;
    const Strategy<Sample, Counter> own = strategies[std::size(strategies) - 1];
    require_shared_fits(own, workload_shape(options), plan);
    const Workload work = load_workload(options);
    // These kernels load one sample at a time, and the simulator keeps 8 bytes about each load.
    if (!on_gpu())
        require_host_memory(work.shape.pixels * work.shape.active, 8);
    if (plan.blocks == 0)
        plan.blocks = ample_blocks(work.shape.pixels, plan);

    say("Pixels: %zu. Bins: %d. Tile: %d x %d. Blocks: %d, %s.\n", work.shape.pixels,
        work.shape.bins, block_size_of(plan), plan.items, plan.blocks,
        plan.mapping == DYNAMIC ? "dynamic" : "even-share");
    Counter *counts = count_on_device(own, &work, plan, SHOWN).counts;
    report_counts(&work, counts);
    check_random(own, work.shape, plan);
    if (own_checks)
        own_checks();
    compare(strategies, std::size(strategies), work, plan);
    free(counts);
    free(work.samples);
}

/** All of `main`. `Lesson<Sample, Counter>::STRATEGIES` is the array of strategies to run, and
 *  @p own_checks adds rows to the table of checks. */
template <template <typename, typename> class Lesson>
int histogram_main(int argc, char **argv, const char *name, const char *summary,
                   void (*own_checks)() = nullptr)
{
    WorkloadOptions options;
    TilePlan plan = {0, dim3(128), 22, EVEN_SHARE};
    int mapping = EVEN_SHARE;
    declare_workload(&options);
    option_threads(&plan.threads);
    option_int("items", &plan.items, 1, 64, "pixels per thread; a tile is threads x items");
    option_int("blocks", &plan.blocks, 1, 65536,
               "blocks (by default one for every two tiles, until the GPU is full)");
    option_choice("mapping", &mapping, "even|dynamic", "how tiles are handed out");
    harness_start(argc, argv, name, summary);
    plan.mapping = static_cast<Mapping>(mapping);

    if (options.wide_samples && options.wide_counters)
        run_lesson<Lesson, unsigned short, unsigned long long>(&options, plan, own_checks);
    else if (options.wide_samples)
        run_lesson<Lesson, unsigned short, unsigned>(&options, plan, own_checks);
    else if (options.wide_counters)
        run_lesson<Lesson, unsigned char, unsigned long long>(&options, plan, own_checks);
    else
        run_lesson<Lesson, unsigned char, unsigned>(&options, plan, own_checks);
    return harness_finish(
        on_gpu() ? "--n 64M --data uniform    --n 64M --data constant    --input FILE"
                 : "--data skewed --bins 16    --channels 4 --active 3    --input FILE");
}
