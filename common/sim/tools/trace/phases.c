#include "tools/trace/phases.h"

struct finder {
    size_t grain;             /* Every access is made of whole pieces of this many bytes. */
    struct sim_lookup latest; /* Each piece's phase. */
    struct sim_phase *made;
};

static bool fits_into(const struct sim_phase *phase, const struct sim_event *event)
{
    if (!phase || phase->first->other_blocks_writes != event->other_blocks_writes ||
        phase->first->reads_past_cut != event->reads_past_cut)
        return false;
    if (event->kind == SIM_LOADED)
        return phase->first->kind == SIM_LOADED;
    return event->commutes && phase->first->commutes && phase->first->address == event->address &&
           phase->first->value.size == event->value.size;
}

static void join_phases(struct finder *finder, struct sim_event *event)
{
    const uint64_t key = sim_byte_key(event->address, sim_block_of(event));
    event->phase_count = sim_followed_bytes(event->value.size) / finder->grain;
    event->phases = ww_new(event->phase_count, sizeof(struct sim_phase *));
    bool fits_all = true;
    for (size_t i = 0; i < event->phase_count; i++) {
        event->phases[i] = sim_lookup_get(&finder->latest, key + i * finder->grain);
        fits_all &= fits_into(event->phases[i], event);
    }
    for (size_t i = 0; i < event->phase_count; i++) {
        // An atomic's pieces are one number, so they stay together.
        if (event->kind == SIM_LOADED ? !fits_into(event->phases[i], event) : !fits_all) {
            struct sim_phase *phase = ww_new(1, sizeof *phase);
            *phase = (struct sim_phase){event, event->phases[i], .next_made = finder->made};
            event->phases[i] = finder->made = phase;
            sim_lookup_put(&finder->latest, key + i * finder->grain, phase);
        }
        event->phases[i]->unplaced++;
    }
}

struct sim_phase *sim_find_phases(const struct sim_recording *recording)
{
    struct sim_event **by_time = ww_new(recording->clock + 1, sizeof(struct sim_event *));
    uintptr_t bits = SIM_LONGEST_FOLLOWED;
    for (unsigned thread = 0; thread < recording->threads; thread++) {
        for (unsigned i = 0; i < recording->histories[thread].count; i++) {
            struct sim_event *event = recording->histories[thread].events[i];
            by_time[event->time] = event;
            bits |= event->address ? (uintptr_t)event->address | event->value.size : 0;
        }
    }
    struct finder finder = {.grain = bits & -bits};
    for (uint64_t time = 0; time < recording->clock; time++)
        if (by_time[time]->address)
            join_phases(&finder, by_time[time]);
    sim_lookup_clear(&finder.latest, NULL);
    free(by_time);
    return finder.made;
}

void sim_free_phases(struct sim_phase *phases)
{
    while (phases) {
        struct sim_phase *next = phases->next_made;
        free(phases);
        phases = next;
    }
}
