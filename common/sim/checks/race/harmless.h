/** @file
 *  Whether a race between a read and a write can change the result. In a search of a graph, for
 *  one, every thread that finds a vertex unmarked stores the same level in it.
 *
 *  The two threads rehearse from their start, on global memory as the launch found it. The reader
 *  does so with the old value and with the new. Whatever it stores in only one case, the writer
 *  must store too. A thread that writes the word without testing it first, that meets others, or
 *  that uses shared memory, is not judged so. */
#pragma once
#include "checks/race/pair.h"

/** It is false unless rehearsals have shown it, for this race or for several just like it. */
bool sim_is_harmless(const struct sim_race *race);
void sim_forget_harmless_races(void);
