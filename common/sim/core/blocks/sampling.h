/** @file
 *  Which blocks SIMCC_CHECK leaves unchecked, and the line that says how many were. */
#pragma once
#include "core/grid.h"

/** The blocks from rank @c first up to, but not including, @c end. */
struct sim_range {
    uint64_t first, end;
};

/** Chooses for the launch in sim_grid, once it has been announced. */
void sim_begin_sampling(void);
/** The next blocks to check, from rank @p from on. With none left, both ends are the grid's. */
struct sim_range sim_next_checked(uint64_t from);
void sim_end_sampling(void);

/** Whether SIMCC_CHECK=sample would check some blocks of the launch in sim_grid. */
bool sim_samples_new_blocks(void);
/** That launch does not run. It counts as the one that it repeats, with as many @p unchecked. */
void sim_count_repeat(uint64_t unchecked);
