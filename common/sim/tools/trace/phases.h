/** @file
 *  Which accesses must keep the order that they had in the run.
 *
 *  The past of each piece of memory is a chain of *phases*. A phase is one write, or the reads
 *  between two writes, or atomics that commute. The events of a phase may come in any order, but
 *  only after all those of the phase before. Then every read sees what it saw in the run. */
#pragma once

#include "tools/trace/recording.h"

struct sim_phase {
    const struct sim_event *first; /**< In the run. */
    const struct sim_phase *before;
    unsigned unplaced; /**< Its events that have yet to be given a row. */
    struct sim_phase *next_made;
};

/** Gives each access of @p recording its `phases`. Returns what to free. */
struct sim_phase *sim_find_phases(const struct sim_recording *recording);

void sim_free_phases(struct sim_phase *phases);
