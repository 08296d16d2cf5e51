#include "tools/stepper/sums.h"

#include "tools/stepper/influence.h"

static struct sim_value plus(struct sim_value value, uint64_t addend)
{
    uint64_t sum = 0;
    memcpy(&sum, value.bytes, value.size);
    sum += addend;
    memcpy(value.bytes, &sum, value.size);
    return value;
}

static bool adds_integers(const struct sim_event *event)
{
    return event->adds && event->value.size <= sizeof event->addend &&
           (event->value.type == SIMCC_SIGNED || event->value.type == SIMCC_UNSIGNED) &&
           memcmp(plus(event->old_value, event->addend).bytes, event->value.bytes,
                  event->value.size) == 0;
}

void sim_let_sums_commute(const struct sim_recording *recording)
{
    for (unsigned thread = 0; thread < recording->threads; thread++) {
        const struct sim_history *history = &recording->histories[thread];
        uint64_t used[SIM_TRACED_EVENTS / 64] = {0}; // By the events after this one.
        for (unsigned i = history->count; i-- > 0;) {
            struct sim_event *event = history->events[i];
            event->commutes =
                adds_integers(event) && !(used[event->turn / 64] >> event->turn % 64 & 1);
            const struct sim_influence influence = sim_influence_on(event);
            for (size_t word = 0; word < sizeof used / sizeof *used; word++)
                used[word] |= influence.reads[word];
        }
    }
}

/** Where @p sums keeps the latest addition so far of the phase of @p addition. */
static const struct sim_event **latest_with(struct sim_lookup *sums,
                                            const struct sim_event *addition)
{
    return sim_lookup_item(sums, (uintptr_t)addition->phases[0], sizeof(struct sim_event *));
}

static void set_givers(struct sim_event *event, const struct sim_event *const *givers, size_t count)
{
    const struct sim_event **copy = ww_new(count + 1, sizeof(struct sim_event *));
    for (size_t i = 0; i < count; i++)
        copy[i] = givers[i];
    free(event->givers);
    event->givers = copy;
    event->giver_count = event->giver_capacity = count;
}

static void redo(struct sim_lookup *sums, struct sim_event *event)
{
    const struct sim_event **latest = event->commutes ? latest_with(sums, event) : NULL;
    if (latest && *latest) {
        event->old_value = (*latest)->value;
        event->reads_other_block = false;
        set_givers(event, latest, 1);
    } else if (latest) { // It starts from what the run's first found.
        const struct sim_event *first = event->phases[0]->first;
        event->old_value = first->old_value;
        event->reads_other_block = first->reads_other_block;
        set_givers(event, first->givers, first->giver_count);
    }
    for (size_t i = 0; i < event->giver_count; i++)
        if (event->givers[i]->commutes)
            event->givers[i] = *latest_with(sums, event->givers[i]);
    if (latest) {
        event->value = plus(event->old_value, event->addend);
        *latest = event;
    }
}

void sim_redo_sums(const struct sim_lineup *lineup)
{
    struct sim_lookup sums = {0};
    for (const struct sim_row *row = lineup->first; row; row = row->next)
        for (size_t i = 0; i < row->count; i++)
            redo(&sums, row->events[i]);
    sim_lookup_clear(&sums, free);
}
