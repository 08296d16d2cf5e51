#include "tools/trace/steps.h"

enum { LOADS_IN_A_RUN = 4 };

struct arranger {
    struct sim_trace *trace;
    const struct sim_row *waiting; /* The first row since the last step that was not of input. */
    int loads_in_run;
};

static bool reads_known_value(const struct sim_event *event)
{
    return event->source != NULL;
}

static bool any_event(const struct sim_row *row, bool (*test)(const struct sim_event *))
{
    for (size_t i = 0; i < row->count; i++)
        if (test(row->events[i]))
            return true;
    return false;
}

static bool is_read(const struct sim_row *row)
{
    return sim_kind_of(row) == SIM_RECEIVED || any_event(row, reads_known_value);
}

static bool is_cause(const struct sim_row *row)
{
    return sim_is_barrier(row) || sim_kind_of(row) == SIM_RECEIVED ||
           any_event(row, sim_reads_other_thread);
}

static struct sim_step *last_step(struct sim_trace *trace)
{
    return trace->step_count ? &trace->steps[trace->step_count - 1] : NULL;
}

/** Returns null if the trace is full. */
static struct sim_step *add_step(struct sim_trace *trace, const struct sim_row *row)
{
    if (trace->step_count == SIM_TRACED_STEPS) {
        trace->cut = true;
        return NULL;
    }
    trace->steps[trace->step_count].row = row;
    return &trace->steps[trace->step_count++];
}

/** Shows the values of @p row in the last step. */
static void show_values(struct sim_trace *trace, const struct sim_row *row)
{
    for (size_t i = 0; i < row->count; i++) {
        struct sim_event *event = row->events[i];
        event->step = trace->step_count - 1;
        if (!last_step(trace)->fresh[event->thread])
            last_step(trace)->fresh[event->thread] = event;
    }
}

/** Carries @p value down its thread's column for as long as that is free, to keep the arrow to
 *  the last step short. Returns the step that it reaches. */
static int keep_in_view(struct sim_trace *trace, const struct sim_event *value)
{
    int reached = value->step;
    for (; reached + 2 < trace->step_count; reached++) {
        struct sim_step *below = &trace->steps[reached + 1];
        const struct sim_event **kept = &below->kept[value->thread];
        if (below->fresh[value->thread] || (*kept && *kept != value))
            break;
        *kept = value;
    }
    return reached;
}

static void add_arrow(struct sim_trace *trace, const struct sim_event *read)
{
    if (!read->source || read->source->step < 0 || read->source->step == trace->step_count - 1)
        return;
    const int from_step = keep_in_view(trace, read->source);
    if (!sim_reads_other_thread(read))
        return;
    struct sim_step *step = last_step(trace);
    WW_PUSH(step->arrows, step->arrow_count, step->arrow_capacity,
            (struct sim_arrow){read, from_step});
    trace->has_exchange = true;
}

static void add_cause(struct sim_step *step, const struct sim_row *row)
{
    const struct sim_event *event = row->events[0];
    const struct sim_event *previous =
        step->cause_count ? step->causes[step->cause_count - 1]->events[0] : NULL;
    if (previous && previous->kind == event->kind &&
        sim_on_one_line(previous->instruction, event->instruction))
        previous->row->stands_for_more = true;
    else if (step->cause_count < SIM_STEP_CAUSES)
        step->causes[step->cause_count++] = row;
}

/** Leads the waiting rows, up to @p end, into the last step. */
static void lead_in(struct arranger *arranger, const struct sim_row *end)
{
    for (const struct sim_row *row = arranger->waiting; row != end; row = row->next) {
        if (is_cause(row))
            add_cause(last_step(arranger->trace), row);
        for (size_t i = 0; i < row->count; i++)
            add_arrow(arranger->trace, row->events[i]);
    }
    arranger->waiting = end ? end->next : NULL;
}

static bool any_waiting(const struct arranger *arranger, const struct sim_row *end,
                        bool (*test)(const struct sim_row *))
{
    for (const struct sim_row *row = arranger->waiting; row != end; row = row->next)
        if (test(row))
            return true;
    return false;
}

static void add_input(struct arranger *arranger, const struct sim_row *row)
{
    if (++arranger->loads_in_run > LOADS_IN_A_RUN) {
        last_step(arranger->trace)->loads_left_out++;
        return;
    }
    if (!add_step(arranger->trace, row))
        return;
    show_values(arranger->trace, row);
    // An arrow into this step would say that the input came from another thread.
    if (!any_waiting(arranger, row, is_read))
        lead_in(arranger, row);
}

/** Whether threads pass to a shuffle just what the last step already shows. */
static bool repeats_step(const struct sim_step *step, const struct sim_row *row)
{
    for (size_t i = 0; i < row->count; i++) {
        const struct sim_value *value = &row->events[i]->value;
        const struct sim_event *shown = step->fresh[row->events[i]->thread];
        if (!shown || shown->value.size != value->size ||
            memcmp(shown->value.bytes, value->bytes, sizeof value->bytes) != 0)
            return false;
    }
    return true;
}

/** Whether the last step and @p row are the two sides of an `if` that stores to one variable. */
static bool completes_step(const struct sim_step *step, const struct sim_row *row)
{
    if (step->other_branch || sim_kind_of(step->row) != SIM_STORED ||
        sim_region_of(step->row) != sim_region_of(row))
        return false;
    for (size_t i = 0; i < row->count; i++) {
        const struct sim_event *event = row->events[i];
        if (step->fresh[event->thread])
            return false;
        for (; event && event->step < 0; event = event->before)
            if (event->source && event->source->row == step->row)
                return false;
    }
    return true;
}

static void add_values(struct arranger *arranger, const struct sim_row *row)
{
    struct sim_step *last = last_step(arranger->trace);
    const enum sim_event_kind kind = sim_kind_of(row);
    if (last && kind == SIM_STORED && !any_waiting(arranger, row, sim_is_barrier) &&
        completes_step(last, row)) {
        last->other_branch = row;
    } else if (!last || kind != SIM_PASSED || any_waiting(arranger, row, is_cause) ||
               !repeats_step(last, row)) {
        if (!add_step(arranger->trace, row))
            return;
    }
    show_values(arranger->trace, row);
    lead_in(arranger, row);
    arranger->loads_in_run = 0;
}

/** Values that threads read and never store, as for printf, make a step of their own. */
static void add_last_read(struct arranger *arranger)
{
    const struct sim_row *last_read = NULL;
    for (const struct sim_row *row = arranger->waiting; row; row = row->next)
        if (any_event(row, sim_reads_other_thread))
            last_read = row;
    if (last_read && add_step(arranger->trace, last_read)) {
        show_values(arranger->trace, last_read);
        lead_in(arranger, NULL);
    }
}

/** Compilers read an expression's operands in different orders, which must not show. */
static int compare_arrows(const void *first, const void *second)
{
    const struct sim_event *a = ((const struct sim_arrow *)first)->read;
    const struct sim_event *b = ((const struct sim_arrow *)second)->read;
    if (a->thread != b->thread)
        return (int)a->thread - (int)b->thread;
    if (a->source->thread != b->source->thread)
        return (int)a->source->thread - (int)b->source->thread;
    return a->source->step - b->source->step;
}

/** A trace shows what each atomic left in memory, in the turn of the loop that made it. */
static void let_atomics_commute(const struct sim_recording *recording)
{
    for (unsigned thread = 0; thread < recording->threads; thread++) {
        const struct sim_history *history = &recording->histories[thread];
        for (unsigned i = 0; i < history->count; i++)
            history->events[i]->commutes = history->events[i]->kind == SIM_UPDATED;
    }
}

struct sim_trace *sim_arrange_trace(const struct sim_recording *recording)
{
    struct sim_trace *trace = ww_new(1, sizeof *trace);
    let_atomics_commute(recording);
    trace->lineup = sim_line_up(recording);
    struct arranger arranger = {.trace = trace, .waiting = trace->lineup.first};
    for (const struct sim_row *row = trace->lineup.first; row && !trace->cut; row = row->next) {
        if (!sim_is_barrier(row) && !is_read(row))
            (sim_kind_of(row) == SIM_LOADED ? add_input : add_values)(&arranger, row);
        trace->cut |= row->last_whole;
    }
    trace->cut |= trace->lineup.is_cut;
    if (!trace->cut)
        add_last_read(&arranger);
    for (struct sim_step *step = trace->steps; step < trace->steps + trace->step_count; step++)
        if (step->arrows)
            qsort(step->arrows, step->arrow_count, sizeof *step->arrows, compare_arrows);
    return trace;
}

void sim_free_trace(struct sim_trace *trace)
{
    for (int step = 0; step < trace->step_count; step++)
        free(trace->steps[step].arrows);
    sim_free_lineup(&trace->lineup);
    free(trace);
}
