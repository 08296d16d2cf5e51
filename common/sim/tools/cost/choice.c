#include "tools/cost/choice.h"
#include "core/blocks/sampling.h"
#include "core/lookup.h"

enum {
    LEADING_BLOCKS = 2,
    FEWEST_STRETCHES = 2,
    MOST_STRETCHES = SIM_MOST_FOLLOWED - LEADING_BLOCKS - 1,
    LOAD_TO_COUNT = 1 << 17 /* It takes about a fifth of a second. */
};

static uint64_t stretches; /* 0 until they are chosen. */
static uint64_t most_stretches;

/** Of a solver's thousand steps, only the first few need a close look. */
static uint64_t stretches_deserved(void)
{
    enum { OF_ONE_SHAPE = 4, OF_ONE_KERNEL = 32 };
    static struct sim_lookup launches;
    const uint64_t kernel = (uintptr_t)sim_grid.launch->kernel;
    const uint64_t shape = sim_mix(kernel, sim_mix(sim_grid.blocks, sim_grid.threads));
    const uint64_t of_shape = (*(uint64_t *)sim_lookup_item(&launches, shape, sizeof shape))++;
    const uint64_t of_kernel = (*(uint64_t *)sim_lookup_item(&launches, kernel, sizeof kernel))++;
    uint64_t wanted = MOST_STRETCHES;
    for (uint64_t times = 1; wanted > FEWEST_STRETCHES && !sim_settings.cost; times++) {
        if (of_shape < times * OF_ONE_SHAPE && of_kernel < times * OF_ONE_KERNEL)
            break;
        wanted /= 2;
    }
    return wanted;
}

static uint64_t inner_blocks(void)
{
    return sim_grid.blocks > LEADING_BLOCKS ? sim_grid.blocks - LEADING_BLOCKS - 1 : 0;
}

static uint64_t start_of(uint64_t stretch)
{
    return LEADING_BLOCKS + (stretch * inner_blocks() + stretches - 1) / stretches;
}

/** It is not at a fixed place in its stretch, which in a grid of rows could be one column. */
static uint64_t chosen_in(uint64_t stretch)
{
    const uint64_t length = start_of(stretch + 1) - start_of(stretch);
    return start_of(stretch) + (length ? sim_mix(stretch, 0) % length : 0);
}

static void choose(uint64_t wanted)
{
    stretches = wanted < inner_blocks() ? wanted : inner_blocks();
    for (uint64_t stretch = 0; stretch < stretches; stretch++)
        sim_follow_block(chosen_in(stretch));
}

void sim_begin_choice(void)
{
    stretches = 0;
    most_stretches = stretches_deserved();
    for (uint64_t rank = 0; rank < LEADING_BLOCKS && rank < sim_grid.blocks - 1; rank++)
        sim_follow_block(rank);
    sim_follow_block(sim_grid.blocks - 1);
    // Where every block is checked they start in any order, and counting adds little.
    if (sim_settings.check == SIM_CHECK_ALL)
        choose(most_stretches);
}

void sim_choose_by_load(unsigned long long load)
{
    // In powers of two, so that a compiler's few loads more or less change nothing.
    uint64_t wanted = most_stretches;
    while (wanted > FEWEST_STRETCHES && wanted * load > LOAD_TO_COUNT)
        wanted /= 2;
    if (!stretches)
        choose(wanted);
}

unsigned long long sim_weight_of_block(uint64_t rank)
{
    const uint64_t inner = inner_blocks();
    if (rank < LEADING_BLOCKS || rank == sim_grid.blocks - 1 || !inner)
        return 1;
    if (!stretches) // It has started before the first block has ended.
        choose(most_stretches);
    const uint64_t stretch = (rank - LEADING_BLOCKS) * stretches / inner;
    return rank == chosen_in(stretch) ? start_of(stretch + 1) - start_of(stretch) : 0;
}
