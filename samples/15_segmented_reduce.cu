/** @file
 *  Driver for lesson 15: sums segments, multiplies a sparse matrix by a vector, then climbs the
 *  ladder from a thread per segment to an even share. */
#include "15_segmented_reduce.cuh"
#include "segment_ladder.cuh"

#include "array_workload.cuh"
#include "formats/matrix_market.h"
#include "ladder_driver.cuh"
#include "segment_shapes.cuh"

#include <math.h>

struct SegmentOptions {
    ArrayOptions array;
    int shape = SHAPE_GROWING;
    size_t length = 100;
    const char *input = nullptr;
    int ones = 0; ///< `--vector`: 0 for the ramp and 1 for ones.
};

/** Items that are cut into segments, and room for their sums. */
template <typename T, typename Offset>
struct Segments {
    Items<T> items;
    size_t count;
    Offset *host_offsets, *offsets;
    T *sums;
    void *scratch;
};

template <typename T, typename Offset>
static Segments<T, Offset> make_segments(ArrayOptions array, int shape_number, size_t length)
{
    require_device_memory(array.count, sizeof(T));
    const auto shape = static_cast<SegmentShape>(shape_number);
    const auto seed = static_cast<unsigned>(random_bits());
    const size_t count = cut_segments<Offset>(nullptr, array.count, shape, length, seed);
    require_device_memory(array.count * sizeof(T) + count * (sizeof(T) + sizeof(Offset)), 1);
    require_host_memory(count, 2 * sizeof(T) + sizeof(Offset));
    Offset *offsets = host_array<Offset>(count + 1);
    cut_segments(offsets, array.count, shape, length, seed);
    return {make_items<T>(array),
            count,
            offsets,
            to_device(offsets, count + 1),
            device_array<T>(count),
            make_scratch(device_segmented_scratch_bytes<T>(array.count, count))};
}

template <typename T, typename Offset>
static void free_segments(Segments<T, Offset> segments)
{
    device_free(segments.scratch);
    device_free(segments.sums);
    device_free(segments.offsets);
    device_free(segments.items.allocation);
    free(segments.host_offsets);
}

/** What segment @p number should sum to: a closed form on the ramp, and else a serial loop. */
template <typename T, typename Offset>
static T expected_sum(const Segments<T, Offset> &segments, size_t number)
{
    const size_t begin = segments.host_offsets[number];
    const size_t size = segments.host_offsets[number + 1] - begin;
    if (segments.items.ramp) // (begin + 1) + ... + (begin + size)
        return static_cast<T>(static_cast<Exact<T>>(begin) * size + triangle<Exact<T>>(size));
    Exact<T> sum = 0;
    for (size_t index = begin; index < begin + size; index++)
        sum += item_at(segments.items, index);
    return static_cast<T>(sum);
}

template <typename T, typename Offset>
static void check_all_sums(const Segments<T, Offset> &segments, const char *name)
{
    T *expected = host_array<T>(segments.count);
    for (size_t number = 0; number < segments.count; number++)
        expected[number] = expected_sum(segments, number);
    T *got = to_host(segments.sums, segments.count);
    check_array_near(expected, got, segments.count, {}, TOLERANCE<T>, "%s", name);
    free(got);
    free(expected);
}

template <typename T>
static void check_segments(SegmentOptions options)
{
    const auto segments = make_segments<T, size_t>(options.array, options.shape, options.length);
    poison(segments.sums, segments.count);
    show_begin();
    require_cuda(device_segmented_sum(segments.items.device, segments.sums, options.array.count,
                                      segments.offsets, segments.count, segments.scratch),
                 "device_segmented_sum");
    finish_launch("device_segmented_sum");
    show_end();

    say("Items: %zu. Segments: %zu.\n\n", options.array.count, segments.count);
    check_heading("sum");
    for (size_t number = 0; number < segments.count && number < 4; number++) {
        char name[64];
        snprintf(name, sizeof name, "segment %zu, of length %zu", number,
                 segments.host_offsets[number + 1] - segments.host_offsets[number]);
        check_number(expected_sum(segments, number), fetch(segments.sums + number), name);
    }
    check_all_sums(segments, "every segment");
    add_device_result(segments.sums, segments.count);
    free_segments(segments);
}

/** Element @p column of the vector x: 1, 2, 3 and so on, or all @p ones. */
static double x_at(size_t column, bool ones)
{
    return ones ? 1 : static_cast<double>(column + 1);
}

/** Returns @p matrix times x, in host memory. */
static double *multiply(host_matrix matrix, bool ones)
{
    require_device_memory(3 * (matrix.entries + matrix.rows) + 2 * matrix.columns, sizeof(int));
    double *host_x = host_array<double>(matrix.columns);
    for (size_t column = 0; column < matrix.columns; column++)
        host_x[column] = x_at(column, ones);
    double *x = to_device(host_x, matrix.columns);
    double *y = device_array<double>(matrix.rows);
    int *offsets = to_device(matrix.offsets, matrix.rows + 1);
    int *columns = to_device(matrix.entry_columns, matrix.entries);
    double *values = to_device(matrix.values, matrix.entries);
    void *scratch =
        make_scratch(device_segmented_scratch_bytes<double>(matrix.entries, matrix.rows));
    poison(y, matrix.rows);

    const SparseMatrix<double> sparse = {matrix.rows, matrix.entries, offsets, columns, values};
    require_cuda(device_sparse_multiply(sparse, x, y, scratch), "device_sparse_multiply");
    finish_launch("device_sparse_multiply");
    double *got = to_host(y, matrix.rows);
    void *allocations[] = {scratch, values, columns, offsets, y, x};
    for (void *allocation : allocations)
        device_free(allocation);
    free(host_x);
    return got;
}

static void free_matrix(host_matrix matrix)
{
    free(matrix.offsets);
    free(matrix.entry_columns);
    free(matrix.values);
}

/** Row i has 1 in columns 1 to i, so its product with x = 1, 2, 3... is i(i + 1) / 2. */
static void check_triangular_matrix()
{
    constexpr int ROWS = 100, ENTRIES = ROWS * (ROWS + 1) / 2;
    const host_matrix matrix = {ROWS,
                                ROWS,
                                ENTRIES,
                                host_array<int>(ROWS + 1),
                                host_array<int>(ENTRIES),
                                host_array<double>(ENTRIES)};
    double expected[ROWS];
    for (int row = 0, entry = 0; row < ROWS; row++) {
        for (int column = 0; column <= row; column++, entry++) {
            matrix.entry_columns[entry] = column;
            matrix.values[entry] = 1;
        }
        matrix.offsets[row + 1] = entry;
        expected[row] = triangle<double>(row + 1);
    }
    double *got = multiply(matrix, false);
    check_array(expected, got, ROWS, {}, "a triangle of ones, times x");
    free(got);
    free_matrix(matrix);
}

/** Terms may cancel, so a row's rounding is measured against the sum of their sizes. */
static void check_product(host_matrix matrix, const double *got, bool ones, const char *path)
{
    constexpr size_t ROWS_SHOWN = 5;
    size_t right = 0;
    for (size_t row = 0; row < matrix.rows; row++) {
        long double sum = 0, sizes = 0;
        for (int entry = matrix.offsets[row]; entry < matrix.offsets[row + 1]; entry++) {
            const double term = matrix.values[entry] * x_at(matrix.entry_columns[entry], ones);
            sum += term;
            sizes += fabs(term);
        }
        const double bound = TOLERANCE<double> * static_cast<double>(sizes);
        if (isinf(bound))
            bad_usage("--input '%s': row %zu times x is too large for a double", path, row + 1);
        const bool holds = fabs(got[row] - static_cast<double>(sum)) <= bound;
        if (row < ROWS_SHOWN || (!holds && right == row))
            check_float(static_cast<double>(sum), got[row], bound, "row %zu", row + 1);
        right += holds;
    }
    check_unsigned(matrix.rows, right, "rows that match a serial loop");
}

static void check_file(const char *path, bool ones)
{
    const host_matrix matrix = read_matrix_market(path, device_memory_free());
    show_begin();
    double *got = multiply(matrix, ones);
    show_end();
    say("Rows: %zu. Columns: %zu. Entries: %zu. The vector x is %s and so on.\n\n", matrix.rows,
        matrix.columns, matrix.entries, ones ? "1, 1, 1" : "1, 2, 3");
    check_heading("matrix times x");
    check_product(matrix, got, ones, path);
    add_result(got, matrix.rows);
    free(got);
    free_matrix(matrix);
}

/** A block for each of many short segments is slow on the simulator, so it gets fewer items. */
static void climb_ladder(SegmentOptions options)
{
    const size_t most = on_gpu() ? 1 << 26 : option_given("n") ? 1 << 13 : 2000;
    const size_t wanted = ladder_count(options.array.count);
    const size_t count = wanted < most ? wanted : most;
    const auto segments = make_segments<unsigned, int>({count, options.array.offset, true},
                                                       options.shape, options.length);
    Ladder ladder = begin_ladder(count, "random u32");
    check_quietly(true);
    for (const SegmentRung<unsigned> rung : SEGMENT_LADDER<unsigned>) {
        poison(segments.sums, segments.count);
        measure_rung(&ladder, rung.name, (count + 2 * segments.count) * sizeof(unsigned), rung.run,
                     segments.items.device, segments.sums, count, segments.offsets, segments.count,
                     segments.scratch, nullptr);
        check_all_sums(segments, rung.name);
    }
    end_ladder(&ladder);
    check_quietly(false);
    free_segments(segments);
}

int main(int argc, char **argv)
{
    SegmentOptions options;
    int type = 0;
    declare_array(&options.array);
    option_choice("type", &type, NUMBER_TYPES, "an item's type");
    option_choice("segments", &options.shape, SEGMENT_SHAPES, "their lengths");
    option_size("length", &options.length, 1, MAX_ITEMS, "make equal segments of this length");
    option_file("input", &options.input, "multiply this Matrix Market file by x, in doubles");
    option_choice("vector", &options.ones, "ramp|ones", "x, for --input");
    option_note("Integer sums wrap round at the end of their type.");
    harness_start(argc, argv, "15_segmented_reduce", "a sum for each segment, however uneven");
    const char *const MAKE_DATA[] = {"n", "offset", "data", "type", "segments", "length"};
    for (const char *name : MAKE_DATA)
        option_conflict("input", name);
    if (option_given("vector") && !options.input)
        bad_usage("--vector needs --input");
    if (option_given("length") && option_given("segments") && options.shape != SHAPE_EQUAL)
        bad_usage("--length is only for --segments equal");
    if (option_given("length"))
        options.shape = SHAPE_EQUAL;

    if (options.input) {
        check_file(options.input, options.ones);
        return harness_finish("--vector ones    --json    --cost");
    }
    if (!options.array.random)
        say("Item i is i + 1, so k items from item b on sum to bk + k(k+1)/2.\n");
    constexpr void (*CHECK_SEGMENTS[])(SegmentOptions) = {
        check_segments<unsigned>, check_segments<unsigned long long>, check_segments<float>,
        check_segments<double>};
    CHECK_SEGMENTS[type](options);
    check_triangular_matrix();
    climb_ladder(options);
    return harness_finish("--segments power-law    --length 4    --input FILE.mtx    --cost");
}
