/** @file
 *  What reports call a thread, a block or a piece of memory in the running launch. */
#pragma once
#include "runtime/regions.h"

/** Short text that is returned by value, so that several fit in one printf. */
struct sim_name {
    char text[160];
};

__attribute__((format(printf, 1, 2))) struct sim_name sim_name(const char *format, ...);

/** `thread 5`, or `thread (1,2)` in a block of more dimensions. */
struct sim_name sim_thread_name(unsigned rank);
struct sim_name sim_block_name(uint64_t rank);

/** The kernel parameter through which @p address in @p region was most likely reached, or null. */
const struct simcc_parameter *sim_parameter_for(const struct sim_region *region,
                                                const void *address);
/** `partial[32]`, `tile[2][7]` or `total`. The address may lie outside the region. */
struct sim_name sim_element_name(const struct sim_region *region, const void *address);
/** `partial`, or `the allocation` for memory that no parameter points to. */
struct sim_name sim_region_name(const struct sim_region *region, const void *address);
