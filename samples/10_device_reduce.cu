/** @file
 *  Driver for lesson 10: sums an array, then climbs the ladder from the plain sum to the tuned. */
#include "10_device_reduce.cuh"
#include "reduce_ladder.cuh"

#include "array_workload.cuh"
#include "ladder_driver.cuh"

/** The sum that @p items should have: a closed form on the ramp, and otherwise a serial loop. */
template <typename T>
static T expected_sum(const Items<T> &items)
{
    if (items.ramp)
        return triangle<T>(items.count);
    Exact<T> sum = 0;
    for (size_t index = 0; index < items.count; index++)
        sum += item_at(items, index);
    return static_cast<T>(sum);
}

template <typename T>
static T sum_on_device(const Items<T> &items)
{
    T *sum = device_array<T>(1);
    poison(sum, 1);
    void *scratch = make_scratch(device_sum_scratch_bytes<T>(items.count));
    require_cuda(device_sum(items.device, sum, items.count, scratch), "device_sum");
    finish_launch("device_sum");
    const T got = fetch(sum);
    device_free(scratch);
    device_free(sum);
    return got;
}

template <typename T>
static void check_sum(ArrayOptions options)
{
    const Items<T> items = make_items<T>(options);
    show_begin();
    const T got = sum_on_device(items);
    show_end();
    add_result(&got, 1);
    char name[64];
    snprintf(name, sizeof name, items.ramp ? "1 + 2 + ... + %zu" : "%zu random items", items.count);
    check_number(expected_sum(items), got, name);
    device_free(items.allocation);
}

/** Floats round differently in another order, so a second run shows that the order is fixed. */
static void check_floats_repeat(size_t count)
{
    const Items<float> items = make_items<float>({count, 1, true});
    const float first = sum_on_device(items);
    check_number(expected_sum(items), first, "random floats from an unaligned start");
    check_float(first, sum_on_device(items), 0, "the same bits on a second run");
    device_free(items.allocation);
}

/** Map i is x -> 3x + (1 - 2i), which takes i to i + 1. So n maps take 0 to n if the order is kept.
 *  Out of order, a map gets another x, and every later map triples the error. */
static void check_order(size_t count)
{
    Affine *maps = host_array<Affine>(count);
    for (size_t index = 0; index < count; index++)
        maps[index] = {3, static_cast<unsigned>(1 - 2 * index)};
    Affine *input = to_device(maps, count);
    Affine *composed = device_array<Affine>(1);
    void *scratch = make_scratch(device_reduce_scratch_bytes<Affine>(count));
    require_cuda(device_reduce(input, composed, count, Affine{1, 0}, Compose(), scratch),
                 "device_reduce");
    finish_launch("device_reduce");
    check_unsigned(count, fetch(composed).shift, "%zu maps, composed in order", count);
    device_free(scratch);
    device_free(composed);
    device_free(input);
    free(maps);
}

static void climb_ladder(size_t count, int offset)
{
    const Items<unsigned> items = make_items<unsigned>({count, offset, true});
    const unsigned expected = expected_sum(items);
    unsigned *sum = device_array<unsigned>(1);
    void *scratch = make_scratch(sum_ladder_scratch_bytes<unsigned>(count));
    Ladder ladder = begin_ladder(count, "random u32");
    check_quietly(true);
    for (const SumRung<unsigned> rung : SUM_LADDER<unsigned>) {
        poison(sum, 1);
        measure_rung(&ladder, rung.name, count * sizeof(unsigned), rung.run, items.device, sum,
                     count, scratch, nullptr);
        check_number(expected, fetch(sum), rung.name);
    }
    end_ladder(&ladder);
    check_quietly(false);
    device_free(scratch);
    device_free(sum);
    device_free(items.allocation);
}

int main(int argc, char **argv)
{
    ArrayOptions options;
    int type = 0;
    declare_array(&options);
    option_choice("type", &type, NUMBER_TYPES, "an item's type");
    option_note("Integer sums wrap round at the end of their type.");
    harness_start(argc, argv, "10_device_reduce", "the sum of a whole array, in one launch");

    if (!options.random)
        say("Item i is i + 1, so n items sum to n(n+1)/2.\n\n");
    check_heading("sum");
    constexpr void (*CHECK_SUM[])(ArrayOptions) = {
        check_sum<unsigned>, check_sum<unsigned long long>, check_sum<float>, check_sum<double>};
    CHECK_SUM[type](options);
    check_floats_repeat(ladder_count(options.count));
    check_order(piece_size(0, ladder_count(options.count)));
    climb_ladder(ladder_count(options.count), options.offset);
    return harness_finish("--n 1M    --type double    --offset 3    --cost");
}
