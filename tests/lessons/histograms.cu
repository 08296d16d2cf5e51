/** @file
 *  Lessons 7 to 9 against a serial loop. The argument is the lesson's number. */
#include "09_histogram_sort.cuh"

#include "sweep.cuh"

static int lesson;
static int cases;

/** The samples start one past an aligned address, and counts and scratch start as noise. */
template <typename Sample, typename Counter>
static void check(HistogramShape shape, TilePlan plan)
{
    snprintf(current_case, sizeof current_case,
             "%zu pixels, %d of %d channels, %d bins, %d blocks of %d x %d, mapping %d",
             shape.pixels, shape.active, shape.channels, shape.bins, plan.blocks,
             block_size_of(plan), plan.items, plan.mapping);
    Array<Sample> samples(1 + shape.pixels * shape.channels);
    Array<Counter> counts(shape.active * shape.bins);
    Array<char> scratch(lesson == 7 ? TILE_SCRATCH_BYTES
                                    : copies_scratch_bytes<Counter>(shape, plan));
    const auto launch = lesson == 7   ? histogram_global<Sample, Counter>
                        : lesson == 8 ? histogram_shared<Sample, Counter>
                                      : histogram_sort<Sample, Counter>;
    CUDA_CHECK(launch(samples.device + 1, counts.device, shape, plan, scratch.device, nullptr));
    counts.download();

    const size_t range = sizeof(Sample) == 1 ? 256 : 65536;
    std::vector<Counter> expected(counts.host.size());
    for (size_t index = 0; index < shape.pixels * shape.channels; index++) {
        const size_t channel = index % shape.channels;
        const size_t value = samples.host[1 + index];
        if (channel < static_cast<size_t>(shape.active))
            expected[channel * shape.bins + value * shape.bins / range]++;
    }
    for (size_t index = 0; index < expected.size(); index++)
        expect(expected[index], counts.host[index], "a count", index);

    // The refusal comes before any sample is read.
    shape.pixels = size_t{1} << 32;
    if (sizeof(Counter) == 4)
        expect(cudaErrorInvalidValue, launch(nullptr, nullptr, shape, plan, nullptr, nullptr),
               "the refusal to overflow");
    cases++;
}

static void check_sizes_and_layouts(Mapping mapping)
{
    const TilePlan plan = {2, dim3(40), 3, mapping};
    for (int channels = 1; channels <= 4; channels++) {
        for (int active = 1; active <= channels; active++) {
            for (const size_t pixels : {0, 1, 119, 120, 121, 601})
                check<unsigned char, unsigned>({pixels, channels, active, 256}, plan);
        }
    }
}

static void check_bins_and_types(Mapping mapping)
{
    const TilePlan plan = {3, dim3(17), 22, mapping};
    for (const int bins : {1, 2, 3, 16, 17, 255, 257, 1000, 4097}) {
        check<unsigned char, unsigned long long>({1200, 1, 1, bins}, plan);
        check<unsigned short, unsigned>({1200, 2, 2, bins}, plan);
    }
    check<unsigned short, unsigned long long>({1200, 3, 2, 100}, plan);
}

static void check_tiles(Mapping mapping)
{
    for (const dim3 threads : {dim3(1), dim3(31), dim3(32), dim3(5, 3, 4), dim3(16, 16)}) {
        for (const int items : {1, 8, 9, 22, 23}) {
            const TilePlan plan = {2, threads, items, mapping};
            const size_t tile = static_cast<size_t>(block_size_of(plan)) * items;
            check<unsigned char, unsigned>({3 * tile - 1, 1, 1, 256}, plan);
        }
    }
}

int main(int argc, char **argv)
{
    lesson = argc > 1 ? atoi(argv[1]) : 9;
    for (const Mapping mapping : {EVEN_SHARE, DYNAMIC}) {
        check_sizes_and_layouts(mapping);
        check_bins_and_types(mapping);
        check_tiles(mapping);
    }
    printf("%d cases are right\n", cases);
}
