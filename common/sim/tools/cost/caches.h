/** @file
 *  How much of a launch's traffic gets past L1, and how much past L2.
 *
 *  Only a few blocks may be counted, and their warps are replayed one after another. So no cache is
 *  simulated line by line. A line is taken to be still there if what the resident warps have
 *  brought in since its last use would fit. What blocks share is found from the part of each
 *  allocation that they cover together. */
#pragma once
#include "tools/cost/prices.h"
#include "tools/cost/ways.h"

/** What a launch does to one allocation or variable. */
struct sim_footprint {
    const struct sim_region *region;
    unsigned number;        /**< In the order of first use, from 1. */
    size_t lowest, highest; /**< The offsets of the first and the last sector that were touched. */
    /** Summed over the blocks: the different sectors that each loads, and stores. */
    double loaded, stored;
    double stored_bytes, l2_loaded, lines;
    struct sim_footprint *next;
};

void sim_begin_caches(struct sim_caches card, size_t shared_bytes);
/** @p sectors has a bit for each that @p request wants of the line at @p offset. Returns the
 *  chance that it has to go on to L2. */
double sim_touch_line(struct sim_warp_log *warp, const struct sim_request *request, size_t offset,
                      unsigned sectors);
/** Completes each tally's traffic, and remembers what the launch leaves in L2. */
void sim_settle_caches(void);
void sim_forget_footprints(void);

/** The share of what goes to L2 that goes on to memory. */
static inline double sim_memory_share(const struct sim_measures *measures)
{
    const struct sim_traffic *traffic = &measures->traffic;
    return traffic->memory_sectors < traffic->l2_sectors
               ? traffic->memory_sectors / traffic->l2_sectors
               : 1;
}
