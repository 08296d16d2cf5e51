/** @file
 *  Driver for lesson 11: scans an array, then climbs the ladder from three kernels to one. */
#include "11_device_scan.cuh"
#include "scan_ladder.cuh"

#include "array_workload.cuh"
#include "ladder_driver.cuh"

struct ScanOptions {
    ArrayOptions array;
    bool exclusive = false;
    bool in_place = false;
};

/** Checks the @p scanned items, a piece at a time, and returns what the last of them should be. */
template <typename T>
static T check_scanned(const Items<T> &items, const T *scanned, bool inclusive, const char *name)
{
    T *expected = host_array<T>(piece_size(0, items.count));
    T *got = host_array<T>(piece_size(0, items.count));
    Exact<T> sum = 0;
    T last = 0;
    bool holds = true;
    check_quietly(true);
    for (size_t first = 0; first < items.count && holds; first += PIECE) {
        const size_t size = piece_size(first, items.count);
        for (size_t index = 0; index < size; index++) {
            const Exact<T> before = sum;
            sum = items.ramp ? triangle<T>(first + index + 1) : sum + item_at(items, first + index);
            last = expected[index] = static_cast<T>(inclusive ? sum : before);
        }
        download(got, scanned + first, size);
        holds = check_array_near(expected, got, size, {TILE_THREADS, PART_ROWS<T>}, TOLERANCE<T>,
                                 "%s, from item %zu", name, first);
    }
    check_quietly(false);
    free(got);
    free(expected);
    return last;
}

/** Shows a few of the @p scanned items of the ramp beside their closed form. */
template <typename T>
static void check_landmarks(const T *scanned, size_t count, bool inclusive)
{
    const size_t landmarks[] = {0, 1, 2, TILE_ITEMS<T> - 1, TILE_ITEMS<T>};
    for (const size_t index : landmarks) {
        char name[64];
        snprintf(name, sizeof name, "item %zu%s", index,
                 index == TILE_ITEMS<T> ? ", the first of tile 1" : "");
        if (index + 1 < count)
            check_number(triangle<T>(index + inclusive), fetch(scanned + index), name);
    }
}

template <typename T>
static void check_scan(ScanOptions options)
{
    const size_t count = options.array.count;
    require_device_memory(count, options.in_place ? sizeof(T) : 2 * sizeof(T));
    const Items<T> items = make_items<T>(options.array);
    T *scanned = options.in_place ? items.device : device_array<T>(count);
    if (!options.in_place)
        poison(scanned, count);
    void *scratch = make_scratch(device_scan_scratch_bytes<T>(count));

    const auto scan = options.exclusive ? device_exclusive_sum<T> : device_inclusive_sum<T>;
    show_begin();
    require_cuda(scan(items.device, scanned, count, scratch, nullptr), "the scan");
    finish_launch("the scan");
    show_end();

    say("Items: %zu. Tiles: %d, of %d items.\n\n", count, tiles_for<T>(count), TILE_ITEMS<T>);
    check_heading(options.exclusive ? "exclusive scan" : "inclusive scan");
    if (items.ramp)
        check_landmarks(scanned, count, !options.exclusive);
    const T last = check_scanned(items, scanned, !options.exclusive, "the scan");
    check_number(last, count > 0 ? fetch(scanned + count - 1) : 0,
                 count > 0 ? "the last item" : "no items");
    add_device_result(scanned, count);

    device_free(scratch);
    if (!options.in_place)
        device_free(scanned);
    device_free(items.allocation);
}

/** x = -x + (i + 1), from x = 0, gives 1, 1, 2, 2, 3, 3 and so on. Two neighbours in the wrong
 * order subtract 1 where they should add it. Every value is a whole number that a float holds
 * exactly. */
static void check_recurrence(size_t count)
{
    LinearStep *steps = host_array<LinearStep>(count);
    for (size_t index = 0; index < count; index++)
        steps[index] = {-1, static_cast<float>(index + 1)};
    //! [recurrence]
    LinearStep *chained = to_device(steps, count);
    void *scratch = make_scratch(device_scan_scratch_bytes<LinearStep>(count));
    require_cuda(device_inclusive_scan(chained, chained, count, ChainSteps(), scratch), "the scan");
    //! [recurrence]
    finish_launch("the scan");
    download(steps, chained, count);

    size_t right = 0;
    while (right < count && steps[right].b == static_cast<float>(size_t{right / 2 + 1}))
        right++;
    check_unsigned(count, right, "right steps of x = -x + (i + 1)");
    device_free(scratch);
    device_free(chained);
    free(steps);
}

static void climb_ladder(size_t count, ScanOptions options)
{
    const Items<unsigned> items = make_items<unsigned>({count, options.array.offset, true});
    const ScanJob<unsigned> job = {items.device, device_array<unsigned>(count), count,
                                   !options.exclusive};
    void *scratch = make_scratch(device_scan_scratch_bytes<unsigned>(count));
    Ladder ladder = begin_ladder(count, "random u32");
    void *block_sums = make_scratch(plain_scan_scratch_bytes<unsigned>(count));
    poison(job.output, count);
    measure_rung(&ladder, "a thread per item", 2 * count * sizeof(unsigned), scan_plainly<unsigned>,
                 job.input, job.output, count, job.inclusive, block_sums, nullptr);
    check_scanned(items, job.output, job.inclusive, "a thread per item");
    device_free(block_sums);
    for (const auto rung : SCAN_LADDER<ScanJob<unsigned>>) {
        poison(job.output, count);
        measure_rung(&ladder, rung.name, 2 * count * sizeof(unsigned), rung.run, job, scratch,
                     nullptr);
        check_scanned(items, job.output, job.inclusive, rung.name);
    }
    end_ladder(&ladder);
    device_free(scratch);
    device_free(job.output);
    device_free(items.allocation);
}

int main(int argc, char **argv)
{
    ScanOptions options;
    int type = 0;
    declare_array(&options.array);
    option_choice("type", &type, NUMBER_TYPES, "an item's type");
    option_flag("exclusive", &options.exclusive, "leave each item out of its own sum");
    option_flag("in-place", &options.in_place, "write the sums over the items");
    option_note("Integer sums wrap round at the end of their type.");
    harness_start(argc, argv, "11_device_scan", "the prefix sums of a whole array, in one pass");

    if (!options.array.random)
        say("Item i is i + 1, so its prefix sum is %s.\n",
            options.exclusive ? "i(i+1)/2" : "(i+1)(i+2)/2");
    constexpr void (*CHECK_SCAN[])(ScanOptions) = {check_scan<unsigned>,
                                                   check_scan<unsigned long long>,
                                                   check_scan<float>, check_scan<double>};
    CHECK_SCAN[type](options);
    check_recurrence(piece_size(0, ladder_count(options.array.count)));
    climb_ladder(ladder_count(options.array.count), options);
    return harness_finish("--n 1M    --exclusive --in-place    --type float    --cost");
}
