/** @file
 *  The variables and parameters that a launch's events touch, so that the page can draw them. */
#pragma once

#include "tools/trace/recording.h"

struct sim_arrays {
    struct sim_array *items;
    size_t count, capacity;
};

/** Where an address lies: `bytes` from the start of the array with this `number`. */
struct sim_cell {
    int number; /**< -1 if no region holds it. */
    long long bytes;
    size_t item_bytes;
};

/** Adds the array if it is new. @p block is a place in the recording, and @p access_bytes serves
 *  for the size of an element where nothing else tells it. */
struct sim_cell sim_cell_at(struct sim_arrays *arrays, const char *address, unsigned block,
                            size_t access_bytes);

/** Writes `{name, space, block, item, shape, start}` for each, with commas, and frees them. Only
 *  shared arrays have a `block`. `item` is in bytes, and `start` is the address modulo 128. */
void sim_write_arrays(FILE *out, struct sim_arrays *arrays);
