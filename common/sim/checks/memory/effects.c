#include "checks/memory/effects.h"
#include "checks/memory/undefined.h"
#include "core/events.h"
#include "core/lookup.h"
#include "core/memory/sites.h"
#include "core/stopping.h"

static struct sim_effects *recorded;
/** The latest store, which is announced before it happens. */
static struct store {
    enum sim_effect_kind kind;
    const struct sim_place *place;
    char *start;
    size_t bytes;
} due, under_way;

void *sim_latest_store;

static void add(struct sim_effect effect)
{
    struct sim_effect_list *list = &recorded->threads[sim_current->rank];
    effect.rank = sim_current->rank;
    WW_PUSH(list->items, list->count, list->capacity, effect);
}

static const struct sim_place *place_of(const struct sim_thread *thread, struct sim_call call)
{
    return sim_kept_place(sim_device_place(thread->stack, call));
}

static void add_due_store(void)
{
    const char *start = due.start;
    struct sim_effect effect = {due.kind, .place = due.place};
    for (size_t at = 0; at < due.bytes; at++)
        effect.is_mixed |= !sim_is_poison((unsigned char)start[at]);
    effect.is_mixed &= effect.kind == SIM_STORES;
    for (size_t at = 0; at < due.bytes; at += sizeof effect.value) {
        const size_t rest = due.bytes - at;
        effect.address = start + at;
        memcpy(effect.value, start + at, rest < sizeof effect.value ? rest : sizeof effect.value);
        add(effect);
    }
}

static void expect(struct store store)
{
    sim_keep_until_after_trial(store.start, store.bytes);
    due = store;
    sim_call_after_write(add_due_store);
}

static void hear_access(const struct sim_access *access)
{
    if (sim_writes(access->kind) && !access->region->owner)
        expect((struct store){sim_is_atomic(access->kind) ? SIM_UPDATES : SIM_STORES,
                              sim_site_place(access->site), sim_address_of(access), access->bytes});
}

static void hear_stray_access(const void *address, const struct sim_access *access)
{
    if (!sim_writes(access->kind) && sim_is_constant(address))
        return;
    sim_settle_write();
    add((struct sim_effect){SIM_STRAYS, .place = sim_site_place(access->site), .address = address});
    sim_end_any_trial();
}

static void hear_print(const char *text, struct sim_call call)
{
    struct sim_effect effect = {SIM_PRINTS, .place = place_of(sim_current, call)};
    uint64_t hash = 0;
    while (*text)
        hash = sim_mix(hash, (unsigned char)*text++);
    memcpy(effect.value, &hash, sizeof hash);
    sim_settle_write();
    add(effect);
}

void sim_note_failure(struct sim_call call)
{
    if (!sim_current) // Lanes wait for one that never comes, and are let go between two turns.
        return;
    sim_settle_write();
    add((struct sim_effect){SIM_FAILS, .place = place_of(sim_current, call)});
}

static void hear_fault(const struct sim_fault *fault)
{
    if (fault->call.pc)
        sim_note_failure(fault->call);
}

static bool begin_trial(void)
{
    if (sim_is_on_trial() && under_way.start)
        expect(under_way);
    return sim_is_on_trial();
}

void sim_mind_store_under_way(size_t bytes, struct sim_call call)
{
    const struct sim_region *region = sim_region_at(sim_latest_store);
    const bool is_possible = bytes && region && !region->owner && !region->freed &&
                             sim_region_holds(region, sim_latest_store, bytes);
    under_way = (struct store){SIM_STORES, place_of(sim_current, call),
                               is_possible ? sim_latest_store : NULL, bytes};
}

const struct sim_listener sim_effect_listener = {.begin_launch = begin_trial,
                                                 .access = hear_access,
                                                 .stray_access = hear_stray_access,
                                                 .print = hear_print,
                                                 .fault = hear_fault,
                                                 .hears_trials = true};

void sim_record_effects(struct sim_effects *effects, uint64_t steps)
{
    for (unsigned rank = 0; rank < sim_grid.threads; rank++)
        effects->threads[rank].count = 0;
    recorded = effects;
    sim_run_trial(&effects->trial, steps);
}

static bool differs(const struct sim_effect *usual, const struct sim_effect *other,
                    void (*on_copy)(const void *address))
{
    if (usual->kind != other->kind || usual->address != other->address)
        return true;
    bool copies = false;
    for (size_t at = 0; at < sizeof usual->value; at++) {
        if (usual->value[at] == other->value[at])
            continue;
        if (!on_copy || !usual->is_mixed || !sim_is_poison(usual->value[at]))
            return true;
        copies = true;
    }
    if (copies)
        on_copy(usual->address);
    return false;
}

const struct sim_effect *sim_first_difference(const struct sim_effects *usual,
                                              const struct sim_effects *other,
                                              void (*on_copy)(const void *address))
{
    for (unsigned rank = 0; rank < sim_grid.threads; rank++) {
        const struct sim_effect_list *a = &usual->threads[rank], *b = &other->threads[rank];
        size_t i = 0;
        for (; i < a->count && i < b->count; i++)
            if (differs(&a->items[i], &b->items[i], on_copy))
                return &(a->items[i].kind < b->items[i].kind ? a : b)->items[i];
        // A thread that was cut short might have done the rest.
        if (i < a->count && other->trial.exited[rank])
            return &a->items[i];
        if (i < b->count && usual->trial.exited[rank])
            return &b->items[i];
    }
    return NULL;
}
