#include "checks/race/harmless.h"
#include "core/memory/shared.h"
#include "core/threads/questions.h"
#include "core/threads/rehearsal.h"

enum { STEPS = 1 << 20, ALWAYS_TRIED = 8, PIECE_BYTES = 16 };

/** For each pair of instructions, and for each such pair with the values that it has met. */
static struct sim_lookup answers;

static struct {
    char *word;
    size_t bytes;
    uint64_t new_value;
    /* Of the running rehearsal: */
    bool is_writer;
    unsigned reads, writes;  /**< Of the word. */
    struct sim_lookup wound; /**< The pieces of memory that have been put back. */
    struct store {
        const char *address;
        size_t bytes;
        bool accumulates; /**< To do it twice is not the same as to do it once. */
    } * stores;
    size_t store_count, store_capacity;
    struct sim_lookup *effects; /**< A key for each place that it has stored in, and the value. */
} trial;

/** Gives global memory the bytes that it had when the launch began. */
static void wind_back(const char *address, size_t bytes)
{
    const struct sim_region *region = sim_region_at(address);
    if (!region || !sim_shadow_of(region) || !sim_region_holds(region, address, bytes))
        return;
    if (region->owner)
        sim_end_any_rehearsal();
    const size_t offset = (size_t)(address - region->start);
    for (size_t at = offset - offset % PIECE_BYTES; at < offset + bytes; at += PIECE_BYTES) {
        const struct sim_shadow_page *page = &sim_shadow_of(region)->pages[at / SIM_PAGE_BYTES];
        char *piece = region->start + at;
        if (!sim_is_changed(page) || sim_lookup_get(&trial.wound, (uintptr_t)piece))
            continue;
        if (!page->first_bytes)
            sim_end_any_rehearsal();
        sim_lookup_put(&trial.wound, (uintptr_t)piece, piece);
        sim_suppose(piece, page->first_bytes + at % SIM_PAGE_BYTES,
                    region->bytes - at < PIECE_BYTES ? region->bytes - at : PIECE_BYTES);
    }
}

static bool accumulates(const struct sim_access *access)
{
    const unsigned repeatable = 1U << SIMCC_ATOMIC_STORE | 1U << SIMCC_ATOMIC_EXCHANGE |
                                1U << SIMCC_ATOMIC_MIN | 1U << SIMCC_ATOMIC_MAX |
                                1U << SIMCC_ATOMIC_AND | 1U << SIMCC_ATOMIC_OR;
    return sim_is_atomic(access->kind) && !(repeatable >> access->operation & 1);
}

static void follow_access(char *address, const struct sim_access *access)
{
    if (sim_is_among_shared(address))
        sim_end_any_rehearsal();
    wind_back(address, access->bytes);
    const bool is_word = address < trial.word + trial.bytes && trial.word < address + access->bytes;
    if (!sim_writes(access->kind)) {
        trial.reads += is_word;
        return;
    }
    if (is_word && (!trial.reads || accumulates(access)))
        sim_end_any_rehearsal();
    if (is_word && !trial.writes++ && !trial.is_writer) // By now the writer has been there.
        sim_suppose(trial.word, &trial.new_value, trial.bytes);
    const struct store store = {address, access->bytes, accumulates(access)};
    WW_PUSH(trial.stores, trial.store_count, trial.store_capacity, store);
}

static void follow_change(char *address, uint64_t value)
{
    sim_suppose(address, &value, trial.stores[trial.store_count - 1].bytes);
}

static void list_effects(void)
{
    for (size_t i = 0; i < trial.store_count; i++) {
        const struct store *store = &trial.stores[i];
        uint64_t key = sim_mix((uintptr_t)store->address, store->accumulates && trial.is_writer);
        for (size_t at = 0; at < store->bytes; at++)
            key = sim_mix(key, (unsigned char)store->address[at]);
        sim_lookup_put(trial.effects, key, &trial);
    }
    if (trial.is_writer)
        memcpy(&trial.new_value, trial.word, trial.bytes);
}

enum role { WRITER, EARLY_READER, LATE_READER, ROLES };

/** Returns whether the thread played its part in the race, and finished by itself. */
static bool rehearse(sim_record access, enum role role, struct sim_lookup *effects)
{
    static const struct sim_script script = {STEPS, follow_access, follow_change, list_effects};
    trial.is_writer = role == WRITER;
    trial.reads = trial.writes = 0;
    trial.store_count = 0;
    trial.effects = effects;
    if (role == LATE_READER) {
        wind_back(trial.word, trial.bytes);
        sim_suppose(trial.word, &trial.new_value, trial.bytes);
    }
    const enum sim_ending ending =
        sim_rehearse_thread(sim_record_block(access), sim_record_rank(access), &script);
    sim_lookup_clear(&trial.wound, NULL);
    return ending == SIM_FINISHED && !sim_grid.rehearsal_end.met_others &&
           (role == WRITER ? trial.writes == 1 : trial.reads > 0);
}

static bool is_covered(const struct sim_lookup *effects, const struct sim_lookup *one,
                       const struct sim_lookup *another)
{
    for (size_t i = 0; i < effects->capacity; i++) {
        const struct sim_lookup_slot *slot = &effects->slots[i];
        if (slot->item && !sim_lookup_get(one, slot->key) && !sim_lookup_get(another, slot->key))
            return false;
    }
    return true;
}

static bool changes_nothing(sim_record read, sim_record write)
{
    struct sim_lookup effects[ROLES] = {0};
    bool same = true;
    for (enum role role = WRITER; same && role < ROLES; role++)
        same = rehearse(role == WRITER ? write : read, role, &effects[role]);
    same = same && is_covered(&effects[EARLY_READER], &effects[LATE_READER], &effects[WRITER]) &&
           is_covered(&effects[LATE_READER], &effects[EARLY_READER], &effects[WRITER]);
    for (enum role role = WRITER; role < ROLES; role++)
        sim_lookup_clear(&effects[role], NULL);
    return same;
}

bool sim_is_harmless(const struct sim_race *race)
{
    const struct sim_access *access = &race->access;
    const bool reads = !sim_writes(access->kind);
    if (access->region->owner || race->bytes > sizeof trial.new_value || *race->trusted ||
        reads != sim_writes(sim_record_kind(race->old)))
        return false;
    trial.word = access->region->start + race->offset;
    trial.bytes = race->bytes;
    uint64_t value = 0;
    memcpy(&value, trial.word, trial.bytes);
    const uint64_t sites = sim_mix(access->site, sim_record_site(race->old));
    struct sim_answer *does_harm = sim_lookup_item(&answers, sites, sizeof *does_harm);
    if (does_harm->yes)
        return false;
    struct sim_answer *alike = sim_lookup_item(&answers, sim_mix(sites, value), sizeof *alike);
    if (!sim_is_time_to_ask(alike) && alike->times > ALWAYS_TRIED)
        return true;
    const sim_record own = sim_make_record(sim_current, access->site, access->kind);
    does_harm->yes = !changes_nothing(reads ? own : race->old, reads ? race->old : own);
    return !does_harm->yes;
}

void sim_forget_harmless_races(void)
{
    sim_lookup_clear(&answers, free);
}
