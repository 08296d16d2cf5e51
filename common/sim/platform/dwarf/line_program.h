/** @file
 *  One unit's table of lines, which DWARF 2 to 5 store as a program for a small machine. */
#pragma once
#include "platform/dwarf/reader.h"

/** The code from `start` up to `end` was compiled from this place. */
struct sim_row {
    uint64_t start, end;
    unsigned file, line, column;
};

typedef void sim_add_row(void *table, struct sim_row row);

struct sim_paths {
    char **items;
    size_t count, capacity;
};

struct sim_line_program {
    const char *compiled_in;         /**< Folder 0, which a table before DWARF 5 does not name. */
    struct sim_paths folders, files; /**< The caller frees these. */
    sim_add_row *add_row;
    void *table;
};

/** A linker gives address 0 or 1 to code that it drops. This moves it clear of all other code. */
static inline uint64_t sim_linked_address(uint64_t address)
{
    return address > 1 ? address : UINT64_MAX / 2;
}

/** Steps over the next unit of @p section, lists its files, and hands over each of its rows. */
void sim_run_line_program(struct sim_reader *section, struct sim_line_program *program);
