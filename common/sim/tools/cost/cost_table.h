/** @file
 *  A launch's costs as a table, line by line. */
#pragma once
#include "tools/cost/divergence.h"
#include "tools/cost/tallies.h"

struct sim_launch_cost {
    struct sim_counts sums[SIM_OPERATION_COUNT];
    unsigned long long blocks, counted_blocks, shared_bytes, work, busiest_block_work;
    struct sim_flow *flows, all_flow;
    size_t flow_count;
    bool cut_short; /**< To save memory, requests were closed while lanes could still join. */
};

/** The caller frees the text. */
char *sim_tabulate_costs(const struct sim_launch_cost *launch);

/** False if simcc_set_cost_file() has named another file. */
bool sim_lists_cost_of(struct sim_line line);
