#include "tools/compiler/schedule.h"
#include "core/gpu.h"
#include "tools/compiler/unrolling.h"
#include "tools/cost/caches.h"

#include <math.h>

enum {
    LOADS_IN_FLIGHT = 16, /* As many as nvcc spends registers on. */
    ISSUE_CYCLES = 2,     /* For one warp, which cannot use a unit in every cycle. */
    OTHER_REGISTERS = 24  /* For addresses, counters and loads, beside the floats. */
};

enum life { DEAD, STEPPED /* An induction that only others are made from. */, LIVE };

static struct state {
    enum life life;
    sim_node_id last_use;
    double start, ready;
} * states;
static size_t capacity;

/* ---- What is left ---- */

static double instructions_of(const struct sim_node *node, enum life life)
{
    double count = (node->tally || node->wait) && !(node->marks & SIM_IS_DROPPED);
    for (int pipe = 0; life == LIVE && pipe < SIM_PIPE_COUNT; pipe++)
        count += node->recipe->instructions[pipe];
    return count;
}

static void revive_operands(sim_node_id id)
{
    const struct sim_node *node = sim_node_of(id);
    if ((node->marks & SIM_IS_DROPPED) && !sim_node_of(node->operands[0])->tally)
        return;
    for (int i = 0; i < 3; i++) {
        struct state *operand = &states[node->operands[i]];
        const bool is_stepped =
            node->induction && sim_node_of(node->operands[i])->induction == node->induction;
        operand->life = operand->life == LIVE || !is_stepped ? LIVE : STEPPED;
        operand->last_use = operand->last_use ? operand->last_use : id;
    }
}

void sim_find_live_nodes(void)
{
    if (capacity < sim_graph.count)
        states = ww_resize(states, capacity = 2 * sim_graph.count, sizeof *states);
    memset(states, 0, sim_graph.count * sizeof *states);
    for (sim_node_id id = (sim_node_id)sim_graph.count - 1; id > SIM_STACK_NODE; id--) {
        const struct sim_node *node = sim_node_of(id);
        if (node->marks & SIM_HAS_EFFECT)
            states[id].life = LIVE;
        if (!states[id].life)
            continue;
        revive_operands(id);
        const double instructions = instructions_of(node, states[id].life);
        for (struct sim_loop *loop = node->loop; loop && instructions; loop = loop->outer)
            loop->instructions += instructions;
    }
}

/* ---- Latency ---- */

/** Whether something that happens this @p often does so now. */
static bool is_due(double *debt, double often)
{
    *debt += often;
    const bool is_now = *debt >= 0.5;
    *debt -= is_now;
    return is_now;
}

static double access_latency(struct sim_tally *tally)
{
    const struct sim_gpu *gpu = sim_gpu();
    const struct sim_measures *measures = &tally->measures;
    const double requests = fmax(1, measures->traffic.requests);
    const double more_passes = ISSUE_CYCLES * fmax(0, measures->traffic.passes / requests - 1);
    if (tally->operation == SIM_CONSTANT_LOAD)
        return gpu->l1_latency + more_passes;
    if (!sim_is_global(tally->operation))
        return gpu->shared_latency + more_passes;
    if (!is_due(&tally->fate.l1_misses, measures->l2_requests / requests))
        return gpu->l1_latency + more_passes;
    return more_passes + (is_due(&tally->fate.l2_misses, sim_memory_share(measures))
                              ? gpu->memory_latency
                              : gpu->l2_latency);
}

static double latency_of(const struct sim_node *node)
{
    const struct sim_gpu *gpu = sim_gpu();
    const unsigned char *instructions = node->recipe->instructions;
    if (node->marks & SIM_IS_DROPPED)
        return 0;
    if (node->tally)
        return access_latency(node->tally);
    if (node->wait)
        return node->wait == SIM_SHUFFLE_WAIT ? gpu->shuffle_latency : gpu->barrier_latency;
    return node->recipe->chain *
               (instructions[SIM_PIPE_DOUBLE] ? gpu->double_latency : gpu->arithmetic_latency) +
           instructions[SIM_PIPE_SPECIAL] * gpu->special_latency +
           instructions[SIM_PIPE_TENSOR] * gpu->tensor_latency +
           instructions[SIM_PIPE_MEMORY] * gpu->l1_latency +
           (instructions[SIM_PIPE_CONTROL] ? gpu->branch_latency / 2 : 0);
}

/** One warp's clock. */
struct clock {
    double window;                 /**< Nothing starts before this. */
    double issued;                 /**< All so far has started by this time. */
    double loads[LOADS_IN_FLIGHT]; /**< When each of the latest is ready. */
    unsigned load_count;
};

/** A function with a slow path has branches, which nothing is moved across. */
static bool ends_window(const struct sim_node *node)
{
    return (node->marks & SIM_ENDS_WINDOW) ||
           (node->recipe->kind && node->recipe->instructions[SIM_PIPE_CONTROL]);
}

/** Returns how far it moves the clock. */
static double issue(struct clock *clock, sim_node_id id)
{
    const struct sim_node *node = sim_node_of(id);
    struct state *state = &states[id];
    const double instructions = instructions_of(node, state->life), before = clock->issued;
    state->start = fmax(clock->window, states[node->after].start);
    for (int i = 0; i < 3 && !node->induction; i++)
        state->start = fmax(state->start, states[node->operands[i]].ready);
    double *slot = &clock->loads[clock->load_count % LOADS_IN_FLIGHT];
    const bool loads = node->tally && !(node->marks & (SIM_IS_STORE | SIM_IS_DROPPED));
    if (loads)
        state->start = fmax(state->start, *slot);
    if (ends_window(node))
        state->start = fmax(state->start, before);
    state->ready = state->start + (state->life == LIVE ? latency_of(node) : 0);
    if (loads) {
        *slot = state->ready;
        clock->load_count++;
    }
    if (instructions || (node->marks & SIM_HAS_EFFECT && !node->tally))
        clock->issued = fmax(before + ISSUE_CYCLES * instructions, state->start);
    if (ends_window(node))
        clock->window = clock->issued = fmax(clock->issued, state->ready);
    return clock->issued - before;
}

/* ---- Counting ---- */

static void count_fate(const struct sim_node *node, bool is_used)
{
    struct sim_fate *fate = &node->tally->fate;
    fate->followed++;
    fate->is_used |= is_used;
    if (node->marks & SIM_IS_DROPPED)
        return;
    fate->kept++;
    fate->wide_bytes += node->wide_bytes;
}

/** Lanes with different indices are taken to spread over this many rows of their arrays. */
static void count_local(struct sim_gpu_work *work, const struct sim_node *node)
{
    enum { SCATTERED_ROWS = 16, SECTORS = SIM_LINE_BYTES / SIM_SECTOR_BYTES };
    const double lines = node->wide_bytes ? 1 : SCATTERED_ROWS;
    struct sim_traffic *traffic = node->marks & SIM_IS_STORE ? &work->stores : &work->loads;
    traffic->passes += ceil(lines / SECTORS);
    if (node->marks & SIM_IS_STORE) {
        traffic->l2_lines += lines;
        traffic->l2_sectors += fmax(lines, SECTORS);
    }
}

static void count_arithmetic(const struct sim_node *node, enum life life, double cycles)
{
    const struct sim_recipe *recipe = life == LIVE ? node->recipe : &sim_recipes.nothing;
    struct sim_gpu_work *work = sim_arithmetic_at(node->block, node->pc);
    work->block_cycles += cycles;
    for (int pipe = 0; pipe < SIM_PIPE_COUNT; pipe++) {
        work->instructions[pipe] += recipe->instructions[pipe];
        work->lane_instructions += recipe->instructions[pipe];
    }
    *(recipe->instructions[SIM_PIPE_DOUBLE] ? &work->double_flops : &work->flops) += recipe->flops;
    work->divisions += recipe->kind == SIM_DIVISION;
    work->library_calls += recipe->kind == SIM_LIBRARY_CALL;
    if (recipe == &sim_recipes.local)
        count_local(work, node);
}

/** The registers that a floating-point result takes. */
static int words_of(const struct sim_recipe *recipe)
{
    if (recipe->instructions[SIM_PIPE_TENSOR])
        return 4;
    return !recipe->flops ? 0 : recipe->instructions[SIM_PIPE_DOUBLE] ? 2 : 1;
}

unsigned sim_schedule_nodes(void)
{
    struct clock clock = {0};
    int *changes = ww_new(sim_graph.count, sizeof *changes), floats = 0, most_floats = 0;
    for (sim_node_id id = SIM_STACK_NODE + 1; id < sim_graph.count; id++) {
        const struct sim_node *node = sim_node_of(id);
        floats -= changes[id];
        if (!states[id].life)
            continue;
        const double cycles = issue(&clock, id);
        if (cycles)
            count_arithmetic(node, states[id].life, cycles);
        if (node->tally)
            count_fate(node, states[id].last_use);
        const int words = words_of(node->recipe);
        if (words && states[id].last_use) {
            changes[states[id].last_use] += words;
            floats += words;
            most_floats = floats > most_floats ? floats : most_floats;
        }
    }
    free(changes);
    return (unsigned)most_floats + OTHER_REGISTERS;
}
