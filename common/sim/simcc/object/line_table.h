/** @file
 *  From places in an object file's code to tokens of the program, through the DWARF line table.
 *  The usual readers give no columns, which are what tells two functions on one line apart. */
#pragma once
#include "simcc/object/object_file.h"
#include "simcc/tokens/source.h"

struct line_row {
    size_t offset; /**< The row holds from here up to the next row's offset. */
    unsigned file, line, column;
};

/** The rows for one section of code. */
struct line_rows {
    uint64_t address;
    struct line_row *items;
    size_t count, capacity;
};

/** Tokens that follow one line marker. */
struct token_run {
    int from, to;
};

struct table_file {
    char *path;
    struct token_run *runs;
    size_t run_count, run_capacity;
};

struct line_table {
    struct source *source;
    struct line_rows *sections;
    size_t section_count;
    struct table_file *files;
    size_t file_count, file_capacity;
};

/** The table is empty if the object has none, or a compressed one. */
struct line_table read_line_table(const struct object_file *object, struct source *source);
void free_line_table(struct line_table *table);
/** The token nearest to the row's line and column, or NO_TOKEN. */
int token_of_row(const struct line_table *table, const struct line_row *row);
