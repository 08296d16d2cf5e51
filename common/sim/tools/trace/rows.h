/** @file
 *  Lines up the threads' events, in an order that can happen and that gives the run's values.
 *
 *  Each thread keeps its own order, nobody leaves a meeting before all have come, and accesses to
 *  one place keep the order that phases.h asks for. Within those rules, threads that ran an
 *  instruction in the same turn of its loops share a row. Without a race or a lock they all can,
 *  and the rows do not depend on the schedule. Otherwise early and late threads get their own. */
#pragma once

#include "tools/trace/phases.h"

struct sim_row {
    /** In order of thread. Those that write one place did so in order of `time`. */
    struct sim_event **events;
    size_t count, capacity;
    bool stands_for_more; /**< It also labels the reads that follow it on its line. */
    bool last_whole;      /**< A thread's record is cut here, so later rows may lack it. */
    struct sim_row *next;
};

struct sim_lineup {
    struct sim_row *first;
    struct sim_phase *phases;
    bool is_cut; /**< A thread's record ends early. What had to wait for the rest is left out. */
};

/** A recording can be lined up only once. */
struct sim_lineup sim_line_up(const struct sim_recording *recording);

/** For qsort, on pointers to events. */
int sim_compare_times(const void *first, const void *second);

void sim_free_lineup(struct sim_lineup *lineup);
