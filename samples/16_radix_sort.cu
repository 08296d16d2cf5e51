/** @file
 *  Driver for lesson 16: sorts an array, then climbs the ladder from a bit at a time to one sweep.
 */
#include "16_radix_sort.cuh"
#include "sort_ladder.cuh"

#include "ladder_driver.cuh"
#include "sort_workload.cuh"

#include <initializer_list>

struct SortOptions {
    size_t count = 13000;
    int kind = KEYS_SHUFFLED;
    bool keys_only = false;
    bool in_place = false;
};

/** Shows a few of the @p sorted keys beside their closed form. */
template <typename Key>
static void check_landmarks(KeyRule rule, const Key *sorted)
{
    for (const size_t place : {size_t{0}, rule.count / 2, rule.count - 1}) {
        // Floats are whole numbers here too.
        check_int(closed_form_key<Key>(rule, place), fetch(sorted + place), "key %zu", place);
    }
}

template <typename Key>
static void check_sorted(KeyRule rule, unsigned long long fingerprints, const Key *keys,
                         const unsigned *values)
{
    const SortFaults faults = find_faults(rule, keys, values);
    check_heading("the sorted array");
    if (has_closed_form(rule) && rule.count > 0) {
        check_landmarks(rule, keys);
        check_unsigned(0, faults.misplaced, "keys that differ from the formula");
    }
    check_unsigned(0, faults.descents, "keys less than the one before");
    check_unsigned(fingerprints, faults.fingerprints, "checksum of the keys");
    if (values) {
        check_unsigned(0, faults.parted, "values that left their key");
        check_unsigned(0, faults.unstable, "equal keys that changed places");
    }
}

template <typename Key>
static void check_sort(SortOptions options)
{
    const KeyRule rule = {options.count, options.kind, random_bits()};
    const size_t count = rule.count;
    const size_t record_bytes = sizeof(Key) + (options.keys_only ? 0 : sizeof(unsigned));
    const size_t scratch_bytes = options.keys_only
                                     ? device_sort_scratch_bytes<Key>(count)
                                     : device_sort_scratch_bytes<Key, unsigned>(count);
    require_device_memory((options.in_place ? 1 : 2) * count * record_bytes + scratch_bytes, 1);
    if (has_closed_form(rule))
        say("Each whole number from %lld up comes twice, so sorted key j is %lld + j / 2.\n",
            least_key<Key>(rule), least_key<Key>(rule));

    Key *keys = device_array<Key>(count);
    unsigned *values = options.keys_only ? nullptr : device_array<unsigned>(count);
    Key *sorted_keys = options.in_place ? keys : device_array<Key>(count);
    unsigned *sorted_values = options.in_place || !values ? values : device_array<unsigned>(count);
    void *scratch = make_scratch(scratch_bytes);
    const unsigned long long fingerprints = upload_keys(rule, keys, values);

    show_begin();
    require_cuda(values
                     ? device_sort_pairs(keys, sorted_keys, values, sorted_values, count, scratch)
                     : device_sort_keys(keys, sorted_keys, count, scratch),
                 "the sort");
    finish_launch("the sort");
    show_end();

    const int tile = values ? SORT_TILE<Key, unsigned> : SORT_TILE<Key>;
    say("Keys: %zu. Tiles: %zu, of %d keys.\n\n", count, pieces(count, tile), tile);
    check_sorted(rule, fingerprints, sorted_keys, sorted_values);
    add_device_result(sorted_keys, count);
    if (values)
        add_device_result(sorted_values, count);

    device_free(scratch);
    if (!options.in_place) {
        device_free(sorted_values);
        device_free(sorted_keys);
    }
    device_free(values);
    device_free(keys);
}

/** How many keys the ladder sorts. The simulator counts slowly, and rung 1 makes 32 passes. */
static size_t ladder_keys(size_t count)
{
    const size_t most = on_gpu() ? SIZE_MAX : option_given("n") ? 4096 : 480;
    return ladder_count(count) < most ? ladder_count(count) : most;
}

static void climb_ladder(size_t count)
{
    const KeyRule rule = {count, KEYS_UNIFORM, random_bits()};
    unsigned *keys = device_array<unsigned>(count);
    unsigned *sorted = device_array<unsigned>(count);
    void *scratch = make_scratch(sort_ladder_scratch_bytes(count));
    const unsigned long long fingerprints = upload_keys(rule, keys, nullptr);

    // Counting makes the simulator several times slower, so it waits to be asked.
    const bool measured = on_gpu() || option_given("n");
    Ladder ladder = {};
    if (measured)
        ladder = begin_ladder(count, "random u32");
    else
        say("\nThe ladder's rungs are checked too. Give --n to see what each one costs.\n");
    for (const SortRung rung : SORT_LADDER) {
        poison(sorted, count);
        if (measured)
            measure_rung(&ladder, rung.name, 2 * count * sizeof *keys, rung.run, keys, sorted,
                         count, scratch, nullptr);
        else
            require_cuda(rung.run(keys, sorted, count, scratch, nullptr), rung.name);
        const SortFaults faults = find_faults(rule, sorted, nullptr);
        check_quietly(true);
        check_unsigned(0, faults.descents, "%s: keys out of order", rung.name);
        check_unsigned(fingerprints, faults.fingerprints, "%s: checksum", rung.name);
        check_quietly(false);
    }
    if (measured)
        end_ladder(&ladder);
    device_free(scratch);
    device_free(sorted);
    device_free(keys);
}

int main(int argc, char **argv)
{
    SortOptions options;
    int type = 0;
    option_size("n", &options.count, 0, MAX_KEYS, "keys");
    option_choice("type", &type, "u32|i32|float", "a key's type");
    option_choice("data", &options.kind, KEY_KINDS, "the keys");
    option_flag("keys-only", &options.keys_only, "do not give each key its index as a value");
    option_flag("in-place", &options.in_place, "write the result over the input");
    harness_start(argc, argv, "16_radix_sort", "a stable sort, with one sweep for each digit");

    constexpr void (*CHECK_SORT[])(SortOptions) = {check_sort<unsigned>, check_sort<int>,
                                                   check_sort<float>};
    CHECK_SORT[type](options);
    climb_ladder(ladder_keys(options.count));
    return harness_finish("--keys-only    --type float --data uniform    --n 1M    --cost");
}
