#include "tools/cost/measuring.h"
#include "core/settings.h"
#include "tools/cost/caches.h"
#include "tools/cost/hot_spots.h"
#include "tools/cost/paths.h"
#include <math.h>

/* Every warp has some work that is neither a request nor a lap. */
enum { LEAST_LOAD = 2 };

static struct sim_launch_work launch;
static struct sim_line_work *lines;
static size_t line_capacity;
static struct {
    double mean_warps, busiest_block, busiest_unmeasured;
} loads;

/* ---- Blocks ---- */

void sim_begin_measuring(struct sim_caches caches)
{
    launch = (struct sim_launch_work){.blocks = sim_grid.blocks,
                                      .threads = sim_grid.threads,
                                      .shared_bytes = sim_grid.launch->shared_bytes +
                                                      sim_grid.launch->static_shared_bytes};
    loads.mean_warps = loads.busiest_block = loads.busiest_unmeasured = 0;
    sim_begin_caches(caches, launch.shared_bytes);
}

void sim_begin_measured_block(struct sim_counted_block *block)
{
    block->number = (unsigned)++launch.counted_blocks;
    block->path = sim_begin_path(block->number);
}

void sim_end_counted_block(struct sim_counted_block *block, double mean_load)
{
    const double weight = (double)block->weights.measured;
    loads.mean_warps += weight * (mean_load + LEAST_LOAD);
    double *busiest = block->weights.measured ? &loads.busiest_block : &loads.busiest_unmeasured;
    *busiest = fmax(*busiest, mean_load + LEAST_LOAD);
}

/** A block that the measured ones cannot stand for sets the time too, if any count has seen it. */
static double busiest_load(void)
{
    enum { OUTLIER = 2 };
    return loads.busiest_unmeasured > OUTLIER * loads.busiest_block ? loads.busiest_unmeasured
                                                                    : loads.busiest_block;
}

/* ---- Lines ---- */

static int compare_lines(const void *first, const void *second)
{
    const struct sim_line_work *a = first, *b = second;
    return sim_compare_lines(a->line, b->line);
}

static struct sim_gpu_work *work_on(struct sim_line line)
{
    for (size_t i = launch.line_count; i-- > 0;)
        if (sim_same_line(lines[i].line, line))
            return &lines[i].work;
    WW_PUSH(lines, launch.line_count, line_capacity, (struct sim_line_work){.line = line});
    return &lines[launch.line_count - 1].work;
}

/** Adds @p times each of the doubles that make up a struct. */
static void add_doubles(void *sum, const void *more, size_t bytes, double times)
{
    for (size_t i = 0; i < bytes / sizeof(double); i++)
        ((double *)sum)[i] += times * ((const double *)more)[i];
}

static struct sim_gpu_work *work_of(struct sim_instruction *instruction)
{
    return work_on(sim_settings.cost ? sim_line_of(instruction) : (struct sim_line){0});
}

static void add_arithmetic(struct sim_block_tally *block)
{
    for (const struct sim_arithmetic *each = block->arithmetic; each; each = each->next) {
        struct sim_gpu_work *work =
            each->line.file ? work_on(each->line) : work_of(block->instruction);
        struct sim_gpu_work more = each->work;
        const double lanes = block->visits ? block->lanes / block->visits : 0;
        more.lane_instructions *= lanes;
        more.flops *= lanes;
        more.double_flops *= lanes;
        more.block_cycles *= block->visits ? block->longest_visits / block->visits : 0;
        add_doubles(work, &more, sizeof more, block->visits / block->followed);
    }
}

/* ---- Memory and meetings ---- */

/** What is left of a tally's traffic once nvcc has kept values in registers and joined accesses.
 *  The requests that go are those that would have hit in L1. */
static struct sim_traffic kept_traffic(const struct sim_tally *tally, double kept)
{
    const struct sim_traffic *all = &tally->measures.traffic;
    struct sim_traffic traffic = *all;
    traffic.requests *= kept;
    traffic.lines *= kept;
    traffic.sectors *= kept;
    const double wide_bytes = tally->fate.kept ? tally->fate.wide_bytes / tally->fate.kept : 0;
    traffic.passes = fmax(kept * all->passes, traffic.requests * wide_bytes / 8);
    traffic.l2_lines = fmin(all->l2_lines, traffic.lines);
    traffic.l2_sectors = fmin(all->l2_sectors, traffic.sectors);
    return traffic;
}

static void add_atomics(struct sim_atomics *sum, const struct sim_tally *tally)
{
    const struct sim_measures *measures = &tally->measures;
    struct sim_atomics atomics = measures->atomics;
    atomics.requests = measures->traffic.requests;
    atomics.lanes = measures->lanes;
    atomics.sectors = measures->traffic.sectors;
    atomics.lines = measures->traffic.lines;
    atomics.passes = measures->traffic.passes;
    if (tally->fate.is_one_lanes)
        atomics.lanes = atomics.deepest = atomics.requests;
    add_doubles(&sum[tally->fate.atomic_class], &atomics, sizeof atomics, 1);
}

static enum sim_pipe pipe_of(enum sim_operation operation)
{
    if (operation == SIM_SHUFFLE || operation == SIM_VOTE)
        return SIM_PIPE_SHUFFLE;
    return operation == SIM_WARP_BARRIER || operation == SIM_BLOCK_BARRIER ? SIM_PIPE_CONTROL
                                                                           : SIM_PIPE_MEMORY;
}

static void add_tally(const struct sim_tally *tally)
{
    const struct sim_measures *measures = &tally->measures;
    const struct sim_fate *fate = &tally->fate;
    const double kept = fate->followed ? fate->kept / fate->followed : 1;
    const struct sim_traffic traffic = kept_traffic(tally, kept);
    struct sim_gpu_work *work = work_of(tally->instruction);
    if (tally->operation == SIM_MATRIX_PRODUCT) { // Its instructions are among the arithmetic.
        work->tensor_flops += measures->tensor_flops;
        work->tensor_load += measures->tensor_load;
        return;
    }
    work->instructions[pipe_of(tally->operation)] += traffic.requests;
    work->lane_instructions += kept * measures->lanes;
    switch (tally->operation) {
    case SIM_GLOBAL_LOAD:
        add_doubles(&work->loads, &traffic, sizeof traffic, 1);
        break;
    case SIM_GLOBAL_STORE:
        add_doubles(&work->stores, &traffic, sizeof traffic, 1);
        break;
    case SIM_GLOBAL_ATOMIC:
        add_atomics(work->global_atomics, tally);
        work->stores.memory_sectors += traffic.memory_sectors;
        work->stores.memory_lines += traffic.memory_lines;
        break;
    case SIM_SHARED_LOAD:
    case SIM_SHARED_STORE:
        work->shared_requests += traffic.requests;
        work->shared_passes += traffic.passes;
        // Wide accesses need more passes than narrow ones, with no conflict.
        work->shared_conflicts += fmax(
            0, traffic.passes - fmax(kept * measures->least_passes, measures->traffic.bytes / 128));
        break;
    case SIM_SHARED_ATOMIC:
        add_atomics(work->shared_atomics, tally);
        break;
    case SIM_CONSTANT_LOAD:
        work->constant_requests += traffic.requests;
        work->constant_passes += traffic.passes;
        break;
    case SIM_BLOCK_BARRIER:
        work->barriers += traffic.requests;
        break;
    default:
        break;
    }
}

/** Blocks that take their work from a queue end together on a GPU, whatever they did here. */
static bool takes_tickets(void)
{
    for (const struct sim_tally *tally = sim_tallies(); tally; tally = tally->next)
        if (tally->operation == SIM_GLOBAL_ATOMIC && tally->fate.atomic_class <= SIM_ATOMIC_COUNT &&
            tally->fate.is_in_loop && tally->fate.is_used)
            return true;
    return false;
}

const struct sim_launch_work *sim_end_measuring(void)
{
    sim_settle_caches();
    launch.registers = sim_compile_paths();
    for (const struct sim_tally *tally = sim_tallies(); tally; tally = tally->next)
        if (tally->measures.traffic.requests)
            add_tally(tally);
    for (struct sim_block_tally *block = sim_block_tallies(); block; block = block->next)
        add_arithmetic(block);
    if (launch.line_count)
        qsort(lines, launch.line_count, sizeof *lines, compare_lines);
    launch.lines = lines;
    for (size_t i = 0; i < launch.line_count; i++)
        add_doubles(&launch.total, &lines[i].work, sizeof launch.total, 1);

    const double mean_load = fmax(loads.mean_warps, LEAST_LOAD) / (double)launch.blocks;
    launch.block_imbalance = takes_tickets() ? 1 : fmax(1, busiest_load() / mean_load);
    launch.hottest_address = sim_take_hot_spot(SIM_HOT_ADDRESS, launch.counted_blocks);
    launch.hottest_line = sim_take_hot_spot(SIM_HOT_SPAN, launch.counted_blocks);
    sim_forget_footprints();
    return &launch;
}
