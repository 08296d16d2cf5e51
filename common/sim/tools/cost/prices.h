/** @file
 *  What a request of a warp costs, in the units of struct sim_counts. */
#pragma once
#include "tools/cost/tallies.h"

enum { SIM_OFFSET_BITS = 40 };

struct sim_request {
    struct sim_tally *tally;
    const struct sim_region *region; /**< Of one of its lanes. */
    unsigned lanes;
    unsigned repeating_lanes; /**< They read what the same line has just read or written. */
    unsigned lane_bytes;
    bool first_piece, is_plain;
    uint64_t addresses[SIM_WARP_SIZE];
};

/** An address that is the same distance into a sector and a bank on every machine, as each
 *  allocation and variable is taken to start at the beginning of both. */
static inline uint64_t sim_request_address(const struct sim_region *region, size_t offset)
{
    return (uint64_t)((uintptr_t)region / sizeof *region) << SIM_OFFSET_BITS | offset;
}

static inline uint64_t sim_offset_in(uint64_t address)
{
    return address & ((1ULL << SIM_OFFSET_BITS) - 1);
}

/** Each adds to the units and the least units of @p counts. */
void sim_price(const struct sim_request *request, struct sim_counts *counts);
/** In passes over the banks, which L1 has as shared memory does. */
void sim_price_banks(const struct sim_request *request, struct sim_counts *counts);
