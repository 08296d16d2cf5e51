/** @file
 *  A recording as the steps that a trace prints and a picture draws.
 *
 *  Registers cannot be seen, so a step is a row of values that can: those that threads load from
 *  the input, store, or pass to a shuffle. What they read from each other leads into it. */
#pragma once
#include "tools/trace/rows.h"

enum { SIM_TRACED_STEPS = 40, SIM_STEP_CAUSES = 6 };

/** One thread reads a value that a step shows. */
struct sim_arrow {
    const struct sim_event *read;
    int from_step;
};

struct sim_step {
    const struct sim_row *row;
    const struct sim_row *other_branch; /**< Where other threads stored to the same variable. */
    /** The first few barriers, shuffles and reads of other threads' values since the last step. */
    const struct sim_row *causes[SIM_STEP_CAUSES];
    int cause_count;
    const struct sim_event *fresh[SIM_MAX_THREADS]; /**< Each thread's value here, or null. */
    /** For a thread with none: an earlier one that is still to be read, or null. */
    const struct sim_event *kept[SIM_MAX_THREADS];
    struct sim_arrow *arrows; /**< Only those between two threads. */
    size_t arrow_count, arrow_capacity;
    unsigned loads_left_out; /**< Rows of input that follow this one. */
};

struct sim_trace {
    struct sim_lineup lineup;
    struct sim_step steps[SIM_TRACED_STEPS];
    int step_count;
    bool has_exchange; /**< Some step has an arrow. */
    bool cut;
};

struct sim_trace *sim_arrange_trace(const struct sim_recording *recording);
void sim_free_trace(struct sim_trace *trace);

static inline enum sim_event_kind sim_kind_of(const struct sim_row *row)
{
    return row->events[0]->kind;
}

/** The memory that @p row touches, or null. */
static inline const struct sim_region *sim_region_of(const struct sim_row *row)
{
    return sim_region_at(row->events[0]->address);
}

static inline bool sim_is_barrier(const struct sim_row *row)
{
    return sim_kind_of(row) >= SIM_SYNCED_WARP;
}

static inline bool sim_reads_other_thread(const struct sim_event *event)
{
    return event->source && event->source->thread != event->thread;
}
