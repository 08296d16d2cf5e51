/** @file
 *  Follows the counted blocks of a launch, and adds up what they did. */
#include "tools/cost/cost.h"
#include "core/blocks/sampling.h"
#include "core/events.h"
#include "core/tensor/layouts.h"
#include "tools/cost/choice.h"
#include "tools/cost/cost_table.h"
#include "tools/cost/measuring.h"
#include "tools/cost/replay.h"

static struct simcc_cost totals;
static struct sim_launch_cost launch;
static char *table;
static bool is_measuring;
static const struct sim_launch_work *work;
static struct sim_warp_log *last_to_log;

/* ---- Steps and accesses ---- */

/** Memory stays bounded when a lane runs very far ahead of its warp, at the price of exactness. */
static void shorten_log(struct sim_warp_log *warp)
{
    if (sim_replay_common_start(warp))
        return;
    SIM_EACH_LANE (lane, sim_warp_of(warp->threads)->live) {
        const struct sim_thread *other = &warp->threads[lane];
        launch.cut_short |= other != sim_current && other->wait == SIM_RUNNABLE;
    }
    sim_replay_ways(warp);
}

static void make_room(void)
{
    struct sim_warp_log *warp = sim_log_of(sim_current);
    // Letting go of a warp that has exited keeps only one warp's log at a time.
    if (last_to_log && last_to_log != warp && !sim_warp_of(last_to_log->threads)->live)
        sim_replay_ways(last_to_log);
    last_to_log = warp;
    if (sim_logs_are_too_long())
        shorten_log(warp);
}

static void count_step(struct sim_call call)
{
    if (!sim_current->block->follower || sim_log_known_step(call))
        return;
    make_room();
    sim_log_new_step(call);
}

void sim_count_access(const struct sim_access *access)
{
    if (access->waits && access->region->space != SIMCC_SHARED &&
        sim_settings.cost != SIMCC_COST_OFF)
        totals.global_waits++;
    if (!sim_current->block->follower || sim_log_known_access(access))
        return;
    make_room();
    sim_log_new_access(access);
}

/* ---- Meetings ---- */

static struct sim_tally *count_meeting(const struct sim_thread *thread,
                                       enum sim_operation operation, unsigned lanes)
{
    struct sim_counted_block *block = thread->block->follower;
    struct sim_tally *tally = sim_tally_at(thread, thread->call, operation);
    const unsigned long long warps = (lanes + SIM_WARP_SIZE - 1) / SIM_WARP_SIZE;
    tally->counts.requests += block->weights.written;
    tally->measures.traffic.requests += (double)(block->weights.measured * warps);
    tally->measures.lanes += (double)(block->weights.measured * lanes);
    return tally;
}

static void count_warp_operation(const struct sim_thread *lanes, unsigned present)
{
    struct sim_counted_block *block = lanes->block->follower;
    if (!block)
        return;
    const struct sim_thread *first = &lanes[__builtin_ctz(present)];
    const enum simcc_warp_operation operation = first->request.warp->operation;
    const unsigned count = (unsigned)__builtin_popcount(present);
    count_meeting(first,
                  operation == SIMCC_SYNCWARP      ? SIM_WARP_BARRIER
                  : operation <= SIMCC_SHUFFLE_XOR ? SIM_SHUFFLE
                                                   : SIM_VOTE,
                  count);
    block->work += count;
    if (present == sim_warp_of(lanes)->live)
        sim_replay_ways(sim_log_of(lanes));
    else
        SIM_EACH_LANE (lane, present)
            sim_log_meeting(&lanes[lane]);
}

static void count_product(const struct sim_thread *lanes, const struct sim_product *product)
{
    struct sim_counted_block *block = lanes->block->follower;
    if (!block)
        return;
    struct sim_tally *tally = count_meeting(lanes, SIM_MATRIX_PRODUCT, SIM_WARP_SIZE);
    const unsigned terms =
        product->m * product->n * product->k * (sim_is_fourfold(product) ? 4 : 1);
    tally->counts.units += block->weights.written * terms;
    tally->measures.tensor_flops += 2.0 * (double)block->weights.measured * terms;
    tally->measures.tensor_load +=
        (double)block->weights.measured * terms * sim_slowness_of(product);
    block->work += SIM_WARP_SIZE;
    sim_replay_ways(sim_log_of(lanes));
}

static void count_named_barrier(const struct sim_thread *lanes, unsigned name)
{
    const unsigned live = sim_warp_of(lanes)->live;
    const struct sim_named_barrier *barrier = &lanes->block->named[name];
    const struct sim_thread *first = &lanes[__builtin_ctz(live)];
    if (!lanes->block->follower)
        return;
    if (barrier->threads && barrier->threads < sim_grid.threads)
        count_meeting(first, SIM_WARP_BARRIER, (unsigned)__builtin_popcount(live));
    else if (barrier->arrivals == 1) // It is for the whole block, whatever its name.
        count_meeting(first, SIM_BLOCK_BARRIER, sim_grid.threads);
    sim_replay_ways(sim_log_of(lanes));
}

static void count_wide_meeting(const struct sim_block *block, unsigned first, unsigned count,
                               bool shuffle)
{
    struct sim_counted_block *counted = block->follower;
    const struct sim_thread *caller = NULL;
    unsigned present = 0;
    for (unsigned rank = first; counted && rank < first + count; rank += SIM_WARP_SIZE) {
        const struct sim_thread *lanes = &block->threads[rank];
        const unsigned live = sim_warp_of(lanes)->live;
        sim_replay_ways(sim_log_of(lanes));
        if (!live)
            continue;
        caller = &lanes[__builtin_ctz(live)];
        present += (unsigned)__builtin_popcount(live);
        if (shuffle)
            count_meeting(caller, SIM_SHUFFLE, (unsigned)__builtin_popcount(live));
    }
    if (caller && shuffle)
        counted->work += present;
    else if (caller)
        count_meeting(caller, count < sim_grid.threads ? SIM_WARP_BARRIER : SIM_BLOCK_BARRIER,
                      present);
}

/* ---- Blocks and launches ---- */

static unsigned long long larger(unsigned long long a, unsigned long long b)
{
    return a > b ? a : b;
}

static unsigned warps_per_block(void)
{
    return (sim_grid.threads + SIM_WARP_SIZE - 1) / SIM_WARP_SIZE;
}

static void begin_counting(void)
{
    launch = (struct sim_launch_cost){0};
    sim_begin_choice();
}

static bool begin_launch(void)
{
    is_measuring = false;
    work = NULL;
    if (sim_settings.cost != SIMCC_COST_OFF)
        begin_counting();
    return sim_settings.cost != SIMCC_COST_OFF;
}

static void begin_block(struct sim_block *block)
{
    const unsigned long long weight = sim_weight_of_block(block->rank);
    const struct sim_weights weights = {.written = sim_settings.cost == SIMCC_COST_OFF ? 0
                                                   : sim_checks_every_block()          ? 1
                                                                                       : weight,
                                        .measured = is_measuring ? weight : 0};
    if (!weights.written && !weights.measured)
        return;
    struct sim_counted_block *counted = block->follower =
        ww_resize(NULL, 1, sizeof *counted + warps_per_block() * sizeof *counted->warps);
    *counted = (struct sim_counted_block){.weights = weights};
    for (unsigned warp = 0; warp < warps_per_block(); warp++)
        sim_begin_log(&counted->warps[warp], counted, &block->threads[warp * SIM_WARP_SIZE]);
    if (weights.measured)
        sim_begin_measured_block(counted);
}

static void end_block(struct sim_block *block)
{
    struct sim_counted_block *counted = block->follower;
    if (!counted)
        return;
    unsigned long long load = 0;
    for (struct sim_warp_log *warp = counted->warps; warp < counted->warps + warps_per_block();
         warp++) {
        sim_replay_ways(warp);
        sim_end_log(warp);
        load += warp->load;
    }
    if (block->rank == 0)
        sim_choose_by_load(load);
    if (is_measuring)
        sim_end_counted_block(counted, (double)load / warps_per_block());

    size_t shared_bytes = sim_grid.launch->shared_bytes;
    for (const struct sim_region *region = block->shared; region; region = region->next)
        shared_bytes += region->variable->bytes;
    launch.shared_bytes = larger(launch.shared_bytes, shared_bytes);
    launch.counted_blocks++;
    launch.blocks += counted->weights.written;
    launch.work += counted->weights.written * counted->work;
    launch.busiest_block_work = larger(launch.busiest_block_work, counted->work);
    sim_lookup_clear(&counted->visits, free);
    free(counted);
    block->follower = last_to_log = NULL;
}

static void add_operations(struct simcc_cost *cost, enum sim_operation operation,
                           const struct sim_counts *counts)
{
    switch (operation) {
    case SIM_GLOBAL_LOAD:
    case SIM_GLOBAL_STORE:
        cost->global_requests += counts->requests;
        cost->global_sectors += counts->units;
        break;
    case SIM_SHARED_LOAD:
    case SIM_SHARED_STORE:
        *(operation == SIM_SHARED_LOAD ? &cost->shared_reads : &cost->shared_writes) +=
            counts->calls;
        cost->shared_requests += counts->requests;
        cost->bank_conflicts += sim_extra_units(counts);
        break;
    case SIM_GLOBAL_ATOMIC:
    case SIM_SHARED_ATOMIC:
        *(sim_is_global(operation) ? &cost->global_atomics : &cost->shared_atomics) +=
            counts->calls;
        cost->atomic_collisions += sim_extra_units(counts);
        break;
    case SIM_SHUFFLE:
        cost->shuffles += counts->requests;
        break;
    case SIM_VOTE:
        cost->votes += counts->requests;
        break;
    case SIM_WARP_BARRIER:
        cost->warp_barriers += counts->requests;
        break;
    case SIM_BLOCK_BARRIER:
        cost->block_barriers += counts->requests;
        break;
    default:
        break;
    }
}

static void add_flow(struct simcc_cost *cost, const struct sim_flow *flow)
{
    cost->branch_splits += flow->splits;
    cost->warp_visits += flow->visits;
    cost->lane_visits += flow->lanes;
}

static void add_to_totals(void)
{
    for (enum sim_operation operation = 0; operation < SIM_OPERATION_COUNT; operation++)
        add_operations(&totals, operation, &launch.sums[operation]);
    add_flow(&totals, &launch.all_flow);
    totals.launches++;
    totals.shared_bytes = larger(totals.shared_bytes, launch.shared_bytes);
    totals.blocks += launch.blocks;
    totals.work += launch.work;
    totals.busiest_block_work = larger(totals.busiest_block_work, launch.busiest_block_work);
}

static void tell_lines(void)
{
    for (const struct sim_tally *tally = sim_tallies(); tally; tally = tally->next) {
        struct simcc_cost cost = {.work = tally->counts.calls};
        add_operations(&cost, tally->operation, &tally->counts);
        sim_tell_line_cost(sim_line_of(tally->instruction), &cost);
    }
    for (size_t i = 0; i < launch.flow_count; i++) {
        struct simcc_cost cost = {0};
        add_flow(&cost, &launch.flows[i]);
        sim_tell_line_cost(launch.flows[i].line, &cost);
    }
}

static void end_launch(void)
{
    if (is_measuring)
        work = sim_end_measuring();
    if (sim_settings.cost != SIMCC_COST_OFF) {
        for (const struct sim_tally *tally = sim_tallies(); tally; tally = tally->next)
            sim_add_counts(&launch.sums[tally->operation], &tally->counts);
        launch.flows = sim_list_flows(&launch.flow_count);
        for (size_t i = 0; i < launch.flow_count; i++)
            sim_add_flow(&launch.all_flow, &launch.flows[i]);
        add_to_totals();
        if (sim_settings.line_watcher)
            tell_lines();
    }
    free(table);
    table = sim_settings.cost == SIMCC_COST_PRINT ? sim_tabulate_costs(&launch) : NULL;
    free(launch.flows);
    sim_forget_events();
    sim_forget_tallies();
    sim_forget_block_tallies();
}

const char *sim_cost_table(void)
{
    return table;
}

void sim_count_time(unsigned long long nanoseconds)
{
    if (sim_settings.cost != SIMCC_COST_OFF)
        totals.estimated_ns += nanoseconds;
}

void sim_tell_line_cost(struct sim_line line, const struct simcc_cost *cost)
{
    if (sim_settings.line_watcher && line.file)
        sim_settings.line_watcher(line.file, line.number, cost);
}

void simcc_set_line_watcher(void (*watcher)(const char *, int, const struct simcc_cost *))
{
    sim_settings.line_watcher = watcher;
}

void simcc_set_cost_file(const char *name)
{
    sim_settings.cost_file = name;
}

struct simcc_cost simcc_take_cost(void)
{
    const struct simcc_cost taken = totals;
    totals = (struct simcc_cost){0};
    return taken;
}

const struct sim_listener sim_cost_listener = {
    .begin_launch = begin_launch,
    .end_launch = end_launch,
    .begin_block = begin_block,
    .end_block = end_block,
    .step = count_step,
    .access = sim_count_access,
    .warp_operation = count_warp_operation,
    .meeting = count_wide_meeting,
    .named_arrival = count_named_barrier,
    .tensor_product = count_product,
    .has_shortcut = true,
    .samples_steps = true,
};

void sim_count_work(struct sim_caches caches)
{
    if (!is_measuring && sim_settings.cost == SIMCC_COST_OFF) {
        begin_counting();
        sim_subscribe(&sim_cost_listener);
    }
    is_measuring = true;
    sim_begin_measuring(caches);
}

const struct sim_launch_work *sim_counted_work(void)
{
    return work;
}
