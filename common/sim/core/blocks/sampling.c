#include "core/blocks/sampling.h"
#include "core/lookup.h"

enum {
    FIRST_LAUNCHES = 8,      /* Of each kernel, these are all sampled. */
    SHAPED_LAUNCHES = 32,    /* Up to this many in all are, if their shape is new. */
    BLOCKS_PER_CHOICE = 128, /* One place is chosen in each stretch of this many blocks, */
    MOST_CHOICES = 16,       /* or of more in a large grid. */
    LEAST_FOR_PAIRS = 32     /* In a grid this large each choice is a pair: neighbours may race. */
};

struct history {
    uint64_t launches, sampled;
    struct simcc_dim shape[2]; /* Of the last launch that was sampled. */
};

static struct {
    struct sim_range ranges[MOST_CHOICES + 2];
    unsigned count;
} chosen;

static struct {
    uint64_t ranks[SIM_MOST_FOLLOWED];
    unsigned count;
} followed;

static struct {
    uint64_t launches, checked_launches, blocks, checked_blocks;
    struct sim_lookup histories; /* By kernel. */
} totals;

static struct history *history_of(const struct simcc_launch *launch)
{
    return sim_lookup_item(&totals.histories, (uintptr_t)launch->kernel, sizeof(struct history));
}

bool sim_samples_new_blocks(void)
{
    if (sim_settings.check != SIM_CHECK_SAMPLE)
        return false;
    const struct simcc_launch *launch = sim_grid.launch;
    const struct history *history = history_of(launch);
    const struct simcc_dim shape[2] = {launch->grid, launch->block};
    const uint64_t number = history->launches + 1;
    const bool is_power_of_two = (number & (number - 1)) == 0;
    const bool is_new = memcmp(shape, history->shape, sizeof shape) != 0;
    return number <= FIRST_LAUNCHES || is_power_of_two ||
           (is_new && history->sampled < SHAPED_LAUNCHES);
}

static bool samples_this_launch(void)
{
    const struct simcc_launch *launch = sim_grid.launch;
    struct history *history = history_of(launch);
    const bool samples = sim_samples_new_blocks();
    history->launches++;
    if (!samples)
        return false;
    history->shape[0] = launch->grid;
    history->shape[1] = launch->block;
    history->sampled++;
    return true;
}

static void choose(uint64_t first, uint64_t count)
{
    chosen.ranges[chosen.count++] = (struct sim_range){first, first + count};
}

static void choose_blocks(void)
{
    const uint64_t blocks = sim_grid.blocks, run = blocks < LEAST_FOR_PAIRS ? 1 : 2;
    choose(0, run);
    const uint64_t inner = blocks > 2 * run ? blocks - 2 * run : 0;
    const uint64_t wanted = (inner + BLOCKS_PER_CHOICE - 1) / BLOCKS_PER_CHOICE;
    const uint64_t choices = wanted < MOST_CHOICES ? wanted : MOST_CHOICES;
    for (uint64_t choice = 0; choice < choices; choice++) {
        const uint64_t stretch = inner / choices;
        const uint64_t random = sim_mix(sim_mix(sim_settings.seed, totals.launches), choice);
        choose(run + choice * stretch + random % (stretch - run + 1), run);
    }
    choose(blocks - run, run);
}

bool sim_checks_every_block(void)
{
    // Traces and pictures are made from every access.
    return sim_settings.check == SIM_CHECK_ALL || (sim_grid.detours & SIM_WATCHED) ||
           (sim_grid.launch->cooperative && followed.count);
}

bool sim_checks_are_unasked(void)
{
    return sim_settings.check == SIM_CHECK_NONE && !sim_settings.cost &&
           !(sim_grid.detours & SIM_WATCHED);
}

void sim_follow_block(uint64_t rank)
{
    followed.ranks[followed.count++] = rank;
}

void sim_begin_sampling(void)
{
    chosen.count = 0;
    if (sim_checks_every_block()) {
        choose(0, sim_grid.blocks);
    } else if (sim_settings.check == SIM_CHECK_SAMPLE && samples_this_launch()) {
        if (sim_grid.launch->cooperative) // Its blocks can only run all together.
            choose(0, sim_grid.blocks);
        else
            choose_blocks();
    }
}

struct sim_range sim_next_checked(uint64_t from)
{
    unsigned i = 0;
    while (i < chosen.count && chosen.ranges[i].end <= from)
        i++;
    struct sim_range next = {sim_grid.blocks, sim_grid.blocks};
    if (i < chosen.count)
        next = (struct sim_range){chosen.ranges[i].first > from ? chosen.ranges[i].first : from,
                                  chosen.ranges[i].end};
    for (const uint64_t *rank = followed.ranks; rank < followed.ranks + followed.count; rank++)
        if (*rank >= from && *rank < next.first)
            next = (struct sim_range){*rank, *rank + 1};
    return next;
}

/* The priority puts this after the program's own destructors, and before a finding ends it. */
__attribute__((destructor(102))) static void say_what_was_checked(void)
{
    if (totals.checked_blocks == totals.blocks)
        return;
    sim_remark("simcc: checked %" PRIu64 " of %" PRIu64 " block%s, in %" PRIu64 " of %" PRIu64
               " launch%s (SIMCC_CHECK=%s)\n",
               totals.checked_blocks, totals.blocks, totals.blocks == 1 ? "" : "s",
               totals.checked_launches, totals.launches, totals.launches == 1 ? "" : "es",
               sim_settings.check == SIM_CHECK_NONE ? "none" : "sample");
}

void sim_end_sampling(void)
{
    followed.count = 0;
    totals.launches++;
    const uint64_t checked = sim_checks_are_unasked() ? 0 : sim_grid.started - sim_grid.unchecked;
    totals.checked_launches += checked > 0;
    totals.blocks += sim_grid.started;
    totals.checked_blocks += checked;
}

void sim_count_repeat(uint64_t unchecked)
{
    history_of(sim_grid.launch)->launches++;
    sim_grid.started = sim_grid.blocks;
    sim_grid.unchecked = unchecked;
    sim_end_sampling();
}
