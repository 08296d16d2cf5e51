#include "tools/cost/divergence.h"
#include "core/lookup.h"
#include "core/settings.h"

static struct sim_lookup tallies;
static struct sim_block_tally *latest;

struct sim_block_tally *sim_block_tally_at(struct sim_call call)
{
    struct sim_basic_block *block = sim_edge_from(&(struct sim_position){0}, call).to;
    struct sim_block_tally *tally = sim_lookup_item(&tallies, (uintptr_t)block, sizeof *tally);
    if (!tally->block) {
        *tally = (struct sim_block_tally){block, sim_instruction_at(sim_current, call), call.pc,
                                          .next = latest};
        latest = tally;
    }
    return tally;
}

struct sim_block_tally *sim_block_tallies(void)
{
    return latest;
}

static void measure_visit(struct sim_warp_log *warp, struct sim_block_tally *tally, unsigned lanes)
{
    enum { WARPS = SIM_MAX_THREADS / SIM_WARP_SIZE, MOST = WARPS };
    struct sim_counted_block *block = warp->block;
    const double weight = (double)block->weights.measured;
    tally->visits += weight;
    tally->lanes += weight * lanes;
    if (tally->visitor != block->number)
        tally->warp_visits =
            sim_lookup_item(&block->visits, (uintptr_t)tally, (WARPS + 1) * sizeof(uint32_t));
    tally->visitor = block->number;
    if (++tally->warp_visits[warp - block->warps] > tally->warp_visits[MOST]) {
        tally->warp_visits[MOST]++;
        tally->longest_visits += weight;
    }
}

void sim_count_visit(struct sim_warp_log *warp, const struct sim_visit *visit)
{
    const struct sim_weights weights = warp->block->weights;
    struct sim_block_tally *tally = visit->tally;
    const bool is_work = !sim_is_in_wait(tally->block);
    warp->load += visit->starts_lap && is_work;
    if (visit->lanes) {
        const unsigned lanes = (unsigned)__builtin_popcount(visit->lanes);
        tally->flow.visits += weights.written;
        tally->flow.lanes += weights.written * lanes;
        if (weights.measured && is_work)
            measure_visit(warp, tally, lanes);
    }
    tally->flow.branches += visit->next ? weights.written : 0;
    tally->flow.splits += visit->splits ? weights.written : 0;
}

static void free_tally(void *item)
{
    struct sim_block_tally *tally = item;
    for (struct sim_arithmetic *next; tally->arithmetic; tally->arithmetic = next) {
        next = tally->arithmetic->next;
        free(tally->arithmetic);
    }
    free(tally);
}

void sim_forget_block_tallies(void)
{
    sim_lookup_clear(&tallies, free_tally);
    latest = NULL;
}

/* ---- From basic blocks to lines ---- */

/** The user's line at @p pc. It has no file if that code is the simulator's or a library's: `min`
 * has a branch here, and is one instruction on a GPU. */
static struct sim_line line_at(uintptr_t pc)
{
    static struct sim_lookup known;
    struct sim_line *line = sim_lookup_get(&known, pc);
    if (!line) {
        line = sim_lookup_item(&known, pc, sizeof *line);
        *line = sim_own_line(pc);
    }
    return *line;
}

struct sim_gpu_work *sim_arithmetic_at(struct sim_block_tally *block, const void *pc)
{
    const struct sim_line line = sim_settings.cost ? line_at((uintptr_t)pc) : (struct sim_line){0};
    struct sim_arithmetic **link = &block->arithmetic;
    while (*link && ((*link)->line.file != line.file || (*link)->line.number != line.number))
        link = &(*link)->next;
    if (!*link) {
        *link = ww_new(1, sizeof **link);
        (*link)->line = line;
    }
    return &(*link)->work;
}

struct sim_flow *sim_list_flows(size_t *count)
{
    // A branch is the last instruction before the call that starts the first of its targets.
    struct sim_flow *flows = ww_new(2 * tallies.count + 1, sizeof *flows);
    *count = 0;
    for (const struct sim_block_tally *tally = latest; tally; tally = tally->next) {
        flows[*count] = (struct sim_flow){line_at((uintptr_t)tally->start),
                                          .visits = tally->flow.visits, .lanes = tally->flow.lanes};
        *count += flows[*count].line.file != NULL;
        if (!tally->flow.splits || !tally->first_target)
            continue;
        flows[*count] =
            (struct sim_flow){line_at((uintptr_t)tally->first_target - SIM_CALL_BYTES - 1),
                              .branches = tally->flow.branches, .branch_lanes = tally->flow.lanes,
                              .splits = tally->flow.splits};
        *count += flows[*count].line.file != NULL;
    }
    return flows;
}
