/** @file
 *  What a block does in a trial that could be seen outside it, and how two trials differ in that.
 *  Shared memory and other lanes only pass a value on, so they are no part of it. */
#pragma once
#include "core/threads/trial.h"

struct sim_effect {
    enum sim_effect_kind { SIM_STORES, SIM_UPDATES, SIM_PRINTS, SIM_STRAYS, SIM_FAILS } kind;
    unsigned rank;
    const struct sim_place *place;
    const char *address;
    bool is_mixed; /**< It is part of a wide store, of which some bytes are not poison. */
    unsigned char value[16];
};

/** Zeroed, it is empty. */
struct sim_effects {
    struct sim_trial trial;
    struct sim_effect_list {
        struct sim_effect *items;
        size_t count, capacity;
    } threads[SIM_MAX_THREADS];
};

/** hooks.c sets it. gcc announces the store of a struct's copy before the load. */
extern void *sim_latest_store;
/** So the load of @p bytes at @p call, at which the next trials start, may belong to that store. */
void sim_mind_store_under_way(size_t bytes, struct sim_call call);

/** Runs a trial of at most about @p steps, and puts what it did in @p effects. */
void sim_record_effects(struct sim_effects *effects, uint64_t steps);
/** The first effect that one trial has and the other has not, or null. The @p usual one ran with
 *  poison. If @p on_copy is given, a wide store that merely holds that poison among other bytes
 *  is no difference, and its address is handed to that function. */
const struct sim_effect *sim_first_difference(const struct sim_effects *usual,
                                              const struct sim_effects *other,
                                              void (*on_copy)(const void *address));
/** Adds to the running trial's effects that sim_current makes a mistake at @p call. */
void sim_note_failure(struct sim_call call);
