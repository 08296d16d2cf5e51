/** @file
 *  Which blocks SIMCC_CHECK leaves unchecked, and the line that says how many were. */
#pragma once
#include "core/grid.h"

/** The blocks from rank @c first up to, but not including, @c end. */
struct sim_range {
    uint64_t first, end;
};

enum { SIM_MOST_FOLLOWED = 131 };

/** Whether no block of the launch goes unchecked, whatever is chosen. */
bool sim_checks_every_block(void);
/** Whether the user wants no checks, and blocks run with them only to give timers an estimate. */
bool sim_checks_are_unasked(void);
/** A tool wants to follow this block of the launch, which has not started. Only a checked block
 *  can be followed. */
void sim_follow_block(uint64_t rank);
/** Chooses for the launch in sim_grid, once it has been announced. */
void sim_begin_sampling(void);
/** The next blocks to check, from rank @p from on. With none left, both ends are the grid's. */
struct sim_range sim_next_checked(uint64_t from);
void sim_end_sampling(void);

/** Whether SIMCC_CHECK=sample would check some blocks of the launch in sim_grid. */
bool sim_samples_new_blocks(void);
/** That launch does not run. It counts as the one that it repeats, with as many @p unchecked. */
void sim_count_repeat(uint64_t unchecked);
