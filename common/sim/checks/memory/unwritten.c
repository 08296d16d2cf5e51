#include "checks/memory/unwritten.h"
#include "checks/memory/effects.h"
#include "checks/memory/history.h"
#include "checks/memory/undefined.h"

static void forget_marks(struct sim_region *region)
{
    free(region->attached[SIM_WRITTEN]);
    region->attached[SIM_WRITTEN] = NULL;
}

/* Addresses rise, so the global memory below this has mostly been dealt with. */
static const char *lowest_unwritten;

/** An unchecked block may write any global memory unseen, so all of it then counts as written. */
static void mark_all_written(void)
{
    if (!lowest_unwritten)
        return;
    for (struct sim_region *region = sim_region_after(lowest_unwritten - 1); region;
         region = sim_region_after(region->start))
        if (!region->freed && region->space != SIMCC_SHARED)
            sim_mark_written(region, 0, region->bytes);
    lowest_unwritten = NULL;
}

static void mark_unwritten(struct sim_region *region)
{
    const bool is_global = region->space != SIMCC_SHARED;
    forget_marks(region);
    if (is_global && sim_is_unchecked())
        return;
    region->attached[SIM_WRITTEN] = ww_new(region->bytes / 8 + 2, 1);
    if (is_global && (!lowest_unwritten || (uintptr_t)region->start < (uintptr_t)lowest_unwritten))
        lowest_unwritten = region->start;
}

void sim_mark_written(struct sim_region *region, size_t offset, size_t bytes)
{
    uint8_t *bits = sim_written_bits(region);
    if (!bits)
        return;
    if (bytes <= 8) {
        const unsigned pattern = ((1U << bytes) - 1) << offset % 8;
        bits[offset / 8] |= (uint8_t)pattern;
        bits[offset / 8 + 1] |= (uint8_t)(pattern >> 8);
    } else if (bytes == region->bytes) {
        forget_marks(region);
    } else {
        const size_t head = -offset % 8, tail = (bytes - head) % 8;
        memset(bits + (offset + head) / 8, 0xff, (bytes - head) / 8);
        sim_mark_written(region, offset, head);
        sim_mark_written(region, offset + bytes - tail, tail);
    }
}

void sim_copy_written_marks(struct sim_region *to, size_t to_offset, const struct sim_region *from,
                            size_t from_offset, size_t bytes)
{
    if (!from || !sim_written_bits(from)) {
        sim_mark_written(to, to_offset, bytes);
        return;
    }
    for (size_t i = 0; sim_written_bits(to) && i < bytes; i++)
        if (sim_is_written(from, from_offset + i))
            sim_mark_written(to, to_offset + i, 1);
}

/** The first byte from @p from on that is written, or that is not, or else @p to. */
static size_t next_byte(const struct sim_region *region, size_t from, size_t to, bool is_written)
{
    while (from < to && sim_is_written(region, from) != is_written)
        from++;
    return from;
}

size_t sim_first_unwritten(const struct sim_region *region, size_t from, size_t to)
{
    const uint8_t *bits = sim_written_bits(region);
    while (bits && from / 8 < to / 8 && bits[from / 8] == 0xff)
        from = (from / 8 + 1) * 8;
    return bits ? next_byte(region, from, to, false) : to;
}

/** A struct that a kernel has copied whole still has its unwritten fields. */
static void unmark_poison(struct sim_region *region)
{
    enum { WORD = 4 };
    if (region->space != SIMCC_GLOBAL || sim_grid.unchecked)
        return;
    if (!sim_written_bits(region)) {
        mark_unwritten(region);
        memset(sim_written_bits(region), 0xff, region->bytes / 8 + 1);
    }
    for (size_t at = 0; at + WORD <= region->bytes; at += WORD) {
        const unsigned char *word = (const unsigned char *)region->start + at;
        if (sim_is_poison(*word) && memcmp(word, word + 1, WORD - 1) == 0)
            sim_written_bits(region)[at / 8] &= (uint8_t) ~(0xfU << at % 8);
    }
}

static void unmark_copies(void)
{
    sim_each_copy_of_undefined(unmark_poison);
}

/** The latest block to pass a barrier that some of its threads had left before. */
static struct {
    uint64_t block;
    unsigned count;
} leavers;

static void count_leavers(const struct sim_block *block, unsigned first, unsigned count,
                          bool shuffle)
{
    (void)first, (void)shuffle;
    if (count == sim_grid.threads && block->live < count && !sim_is_on_trial())
        leavers.block = block->rank, leavers.count = count - block->live;
}

static bool forget_leavers(void)
{
    if (!sim_is_on_trial())
        leavers.count = 0;
    return true;
}

static void advise_on_shared(struct sim_finding *finding)
{
    if (leavers.count && leavers.block == sim_current->block->rank)
        sim_advise(finding,
                   "%u threads of this block returned before the barrier, and so before they "
                   "loaded their part: let every thread load something, and return after that",
                   leavers.count);
    else
        sim_advise(finding, "shared memory starts with undefined values, in every block: write "
                            "each element that will be read, then call __syncthreads()");
}

static void advise_on_global(struct sim_finding *finding, const struct sim_access *access)
{
    const struct sim_region *region = access->region;
    sim_note(finding, sim_allocated_at(region), "it was allocated here");
    if (*sim_pitch_advice(region).text && sim_is_written(region, 0))
        sim_advise(finding, "%s", sim_pitch_advice(region).text);
    else if (sim_history_of(region)->filled_bytes * access->bytes == region->bytes &&
             access->bytes > 1)
        sim_advise(finding,
                   "only %zu bytes were filled, which looks like a number of items: multiply it by "
                   "sizeof(element) in the cudaMemcpy or cudaMemset",
                   region->bytes / access->bytes);
    else
        sim_advise(finding, "cudaMalloc does not clear memory: fill all of it first, with "
                            "cudaMemset, cudaMemcpy or a kernel");
}

/** `bytes 1 to 7 and 20 to 23` */
static struct ww_phrase unwritten_bytes(const struct sim_access *access)
{
    const size_t start = access->offset, end = start + access->bytes;
    struct ww_phrase list = ww_phrase("bytes");
    const char *joint = "";
    for (size_t from, to = start; (from = next_byte(access->region, to, end, false)) < end;
         joint = " and") {
        to = next_byte(access->region, from, end, true);
        list = ww_phrase("%s%s %zu to %zu", list.text, joint, from - start, to - 1 - start);
    }
    return list;
}

static void report_unwritten(struct sim_finding *finding, const struct sim_access *access,
                             bool is_part)
{
    if (!finding)
        return;
    const struct sim_region *region = access->region;
    finding->address = sim_address_of(access);
    const struct ww_phrase element = sim_element_name(region, finding->address);
    if (is_part)
        sim_accuse(finding, "reads %zu bytes at %s, but nothing has written %s of them",
                   access->bytes, element.text, unwritten_bytes(access).text);
    else
        sim_accuse(finding, "%s %s, which nothing has written", sim_verb(access->kind, false),
                   element.text);
    if (access->is_of_tile)
        sim_advise(finding, "tensor cores take the whole tile, and an undefined value times zero "
                            "may be NaN: write all of it first, with zeros past the matrix's edge");
    else if (is_part)
        sim_advise(finding, "a wide load or a copy of a struct takes the unwritten part too: write "
                            "that part first, or leave it out of the result with an if");
    else if (region->space == SIMCC_SHARED)
        advise_on_shared(finding);
    else
        advise_on_global(finding, access);
    finding->cause = sim_region_identity(region);
    // If a write turns up that was merely not ordered before this read, the race says it better.
    finding->yields_to_race = true;
    // CUB reads spare slots of its own storage, and discards what it gets.
    finding->spares_cub = region->space == SIMCC_SHARED || sim_is_atomic(access->kind);
}

/** A struct is copied with its padding, and a wide load may take more than it needs. */
static void check_read(const struct sim_access *access)
{
    const struct sim_region *region = access->region;
    const size_t end = access->offset + access->bytes;
    size_t from = next_byte(region, access->offset, end, false);
    const bool has_none = from < end && next_byte(region, access->offset, end, true) == end;
    if ((has_none && !access->is_of_tile) || (from < end && sim_is_atomic(access->kind))) {
        report_unwritten(sim_open_finding(SIM_UNINITIALISED, SIM_ERROR, access->call), access,
                         false);
        return;
    }
    for (size_t to; from < end; from = next_byte(region, to, end, false)) {
        to = next_byte(region, from, end, true);
        const struct sim_undefined part = {SIM_UNINITIALISED, access->call, region->start + from,
                                           to - from, !access->is_of_tile};
        report_unwritten(sim_open_if_used(part), access, !has_none);
    }
}

/** sim_mark_written() may drop the marks, which could not be taken back. */
static void mark_on_trial(const struct sim_access *write)
{
    uint8_t *bits = sim_written_bits(write->region);
    const size_t end = write->offset + write->bytes;
    if (next_byte(write->region, write->offset, end, false) == end)
        return;
    sim_keep_until_after_trial(bits + write->offset / 8, (end - 1) / 8 - write->offset / 8 + 1);
    for (size_t at = write->offset; at < end; at++)
        bits[at / 8] |= (uint8_t)(1U << at % 8);
}

static void check_access(const struct sim_access *access)
{
    // An exchange is how a program stores atomically, so it does not need the old value either.
    const bool exchanges =
        sim_is_atomic(access->kind) && access->operation == SIMCC_ATOMIC_EXCHANGE;
    if (!sim_only_stores(access) && !exchanges && sim_written_bits(access->region))
        check_read(access);
    if (sim_writes(access->kind) && sim_is_on_trial()) {
        mark_on_trial(access);
    } else if (sim_writes(access->kind)) {
        sim_mark_written(access->region, access->offset, access->bytes);
        sim_latest_store = sim_address_of(access);
    }
}

const struct sim_listener sim_unwritten_listener = {
    .begin_launch = forget_leavers,
    .end_launch = unmark_copies,
    .access = check_access,
    .meeting = count_leavers,
    .unchecked_blocks = mark_all_written,
    .fresh_region = mark_unwritten,
    .lost_region = forget_marks,
    .has_shortcut = true,
    .hears_trials = true,
};

/* ---- Copies to the host, which is how too small a grid shows ---- */

/** A struct's padding is shorter than this, so it is the unit where the type is not known. */
enum { UNTYPED_BYTES = 16 };

/** The first whole element from @p from on in which no byte is written, or @p to. */
static size_t first_unwritten(const struct sim_region *region, size_t from, size_t to, size_t size)
{
    const struct sim_history *history = sim_history_of(region);
    const uint8_t *bits = sim_written_bits(region);
    while (from / 8 < to / 8 && bits[from / 8] == 0xff)
        from = (from / 8 + 1) * 8;
    for (size_t at = (from + size - 1) / size * size; at + size <= to; at += size) {
        const bool is_padding = history->pitch && at % history->pitch >= history->row_bytes;
        if (!is_padding && next_byte(region, at, at + size, true) == at + size)
            return at;
    }
    return to;
}

static void advise_on_copy(struct sim_finding *finding, const struct sim_region *region,
                           size_t first)
{
    const struct sim_history *history = sim_history_of(region);
    const struct ww_phrase pitch = sim_pitch_advice(region);
    if (*pitch.text)
        sim_advise(finding, "%s", pitch.text);
    else if (!history->kernel || !first)
        sim_advise(finding, "cudaMalloc does not clear memory: check that a kernel has written "
                            "this array, its edges too, and that the copy names the right one");
    else
        sim_advise(finding,
                   "if the grid is too small, round up: blocks = (n + threads - 1) / threads, as "
                   "n / threads rounds down even inside ceil(); if the rest is spare, copy less");
}

bool sim_check_results(const void *from, size_t bytes)
{
    const struct sim_region *region = sim_region_at(from);
    // After an error, results that are missing are no news.
    if (!region || !sim_written_bits(region) || simcc_error_count())
        return true;
    const struct sim_history *history = sim_history_of(region);
    const size_t size = history->element_bytes ? history->element_bytes : UNTYPED_BYTES;
    const size_t start = (size_t)((const char *)from - region->start);
    const size_t first = first_unwritten(region, start, start + bytes, size);
    if (first == start + bytes)
        return true;
    struct sim_finding *finding = sim_open_host_finding(SIM_UNINITIALISED, SIM_WARNING);
    const struct ww_phrase element = history->element_bytes
                                         ? ww_phrase("%s[%zu]", history->name, first / size)
                                         : ww_phrase("byte %zu of the allocation", first);
    sim_say(finding, "this copies %s to the host, but nothing has written it", element.text);
    if (history->kernel)
        sim_note(finding, &history->launch, "%s was launched here, with %" PRIu64 " threads",
                 history->kernel, history->threads);
    else
        sim_note(finding, sim_allocated_at(region), "it was allocated here");
    advise_on_copy(finding, region, first);
    sim_print_findings();
    return false;
}
