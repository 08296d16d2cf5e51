/** @file
 *  The simulated card. It has the sizes of the GPU in core/gpu.h, but usually only a few SMs, so
 *  that small grids already have to take turns. */
#include "core/gpu.h"
#include "core/grid.h"
#include <math.h>

enum { FEW_SMS = 4 };

/** Whether the program has asked how many SMs there are. */
static bool is_told;

/** A grid that is sized by the SMs can be estimated only if the program hears of them all. */
static bool has_all_sms(void)
{
    if (sim_settings.names_card)
        return sim_gpu()->kind == SIM_REAL_CARD;
    return sim_shows_times() || sim_settings.wants_all_sms;
}

static struct simcc_card describe_card(void)
{
    const struct sim_gpu *gpu = sim_gpu();
    static struct ww_phrase name;
    name = ww_phrase("Warpwise CPU simulator (as %s)", gpu->name);
    const int capability = gpu->kind == SIM_REAL_CARD ? (int)lround(10 * gpu->capability) : 90;
    return (struct simcc_card){
        .name = gpu->kind == SIM_LARGE_CARD   ? "Warpwise CPU simulator"
                : gpu->kind == SIM_SMALL_CARD ? "Warpwise CPU simulator (small card)"
                                              : name.text,
        .major = capability / 10,
        .minor = capability % 10,
        .threads_per_processor = (int)gpu->threads_per_sm,
        .blocks_per_processor = (int)gpu->blocks_per_sm,
        .shared_per_block = 48 << 10,
        .shared_per_block_opt_in = (size_t)gpu->shared_per_block_kib << 10,
        .shared_per_processor = (size_t)gpu->shared_per_sm_kib << 10,
        .shared_reserved = gpu->shared_per_sm_kib > gpu->shared_per_block_kib ? 1024 : 0,
        .shared_unit = gpu->capability < 8 ? 256 : 128,
        .l2_bytes = (size_t)gpu->l2_kib << 10,
        .memory_bytes = sim_settings.memory_bytes,
    };
}

const struct simcc_card *simcc_card(void)
{
    static struct simcc_card card;
    if (!card.name)
        card = describe_card();
    card.processors = has_all_sms() ? (int)sim_gpu()->sms : FEW_SMS;
    return &card;
}

int sim_tell_sms(void)
{
    is_told = true;
    return simcc_card()->processors;
}

size_t sim_shared_taken(size_t bytes)
{
    const struct simcc_card *card = simcc_card();
    const size_t unit = card->shared_unit;
    return (bytes + card->shared_reserved + unit - 1) / unit * unit;
}

int simcc_blocks_per_processor(int threads, size_t shared_bytes)
{
    const struct simcc_card *card = simcc_card();
    if (threads < 1 || threads > SIM_MAX_THREADS || shared_bytes > card->shared_per_block_opt_in)
        return 0;
    const int warps = (threads + SIM_WARP_SIZE - 1) / SIM_WARP_SIZE;
    int blocks = card->threads_per_processor / (warps * SIM_WARP_SIZE);
    if (blocks > card->blocks_per_processor)
        blocks = card->blocks_per_processor;
    const size_t taken = sim_shared_taken(shared_bytes);
    if ((size_t)blocks * taken > card->shared_per_processor)
        blocks = (int)(card->shared_per_processor / taken);
    return blocks;
}

static unsigned blocks_on(int sms, const struct simcc_launch *launch)
{
    const size_t shared_bytes = launch->shared_bytes + launch->static_shared_bytes;
    const int each = simcc_blocks_per_processor((int)sim_volume(launch->block), shared_bytes);
    return (unsigned)(sms * each);
}

unsigned sim_resident_blocks(const struct simcc_launch *launch)
{
    // A program that has neither named a card nor asked has no right to count on many SMs.
    const bool may_count_on_all = is_told || sim_settings.names_card;
    return blocks_on(may_count_on_all ? simcc_card()->processors : FEW_SMS, launch);
}

void sim_count_slots(void)
{
    const unsigned resident = sim_resident_blocks(sim_grid.launch);
    const unsigned few = (unsigned)fmin(blocks_on(FEW_SMS, sim_grid.launch), resident);
    // Blocks may wait for each other only if all fit, so a larger grid is tried on a few SMs.
    sim_grid.slot_count = sim_grid.blocks <= resident ? (unsigned)sim_grid.blocks : few;
    sim_grid.first_slots =
        sim_grid.launch->cooperative || sim_grid.slot_count < few ? sim_grid.slot_count : few;
}
