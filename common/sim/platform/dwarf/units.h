/** @file
 *  A program's compile units: which code each holds, and which calls in it were inlined. */
#pragma once
#include "platform/dwarf/line_program.h"

struct sim_unit {
    struct sim_reader entries;        /**< Those that are still to be read. */
    struct sim_reader *abbreviations; /**< The tag and fields of each kind of entry, from kind 1. */
    size_t abbreviation_count;
    uint64_t base, addresses, range_lists; /**< Where its offsets and indices count from. */
    uint64_t line_program;                 /**< An offset in `.debug_line`. */
    const char *compiled_in;
};

/** Steps over the next unit of `.debug_info`, and hands over each range of its code. */
struct sim_unit sim_open_unit(struct sim_reader *section, sim_add_row *add_range, void *table);
/** Hands over each range of inlined code, with the place of its call. An outer call comes first. */
void sim_read_inlined_calls(struct sim_unit *unit, sim_add_row *add_range, void *table);
