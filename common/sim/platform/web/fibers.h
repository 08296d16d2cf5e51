/** @file
 *  What the rest of this platform needs of fibers.c. */
#pragma once

/** Runs @p entry on the stack below @p top, and then whatever it switches to, until an entry
 *  returns. */
void sim_direct_fibers(void (*entry)(void), char *top);
