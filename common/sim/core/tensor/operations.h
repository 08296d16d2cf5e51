/** @file
 *  What listeners hear of a warp's matrix operations. */
#pragma once
#include "core/place.h"
#include "core/tensor/layouts.h"

/** One lane's call of simcc_multiply(). */
struct sim_multiplication {
    struct sim_product product;
    const void *inputs[3]; /**< Its registers, by simcc_operand. */
    struct sim_call call;
};

/** The memory of a fragment, as one lane has named it. */
struct sim_tile {
    const char *start;
    unsigned stride;
    unsigned rows, columns, bits; /**< The last is of an element. */
    bool by_columns, is_stored;
    struct sim_call call;
    /** What the warp's first lane has named. */
    const char *first_start;
    unsigned first_stride;
};

/** The elements that lie side by side, and how many such lines there are. */
static inline unsigned sim_line_length(const struct sim_tile *tile)
{
    return tile->by_columns ? tile->rows : tile->columns;
}

static inline unsigned sim_line_count(const struct sim_tile *tile)
{
    return tile->by_columns ? tile->columns : tile->rows;
}
