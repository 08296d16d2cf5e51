#include "checks/memory/undefined.h"
#include "checks/memory/effects.h"
#include "core/lookup.h"
#include "core/steps.h"

enum {
    TRIAL_STEPS = 1 << 25,
    /* A trial is this many times as long as another only if a loop depends on the value. */
    LONGER = 16,
    /* Trials may take these steps, and a share of the program's own. */
    ROUTINE_STEPS = 1 << 22,
    ROUTINE_SHARE = 128,
    NOVEL_STEPS = 1 << 26,
    NOVEL_SHARE = 4
};

/** What stands in for the value. Any one of them hides in some sum, maximum, minimum or test. */
enum filler {
    POISON,
    ZERO,
    LARGE,    /* As an integer or a float of any size. */
    NEGATIVE, /* Likewise. */
    ALL_ONES, /* -1, or a NaN, which even a product with zero passes on. */
    ONE,
    RANDOM, /* Another at each read. */
    LATER,  /* What the variable is given next, for `if (value != previous)`. */
    FILLERS,
    ZERO_EVERYWHERE /* For every undefined value, wherever it is read. */
};

/** What is known of one instruction that takes undefined values. */
struct source {
    bool matters, was_harmless;
    const struct sim_place *use; /**< Where it matters. */
    struct ww_phrase how;
    /* Who has come here in a grid of this size: in its last block, and in the others. */
    uint64_t blocks;
    uint32_t threads[2][SIM_MAX_THREADS / 32];
};

static struct {
    struct sim_lookup sources;      /* By instruction. */
    struct sim_lookup tried_blocks; /* By instruction and slot: the latest. */
    struct sim_lookup overflows;    /* By instruction: whether only poison overflows there. */
    struct sim_lookup copies;       /* Addresses to which this launch has copied undefined parts. */
    uint64_t steps;
} known;

static struct {
    struct sim_undefined value;
    struct source *source;
    enum filler filler;
    bool is_decided, overflows;
    uint64_t random;
    /** Each thread's first undefined value, and what replaced it in the trial with poison. */
    struct later {
        const unsigned char *start;
        unsigned char value[8];
        bool is_known;
    } later[SIM_MAX_THREADS];
} hearing;

/* ---- In a trial ---- */

static unsigned char filler_byte(size_t at)
{
    switch (hearing.filler) {
    case LARGE:
        return 0x7b;
    case NEGATIVE:
        return 0xfb;
    case ALL_ONES:
        return 0xff;
    case ONE:
        return at == 0;
    case RANDOM:
        return (unsigned char)(hearing.random = sim_mix(hearing.random, at));
    case LATER:
        return hearing.later[sim_current->rank].value[at % sizeof hearing.later->value];
    default:
        return 0;
    }
}

static void fill(struct sim_undefined value)
{
    unsigned char *start = value.start;
    struct later *later = &hearing.later[sim_current->rank];
    if (value.call.pc != hearing.value.call.pc && hearing.filler != ZERO_EVERYWHERE)
        return;
    if (hearing.filler == POISON) {
        later->start = later->start || value.is_part ? later->start : start;
        return;
    }
    if (!sim_is_on_stack(sim_current->stack, start))
        sim_keep_until_after_trial(start, value.bytes);
    for (size_t at = 0; at < value.bytes; at++)
        start[at] = filler_byte(at);
}

static void look_for_later_value(const struct sim_access *access)
{
    (void)access;
    struct later *later = &hearing.later[sim_current->rank];
    if (!later->start || later->is_known || sim_is_poison(*later->start))
        return;
    memcpy(later->value, later->start, sizeof later->value);
    later->is_known = true;
}

static void hear_finding_on_trial(const struct sim_finding *finding)
{
    if (finding->kind == SIM_OVERFLOW &&
        (hearing.filler == POISON || hearing.filler == ZERO_EVERYWHERE)) {
        hearing.overflows = true;
        *(bool *)sim_lookup_item(&known.overflows, (uintptr_t)finding->pc, sizeof(bool)) =
            hearing.filler == POISON;
    } else if (finding->severity == SIM_ERROR &&
               (finding->kind == SIM_OUT_OF_BOUNDS || finding->kind == SIM_CRASH)) {
        sim_note_failure((struct sim_call){finding->pc, NULL});
    }
}

/* ---- The judge ---- */

static const struct sim_effects *try_with(enum filler filler, struct sim_effects *effects,
                                          uint64_t steps)
{
    hearing.filler = filler;
    sim_record_effects(effects, steps);
    known.steps += effects->trial.steps;
    return effects;
}

static void note_copy(const void *address)
{
    const struct sim_region *region = sim_region_at(address);
    sim_lookup_put(&known.copies, (uintptr_t)region, region->start);
}

static struct ww_phrase describe(const struct sim_effect *effect)
{
    const struct ww_phrase thread = sim_thread_name(effect->rank);
    if (effect->kind == SIM_PRINTS)
        return ww_phrase("what %s prints here depends on that value", thread.text);
    if (effect->kind == SIM_STRAYS)
        return ww_phrase("the address that %s uses here depends on that value", thread.text);
    if (effect->kind == SIM_FAILS)
        return ww_phrase("whether %s fails here depends on that value", thread.text);
    return ww_phrase("what %s %s %s here depends on that value", thread.text,
                     effect->kind == SIM_STORES ? "stores in" : "does to",
                     sim_element_name(sim_region_at(effect->address), effect->address).text);
}

static bool is_far_longer(const struct sim_trial *one, const struct sim_trial *other)
{
    return one->ran_out && other->finished && one->steps / LONGER > other->steps;
}

/** Returns whether the two trials differ, and if so notes how. */
static bool tells_apart(const struct sim_effects *usual, const struct sim_effects *other)
{
    const struct sim_effect *effect =
        sim_first_difference(usual, other, hearing.value.is_part ? note_copy : NULL);
    hearing.source->use = effect ? effect->place : NULL;
    hearing.source->how =
        effect ? describe(effect) : ww_phrase("how long a loop runs depends on that value");
    return effect || is_far_longer(&usual->trial, &other->trial) ||
           is_far_longer(&other->trial, &usual->trial);
}

static void judge(void)
{
    static struct sim_effects usual, other;
    memset(hearing.later, 0, sim_grid.threads * sizeof *hearing.later);
    hearing.overflows = false;
    try_with(POISON, &usual, TRIAL_STEPS);
    const uint64_t steps =
        usual.trial.finished ? 2 * LONGER * usual.trial.steps + ROUTINE_STEPS : usual.trial.steps;
    if (hearing.overflows)
        try_with(ZERO_EVERYWHERE, &other, steps);
    enum filler filler = ZERO;
    while (filler < FILLERS && !tells_apart(&usual, try_with(filler, &other, steps)))
        filler++;
    // A block that reads the clock differs from itself.
    hearing.source->matters =
        filler < FILLERS && !sim_first_difference(&usual, try_with(POISON, &other, steps), NULL);
    hearing.is_decided = hearing.source->matters || (filler == FILLERS && usual.trial.finished);
    hearing.source->was_harmless |= hearing.is_decided;
}

/* ---- In the real run ---- */

/** A small program has every block tried. A large one has the first, those in which other threads
 *  come to the instruction than before, the last, and a few more. */
static bool is_worth_trying(struct source *source, const void *pc)
{
    const struct sim_block *block = sim_current->block;
    const bool is_first = !source->blocks;
    if (source->blocks != sim_grid.blocks)
        memset(source->threads, 0, sizeof source->threads);
    source->blocks = sim_grid.blocks;
    uint32_t *word = &source->threads[block->rank + 1 == sim_grid.blocks][sim_current->rank / 32];
    const bool is_novel = !(*word >> sim_lane(sim_current) & 1);
    *word |= 1U << sim_lane(sim_current);
    if (!is_first && known.steps > (is_novel ? NOVEL_STEPS + sim_steps() / NOVEL_SHARE
                                             : ROUTINE_STEPS + sim_steps() / ROUTINE_SHARE))
        return false;
    uint64_t *latest =
        sim_lookup_item(&known.tried_blocks, sim_mix((uintptr_t)pc, block->slot), sizeof *latest);
    const uint64_t earlier = *latest;
    *latest = sim_mix(sim_grid.serial, block->rank);
    return *latest != earlier;
}

static struct sim_finding *open_undecided(struct sim_undefined value, struct source *source)
{
    struct sim_finding *finding = sim_open_finding(value.kind, SIM_WARNING, value.call);
    sim_note(finding, &finding->place,
             "the simulator could not follow that value to the end of the block: make sure that "
             "no result depends on it");
    SIM_SET(finding, excuse, &source->was_harmless);
    return finding;
}

struct sim_finding *sim_open_if_used(struct sim_undefined value)
{
    struct source *source =
        sim_lookup_item(&known.sources, (uintptr_t)value.call.pc, sizeof *source);
    const bool tries =
        !sim_is_on_trial() && !source->matters && is_worth_trying(source, value.call.pc);
    if (tries) {
        hearing.value = value;
        hearing.source = source;
        sim_mind_store_under_way(value.is_part ? 0 : value.bytes, value.call);
        sim_hold_trials(judge);
    }
    if (sim_is_on_trial()) {
        fill(value);
        return NULL;
    }
    if (!source->matters)
        return tries && !hearing.is_decided && !value.is_part ? open_undecided(value, source)
                                                              : NULL;
    struct sim_finding *finding = sim_open_finding(value.kind, SIM_ERROR, value.call);
    sim_note(finding, source->use ? source->use : &finding->place, "%s", source->how.text);
    return finding;
}

/** Poison that overflows a sum is no news, whether the sum is used or not. */
static void hear_finding(const struct sim_finding *finding)
{
    if (sim_is_on_trial())
        hear_finding_on_trial(finding);
    else if (finding->kind == SIM_OVERFLOW)
        ((struct sim_finding *)finding)->excuse =
            sim_lookup_get(&known.overflows, (uintptr_t)finding->pc);
}

void sim_each_copy_of_undefined(void (*visit)(struct sim_region *region))
{
    for (size_t i = 0; i < known.copies.capacity; i++) {
        const void *start = known.copies.slots[i].item;
        struct sim_region *region = start ? sim_region_at(start) : NULL;
        if (region && !region->freed)
            visit(region);
    }
    sim_lookup_clear(&known.copies, NULL);
}

const struct sim_listener sim_undefined_listener = {.access = look_for_later_value,
                                                    .finding = hear_finding,
                                                    .has_shortcut = true,
                                                    .hears_trials = true};
