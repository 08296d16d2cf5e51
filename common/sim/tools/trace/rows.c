#include "tools/trace/rows.h"

/** What threads did at one instruction, in one turn of the loops around it. */
struct sim_group {
    struct sim_event **events; /* Those that have no row yet. */
    size_t count, capacity;
    size_t reached; /* How many of them are next in their threads. */
    bool is_ranked;
    unsigned rank;     /* Its place in the order of the program. */
    unsigned tried_at; /* The last row for which it was tried whole. */
};

struct liner {
    const struct sim_recording *recording;
    unsigned *placed; /* How many events of each thread have rows. */
    unsigned groups_ranked, last_rank, rows_made;
};

/* ---- Groups ---- */

static void join_group(struct sim_lookup *groups, struct sim_event *event)
{
    uint64_t key = sim_mix(sim_mix((uintptr_t)event->instruction, event->kind),
                           sim_mix(sim_iteration_key(&event->position), sim_block_of(event)));
    struct sim_group *group;
    do // A group has room for one event of each thread.
        group = sim_lookup_item(groups, key++, sizeof *group);
    while (group->count && group->events[group->count - 1]->thread == event->thread);
    WW_PUSH(group->events, group->count, group->capacity, event);
    event->group = group;
}

/** Ranks the group of @p event after those that its threads ran before it. Ranks only choose among
 *  the orders that can happen, so it does no harm that threads may disagree. */
static void rank_group(struct liner *liner, const struct sim_event *event)
{
    if (!event || event->group->is_ranked)
        return;
    struct sim_group *group = event->group;
    group->is_ranked = true;
    for (size_t i = 0; i < group->count; i++)
        rank_group(liner, group->events[i]->before);
    group->rank = ++liner->groups_ranked;
    qsort(group->events, group->count, sizeof(struct sim_event *), sim_compare_times);
}

static void free_group(void *group)
{
    free(((struct sim_group *)group)->events);
    free(group);
}

/* ---- Who can go ---- */

static struct sim_event *next_of(const struct liner *liner, unsigned thread)
{
    const struct sim_history *history = &liner->recording->histories[thread];
    return liner->placed[thread] < history->count ? history->events[liner->placed[thread]] : NULL;
}

/** Brings @p thread to its next event, or to its exit. */
static void arrive(const struct liner *liner, unsigned thread)
{
    const struct sim_history *history = &liner->recording->histories[thread];
    struct sim_event *event = next_of(liner, thread);
    struct sim_meeting *meeting = event          ? event->meeting
                                  : history->cut ? NULL
                                                 : history->awaited_by;
    if (event)
        event->group->reached++;
    if (meeting)
        meeting->absent--;
}

static bool can_go(const struct liner *liner, const struct sim_event *event)
{
    if (event != next_of(liner, event->thread) || event->reads_past_cut ||
        (event->meeting && event->meeting->absent))
        return false;
    for (size_t i = 0; i < event->phase_count; i++)
        if (event->phases[i]->before && event->phases[i]->before->unplaced)
            return false;
    return true;
}

static void count_as_placed(const struct sim_event *event, bool placed)
{
    for (size_t i = 0; i < event->phase_count; i++)
        event->phases[i]->unplaced += placed ? -1U : 1;
}

/** One event may clear the way for another, as with atomics on one word. */
static bool can_all_go(const struct liner *liner, struct sim_group *group)
{
    if (group->reached < group->count || group->tried_at == liner->rows_made + 1)
        return false;
    group->tried_at = liner->rows_made + 1;
    size_t gone = 0;
    while (gone < group->count && can_go(liner, group->events[gone]))
        count_as_placed(group->events[gone++], true);
    for (size_t i = 0; i < gone; i++)
        count_as_placed(group->events[i], false);
    return gone == group->count;
}

/** The first group that can go whole. Where there is none, the threads that can go do so, down the
 *  program as far as they get, and then the others from the top. That makes the fewest passes. */
static struct sim_group *next_group(const struct liner *liner)
{
    struct sim_group *whole = NULL, *part = NULL;
    const unsigned from = liner->last_rank + 1; // A rank before this one wraps round to be last.
    for (unsigned thread = 0; thread < liner->recording->threads; thread++) {
        const struct sim_event *event = next_of(liner, thread);
        if (!event)
            continue;
        struct sim_group *group = event->group;
        if ((!whole || group->rank < whole->rank) && can_all_go(liner, group))
            whole = group;
        if (!whole && (!part || group->rank - from < part->rank - from) && can_go(liner, event))
            part = group;
    }
    return whole ? whole : part;
}

/* ---- Rows ---- */

int sim_compare_times(const void *first, const void *second)
{
    const struct sim_event *a = *(struct sim_event *const *)first;
    const struct sim_event *b = *(struct sim_event *const *)second;
    return (a->time > b->time) - (a->time < b->time);
}

static int compare_threads(const void *first, const void *second)
{
    return (int)(*(struct sim_event *const *)first)->thread -
           (int)(*(struct sim_event *const *)second)->thread;
}

/** Takes from @p group all that can go. */
static struct sim_row *make_row(struct liner *liner, struct sim_group *group)
{
    struct sim_row *row = ww_new(1, sizeof *row);
    size_t left = 0;
    for (size_t i = 0; i < group->count; i++) {
        struct sim_event *event = group->events[i];
        if (!can_go(liner, event)) {
            group->events[left++] = event;
            continue;
        }
        count_as_placed(event, true);
        event->row = row;
        WW_PUSH(row->events, row->count, row->capacity, event);
    }
    group->count = left;
    group->reached -= row->count;
    qsort(row->events, row->count, sizeof(struct sim_event *), compare_threads);
    for (size_t i = 0; i < row->count; i++) {
        const unsigned thread = row->events[i]->thread;
        liner->placed[thread]++;
        row->last_whole |= liner->recording->histories[thread].cut && !next_of(liner, thread);
        arrive(liner, thread);
    }
    liner->last_rank = group->rank;
    liner->rows_made++;
    return row;
}

struct sim_lineup sim_line_up(const struct sim_recording *recording)
{
    const struct sim_history *histories = recording->histories;
    struct sim_lineup lineup = {.phases = sim_find_phases(recording)};
    struct liner liner = {recording, .placed = ww_new(recording->threads, sizeof *liner.placed)};
    struct sim_lookup groups = {0};
    for (unsigned thread = 0; thread < recording->threads; thread++)
        for (unsigned i = 0; i < histories[thread].count; i++)
            join_group(&groups, histories[thread].events[i]);
    for (unsigned thread = 0; thread < recording->threads; thread++) {
        for (unsigned i = 0; i < histories[thread].count; i++)
            rank_group(&liner, histories[thread].events[i]);
        arrive(&liner, thread);
    }

    struct sim_row **end = &lineup.first;
    for (struct sim_group *group; (group = next_group(&liner)); end = &(*end)->next)
        *end = make_row(&liner, group);

    for (unsigned thread = 0; thread < recording->threads; thread++)
        lineup.is_cut |= histories[thread].cut || next_of(&liner, thread);
    sim_lookup_clear(&groups, free_group);
    free(liner.placed);
    return lineup;
}

void sim_free_lineup(struct sim_lineup *lineup)
{
    for (struct sim_row *row = lineup->first, *next; row; row = next) {
        next = row->next;
        free(row->events);
        free(row);
    }
    sim_free_phases(lineup->phases);
}
