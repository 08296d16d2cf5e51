/** @file
 *  Sections of rows that each start with an address, which the linker gathers from every file.
 *  Every pass has each section, from simcc/variables.h, and only one must fill it. */
#pragma once
#include "simcc/object/object_file.h"

struct row_list {
    const char *section;
    void *rows;
    size_t row_bytes, count;
    size_t *symbols; /**< Whose addresses the linker will put in the rows. */
};

/** It has room for a row for each symbol. */
struct row_list new_row_list(const struct object_file *object, const char *section,
                             size_t row_bytes);
/** Returns the new row, which is zeroed. */
void *add_row(struct row_list *list, size_t symbol);
size_t section_of_list(const struct object_file *object, const struct row_list *list);
void clear_list(struct object_file *object, const struct row_list *list);
void fill_list(struct object_file *object, const struct row_list *list);
