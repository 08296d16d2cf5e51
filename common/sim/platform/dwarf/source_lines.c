/** @file
 *  The program reads its own DWARF, one compile unit at a time as its addresses are asked for. */
#include "platform/source_lines.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/text.h"
#include "platform/dwarf/own_file.h"
#include "platform/dwarf/units.h"
#include <stdlib.h>

struct range {
    struct sim_row row;
    unsigned order; /**< In which it was added. */
    uint64_t reach; /**< The last end among this range and those sorted before it. */
};

/** Ranges of code, which may lie inside one another. */
struct ranges {
    struct range *items;
    size_t count, capacity;
};

static struct unit {
    struct sim_unit dwarf;
    struct sim_line_program paths;
    struct ranges rows, calls;
} * units;
static size_t unit_count;
static uintptr_t load_address;
static struct ranges unit_ranges; /**< Each has the number of its unit as its file. */

static void add_range(void *table, struct sim_row row)
{
    struct ranges *ranges = table;
    if (row.start >= row.end)
        return;
    if (ranges == &unit_ranges)
        row.file = (unsigned)unit_count;
    ranges->items = ww_grow(ranges->items, ranges->count, &ranges->capacity, sizeof *ranges->items);
    ranges->items[ranges->count] = (struct range){row, (unsigned)ranges->count, row.end};
    ranges->count++;
}

static int compare_ranges(const void *one, const void *other)
{
    const struct range *a = one, *b = other;
    return (a->row.start != b->row.start ? a->row.start < b->row.start : a->order < b->order) ? -1
                                                                                              : 1;
}

static void sort_ranges(struct ranges *ranges)
{
    if (ranges->count)
        qsort(ranges->items, ranges->count, sizeof *ranges->items, compare_ranges);
    for (size_t i = 1; i < ranges->count; i++)
        if (ranges->items[i].reach < ranges->items[i - 1].reach)
            ranges->items[i].reach = ranges->items[i - 1].reach;
}

/** The innermost range that holds @p address, or the next one out from @p inner. */
static const struct range *range_at(const struct ranges *ranges, uint64_t address,
                                    const struct range *inner)
{
    size_t after = inner ? (size_t)(inner - ranges->items) : 0;
    for (size_t end = inner ? after : ranges->count; after < end;) {
        const size_t middle = (after + end) / 2;
        if (ranges->items[middle].row.start <= address)
            after = middle + 1;
        else
            end = middle;
    }
    while (after-- > 0 && ranges->items[after].reach > address)
        if (ranges->items[after].row.end > address)
            return &ranges->items[after];
    return NULL;
}

static void list_units(void)
{
    const Elf64_Ehdr *file = sim_own_file(&load_address);
    if (!file)
        return;
    struct sim_reader section = sim_read_section(file, ".debug_info", 0);
    for (size_t capacity = 0; section.at < section.end; unit_count++) {
        units = ww_grow(units, unit_count, &capacity, sizeof *units);
        units[unit_count] =
            (struct unit){.dwarf = sim_open_unit(&section, add_range, &unit_ranges)};
    }
    sort_ranges(&unit_ranges);
}

static const struct unit *unit_at(uint64_t address)
{
    // Each unit that has a copy of an inline function may claim it. The linker kept the first.
    struct unit *unit = NULL;
    for (const struct range *range = NULL; (range = range_at(&unit_ranges, address, range));)
        unit = &units[range->row.file];
    if (!unit || unit->paths.table)
        return unit;
    struct sim_reader section =
        sim_read_section(unit->dwarf.entries.file, ".debug_line", unit->dwarf.line_program);
    unit->paths = (struct sim_line_program){
        .compiled_in = unit->dwarf.compiled_in, .add_row = add_range, .table = &unit->rows};
    sim_run_line_program(&section, &unit->paths);
    sim_read_inlined_calls(&unit->dwarf, add_range, &unit->calls);
    sort_ranges(&unit->rows);
    sort_ranges(&unit->calls);
    return unit;
}

const struct sim_line *sim_source_lines(uintptr_t pc)
{
    static struct sim_line *lines;
    static size_t capacity;
    if (!lines)
        list_units();
    const uint64_t address = pc - load_address;
    const struct unit *unit = unit_at(address);
    const struct range *range = unit ? range_at(&unit->rows, address, NULL) : NULL;
    for (size_t count = 0;; count++) {
        lines = ww_grow(lines, count, &capacity, sizeof *lines);
        if (!range || range->row.file >= unit->paths.files.count) {
            lines[count] = (struct sim_line){0};
            return lines;
        }
        lines[count] =
            (struct sim_line){unit->paths.files.items[range->row.file], (int)range->row.line};
        range = range_at(&unit->calls, address, count ? range : NULL);
    }
}

/** A relative name starts from the folder in which its unit was compiled. */
char *sim_read_source(const char *file)
{
    char *source = ww_read_text(file);
    for (size_t i = 0; !source && *file != '/' && i < unit_count; i++) {
        const struct sim_paths *folders = &units[i].paths.folders;
        char *path = ww_format("%s/%s", folders->count ? folders->items[0] : ".", file);
        source = ww_read_text(path);
        free(path);
    }
    return source;
}
