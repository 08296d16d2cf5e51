/** @file
 *  Launches that need not run again, as in a timing loop.
 *
 *  A launch is a function of its arguments and of memory. If both are exactly as they were for one
 *  that did nothing but write memory, it is given that one's result: the same writes, if it changed
 *  anything, the same part in races between streams, and the same estimated time. */
#pragma once
#include <stddef.h>

/** Runs the launch in sim_grid, unless its result is known. */
void sim_run_or_repeat(void);
/** Host code is about to write here. */
void sim_note_write(const void *address);
/** A copy or a fill writes these bytes. */
void sim_note_transfer(const void *to, size_t bytes);
