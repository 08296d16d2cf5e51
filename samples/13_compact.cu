/** @file
 *  Driver for lesson 13: keeps the multiples of a number, or finds the lines of a text file. */
#include "13_compact.cuh"

#include "array_workload.cuh"
#include "ladder_driver.cuh"
#include "scan_ladder.cuh"

#include <limits.h>

//! [tests]
struct IsMultiple {
    unsigned divisor;
    __host__ __device__ bool operator()(unsigned item) const { return item % divisor == 0; }
};

struct IsNewline {
    __host__ __device__ bool operator()(unsigned char byte) const { return byte == '\n'; }
};
//! [tests]

using KeepMultiples = CompactJob<unsigned, IsMultiple, false>;

/** A job on @p items, with room for its output. Give it to free_job(). */
static KeepMultiples make_job(const Items<unsigned> &items, IsMultiple test)
{
    return {items.device, device_array<unsigned>(items.count), device_array<size_t>(1), items.count,
            test};
}

static void poison_job(KeepMultiples job)
{
    poison(job.output, job.count);
    poison(job.kept, 1);
}

static void free_job(KeepMultiples job)
{
    device_free(job.kept);
    device_free(job.output);
}

/** Checks the output of @p job against a serial loop, a piece at a time, and returns how many
 *  items that loop kept. */
static size_t check_kept(const Items<unsigned> &items, KeepMultiples job, const char *name)
{
    unsigned *expected = host_array<unsigned>(piece_size(0, items.count));
    unsigned *got = host_array<unsigned>(piece_size(0, items.count));
    size_t kept = 0;
    bool holds = true;
    check_quietly(true);
    for (size_t first = 0; first < items.count; first += PIECE) {
        size_t size = 0;
        for (size_t index = first; index < first + piece_size(first, items.count); index++) {
            expected[size] = item_at(items, index);
            size += job.test(expected[size]);
        }
        download(got, job.output + kept, size);
        holds = holds && check_array(expected, got, size, {}, "%s, from place %zu", name, kept);
        kept += size;
    }
    check_unsigned(kept, fetch(job.kept), "%s: the number kept", name);
    check_quietly(false);
    free(got);
    free(expected);
    return kept;
}

static void check_multiples(ArrayOptions options, IsMultiple test)
{
    require_device_memory(options.count, 2 * sizeof(unsigned));
    const Items<unsigned> items = make_items<unsigned>(options);
    const KeepMultiples job = make_job(items, test);
    void *scratch = make_scratch(device_compact_scratch_bytes<unsigned>(job.count));
    poison_job(job);
    show_begin();
    require_cuda(device_compact(job.input, job.output, job.kept, job.count, test, scratch),
                 "device_compact");
    finish_launch("device_compact");
    show_end();

    // The closed form ends where the ramp wraps round.
    const bool closed = items.ramp && items.count <= UINT_MAX;
    if (closed)
        say("Item i is i + 1. Keeping multiples of k leaves k, 2k, 3k and so on: n/k items.\n");
    say("Items: %zu. Tiles: %d. k: %u.\n\n", job.count, tiles_for<unsigned>(job.count),
        test.divisor);
    check_heading("output");
    const size_t kept = check_kept(items, job, "the output");
    check_unsigned(closed ? job.count / test.divisor : kept, fetch(job.kept), "items kept");
    for (size_t place = 0; closed && place < kept; place++) {
        if (place == 3)
            place = kept - 1; // Show the first three and the last.
        check_unsigned((place + 1) * test.divisor, fetch(job.output + place), "place %zu", place);
    }
    add_device_result(job.output, kept);
    device_free(scratch);
    free_job(job);
    device_free(items.allocation);
}

static void climb_ladder(size_t count, int offset, IsMultiple test)
{
    const Items<unsigned> items = make_items<unsigned>({count, offset, true});
    const KeepMultiples job = make_job(items, test);
    void *scratch = make_scratch(device_compact_scratch_bytes<unsigned>(count));
    const size_t bytes = (count + count / test.divisor) * sizeof(unsigned);
    Ladder ladder = begin_ladder(count, "random u32");
    for (const auto rung : SCAN_LADDER<KeepMultiples>) {
        poison_job(job);
        measure_rung(&ladder, rung.name, bytes, rung.run, job, scratch, nullptr);
        check_kept(items, job, rung.name);
    }
    end_ladder(&ladder);
    device_free(scratch);
    free_job(job);
    device_free(items.allocation);
}

/** Prints where the first few lines are, given the offsets of the file's @p count newlines. */
static void say_lines(const size_t *newlines, size_t count, size_t bytes)
{
    say("Bytes: %zu. Lines: %zu, as `wc -l` counts them.\n", bytes, count);
    if (bytes > (count > 0 ? newlines[count - 1] + 1 : 0))
        say("The file's last bytes have no newline, so they are not counted as a line.\n");
    if (count > 0)
        say("\n  %6s %12s %12s\n", "line", "starts at", "newline at");
    for (size_t line = 0; line < count && line < 5; line++)
        say("  %6zu %12zu %12zu\n", line + 1, line > 0 ? newlines[line - 1] + 1 : 0,
            newlines[line]);
    say("\n");
}

static void check_lines(const char *path)
{
    const file_contents file = read_input(path, 1, "byte", device_memory_free());
    size_t lines = 0;
    for (size_t index = 0; index < file.size; index++)
        lines += file.bytes[index] == '\n';
    require_device_memory(file.size + lines * sizeof(size_t), 1);
    size_t *expected = host_array<size_t>(lines);
    for (size_t index = 0, line = 0; line < lines; index++) {
        if (file.bytes[index] == '\n')
            expected[line++] = index;
    }

    unsigned char *text = to_device(file.bytes, file.size);
    size_t *newlines = device_array<size_t>(lines);
    size_t *found = device_array<size_t>(1);
    void *scratch = make_scratch(device_compact_scratch_bytes<unsigned char>(file.size));
    poison(newlines, lines);
    poison(found, 1);
    show_begin();
    //! [lines]
    require_cuda(device_find_all(text, newlines, found, file.size, IsNewline(), scratch),
                 "device_find_all");
    //! [lines]
    finish_launch("device_find_all");
    show_end();

    size_t *got = to_host(newlines, lines);
    say_lines(got, lines, file.size);
    check_heading("against a serial loop");
    check_unsigned(lines, fetch(found), "newlines found");
    check_array(expected, got, lines, {}, "the offset of each newline");
    add_result(got, lines);
    free(got);
    device_free(scratch);
    device_free(found);
    device_free(newlines);
    device_free(text);
    free(expected);
    free(file.bytes);
}

int main(int argc, char **argv)
{
    ArrayOptions options;
    options.count = 240000; // More tiles than the simulated GPU holds, so blocks take several.
    int every = 3;
    const char *input = nullptr;
    declare_array(&options);
    option_int("every", &every, 1, INT_MAX, "keep the multiples of this number");
    option_file("input", &input, "find every newline in this file instead; - is standard input");
    harness_start(argc, argv, "13_compact", "keep the items that pass a test, in order");
    constexpr const char *MADE_UP_ITEMS[] = {"n", "offset", "data", "every"};
    for (const char *option : MADE_UP_ITEMS)
        option_conflict("input", option);

    if (input) {
        check_lines(input);
    } else {
        const IsMultiple test = {static_cast<unsigned>(every)};
        check_multiples(options, test);
        climb_ladder(ladder_count(options.count), options.offset, test);
    }
    return harness_finish("--every 100    --n 1M    --input README.md    --cost");
}
