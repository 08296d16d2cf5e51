#include "tools/cost/hot_spots.h"
#include "core/lookup.h"
#include "tools/cost/caches.h"

/* A hot spot is soon touched, so later ones need not be kept. */
enum { MOST_SPOTS = 1 << 16 };

struct spot {
    const struct sim_tally *tally;
    double requests, lanes;               /* Of the counted blocks alone. */
    double scaled_requests, scaled_lanes; /* If the blocks that they stand for come here too. */
    unsigned blocks, last_block;
};

static struct sim_lookup spots[SIM_SPOT_SIZES];

void sim_note_atomics(enum sim_spot_size size, const struct sim_counted_block *block,
                      const struct sim_tally *tally, size_t offset, unsigned lanes)
{
    const uint64_t key = sim_mix(tally->measures.footprint->number, offset);
    struct spot *spot = spots[size].count < MOST_SPOTS
                            ? sim_lookup_item(&spots[size], key, sizeof *spot)
                            : sim_lookup_get(&spots[size], key);
    if (!spot)
        return;
    spot->tally = tally;
    spot->requests++;
    spot->lanes += lanes;
    spot->scaled_requests += (double)block->weights.measured;
    spot->scaled_lanes += (double)block->weights.measured * lanes;
    // Blocks that run side by side take turns here, so only a later one counts as another.
    spot->blocks += block->number > spot->last_block;
    spot->last_block = block->number > spot->last_block ? block->number : spot->last_block;
}

static void keep_hotter(struct sim_hot_spot *hottest, double requests, double lanes,
                        const struct sim_tally *tally)
{
    if (tally->fate.is_one_lanes)
        lanes = requests;
    if (lanes > hottest->lanes)
        *hottest = (struct sim_hot_spot){requests, lanes, tally->fate.atomic_class};
}

struct sim_hot_spot sim_take_hot_spot(enum sim_spot_size size, uint64_t counted_blocks)
{
    struct sim_hot_spot hottest = {0};
    for (size_t slot = 0; slot < spots[size].capacity; slot++) {
        const struct spot *spot = spots[size].slots[slot].item;
        // One that few of the counted blocks come to is their own, or they have met by chance.
        if (spot && spot->blocks > 2 && spot->blocks > counted_blocks / 8)
            keep_hotter(&hottest, spot->scaled_requests, spot->scaled_lanes, spot->tally);
        else if (spot)
            keep_hotter(&hottest, spot->requests, spot->lanes, spot->tally);
    }
    sim_lookup_clear(&spots[size], free);

    // However evenly an instruction spreads its atomics, some spot gets the mean.
    for (const struct sim_tally *tally = sim_tallies(); tally; tally = tally->next) {
        const struct sim_measures *measures = &tally->measures;
        if (tally->operation != SIM_GLOBAL_ATOMIC || !measures->footprint)
            continue;
        const size_t span = measures->footprint->highest - measures->footprint->lowest;
        const size_t count =
            size == SIM_HOT_SPAN ? span / SIM_SPAN_BYTES + 1 : (span + SIM_SECTOR_BYTES) / 4;
        const double requests =
            size == SIM_HOT_SPAN ? measures->traffic.lines : measures->atomics.addresses;
        const double lanes = size == SIM_HOT_SPAN ? measures->traffic.sectors : measures->lanes;
        keep_hotter(&hottest, requests / (double)count, lanes / (double)count, tally);
    }
    return hottest;
}
