/** @file
 *  The simulated card. It has few processors, so that small grids already have to take turns, and
 *  the memory sizes of an H100 or, with SIMCC_CARD=small, of a T4. */
#include "core/grid.h"

const struct simcc_card *simcc_card(void)
{
    static struct simcc_card card;
    const bool small = sim_settings.small_card;
    card = (struct simcc_card){
        .name = small ? "Warpwise CPU simulator (small card)" : "Warpwise CPU simulator",
        .major = 9,
        .minor = 0,
        .processors = 4,
        .threads_per_processor = small ? 1024 : 2048,
        .blocks_per_processor = small ? 16 : 32,
        .shared_per_block = 48 << 10,
        .shared_per_block_opt_in = small ? 64 << 10 : 227 << 10,
        .shared_per_processor = small ? 64 << 10 : 228 << 10,
        .shared_reserved = small ? 0 : 1024,
        .shared_unit = small ? 256 : 128,
        .l2_bytes = small ? 4 << 20 : 50 << 20,
        .memory_bytes = sim_settings.memory_bytes,
    };
    return &card;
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

unsigned sim_resident_blocks(const struct simcc_launch *launch)
{
    const int threads = (int)sim_volume(launch->block);
    return (unsigned)(simcc_card()->processors *
                      simcc_blocks_per_processor(threads, launch->shared_bytes +
                                                              launch->static_shared_bytes));
}
