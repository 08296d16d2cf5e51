#include "tools/estimate/model.h"
#include "core/grid.h"
#include <math.h>

enum { SCHEDULERS = 4, REGISTER_UNIT = 8, MOST_REGISTERS = 255 };

/** How sharply the worst limit hides the others. Two equal ones take 2^(1/3) times as long. */
static const double sharpness = 3;

/* ---- How the blocks fill the GPU ---- */

static double warps_in_block(const struct sim_launch_work *launch)
{
    return ceil((double)launch->threads / SIM_WARP_SIZE);
}

static unsigned blocks_per_sm(const struct sim_launch_work *launch)
{
    const double threads = warps_in_block(launch) * SIM_WARP_SIZE;
    const double registers =
        REGISTER_UNIT * ceil(fmin(launch->registers, MOST_REGISTERS) / REGISTER_UNIT);
    const int by_room = simcc_blocks_per_processor((int)launch->threads, launch->shared_bytes);
    return (unsigned)fmax(1, fmin(by_room, sim_gpu()->registers_per_sm / registers / threads));
}

/** The share of the launch that the busiest SM does, if the blocks are alike. */
static double share_of_one_sm(const struct sim_launch_work *launch)
{
    const double blocks = (double)launch->blocks;
    return fmax(ceil(blocks / sim_gpu()->sms), launch->block_imbalance) / blocks;
}

/** How many blocks' times follow each other on that SM. The last wave may be a partial one. */
static double rounds_of(const struct sim_launch_work *launch)
{
    const double waves = (double)launch->blocks / sim_gpu()->sms / blocks_per_sm(launch);
    // Blocks of different lengths take each other's places, so only the longest adds a tail.
    return fmax(ceil(waves), waves + (launch->block_imbalance - 1) * fmin(1, 1 / waves) / 2);
}

/* ---- Each limit, in cycles ---- */

static double memory_cycles(const struct sim_gpu_work *work)
{
    const struct sim_gpu *gpu = sim_gpu();
    const double read = work->loads.memory_sectors, written = work->stores.memory_sectors;
    // Turning the bus round between reads and writes costs time, most when they are equal.
    const double mixed = 2 * fmin(read, written);
    const double in_rows =
        mixed / gpu->memory_copy_share + (read + written - mixed) / gpu->memory_read_share;
    const double scattered =
        (work->loads.memory_lines + work->stores.memory_lines) / gpu->memory_scattered_share;
    return SIM_SECTOR_BYTES * fmax(in_rows, scattered) * gpu->clock_mhz /
           (1e3 * gpu->memory_gb_per_s);
}

static double traffic_cycles(const struct sim_traffic *traffic, double bytes, double requests)
{
    return fmax(SIM_SECTOR_BYTES * traffic->l2_sectors / bytes, traffic->l2_lines / requests);
}

static double l2_cycles(const struct sim_launch_work *launch, const struct sim_gpu_work *work)
{
    const struct sim_gpu *gpu = sim_gpu();
    const double of_all =
        traffic_cycles(&work->loads, gpu->l2_read_bytes, gpu->l2_read_requests) +
        traffic_cycles(&work->stores, gpu->l2_write_bytes, gpu->l2_write_requests);
    const double of_one =
        traffic_cycles(&work->loads, gpu->sm_read_bytes, gpu->sm_read_requests) +
        traffic_cycles(&work->stores, gpu->sm_write_bytes, gpu->sm_write_requests);
    return fmax(of_all / gpu->sms, of_one * share_of_one_sm(launch));
}

static double pipe_cycles(const struct sim_gpu_work *work, enum sim_pipe pipe, double lanes)
{
    return work->instructions[pipe] * SIM_WARP_SIZE / lanes;
}

/** Shared memory adds integers itself. A float needs a loop that is repeated for each collision. */
static double shared_atomic_cycles(const struct sim_gpu_work *work)
{
    const struct sim_gpu *gpu = sim_gpu();
    const struct sim_atomics *of = work->shared_atomics;
    const struct sim_atomics *singles = &of[SIM_ATOMIC_FLOAT], *doubles = &of[SIM_ATOMIC_DOUBLE];
    return of[SIM_ATOMIC_COUNT].passes +
           (of[SIM_ATOMIC_INTEGER].deepest + 2 * of[SIM_ATOMIC_SWAP].deepest) *
               gpu->shared_integer_collision_cycles +
           singles->passes * gpu->shared_float_atomic_cycles +
           (singles->deepest - singles->passes) * gpu->shared_float_collision_cycles +
           doubles->passes * gpu->shared_double_atomic_cycles +
           (doubles->deepest - doubles->passes) * gpu->shared_double_collision_cycles;
}

static double l1_cycles(const struct sim_gpu_work *work)
{
    const struct sim_gpu *gpu = sim_gpu();
    const double banks =
        gpu->bank_cycles * (work->loads.passes + work->stores.passes + work->shared_passes) +
        pipe_cycles(work, SIM_PIPE_SHUFFLE, gpu->shuffle_lanes) +
        work->barriers * SIM_WARP_SIZE / gpu->barrier_lanes;
    return fmax(banks + shared_atomic_cycles(work), work->constant_passes * gpu->constant_cycles);
}

static double global_atomic_cycles(const struct sim_launch_work *launch,
                                   const struct sim_gpu_work *work)
{
    const struct sim_gpu *gpu = sim_gpu();
    double sectors = 0, lanes = 0, all_lanes = 0;
    for (int kind = 0; kind < SIM_ATOMIC_CLASSES; kind++) {
        const struct sim_atomics *atomics = &work->global_atomics[kind];
        sectors += fmax(atomics->sectors, atomics->deepest);
        lanes += atomics->lanes;
        all_lanes += launch->total.global_atomics[kind].lanes;
    }
    const struct sim_hot_spot *address = &launch->hottest_address;
    const bool is_real = address->kind == SIM_ATOMIC_FLOAT || address->kind == SIM_ATOMIC_DOUBLE;
    const double hottest =
        fmax(address->lanes * (is_real ? gpu->float_atomic_cycles : gpu->integer_atomic_cycles),
             launch->hottest_line.lanes * gpu->sector_atomic_cycles);
    return fmax(sectors / gpu->l2_atomic_sectors / gpu->sms,
                lanes ? hottest * lanes / all_lanes : 0);
}

static double sm_cycles(const struct sim_gpu_work *work, enum sim_limit limit)
{
    const struct sim_gpu *gpu = sim_gpu();
    double instructions = 0;
    switch (limit) {
    case SIM_LIMIT_L1:
        return l1_cycles(work);
    case SIM_LIMIT_FLOAT:
        return pipe_cycles(work, SIM_PIPE_FLOAT, gpu->float_lanes) +
               pipe_cycles(work, SIM_PIPE_HALF, gpu->half_lanes);
    case SIM_LIMIT_DOUBLE:
        return pipe_cycles(work, SIM_PIPE_DOUBLE, gpu->double_lanes);
    case SIM_LIMIT_INTEGER:
        return fmax(pipe_cycles(work, SIM_PIPE_INTEGER, gpu->integer_lanes),
                    pipe_cycles(work, SIM_PIPE_MULTIPLY, gpu->multiply_lanes));
    case SIM_LIMIT_TENSOR:
        return work->tensor_load / gpu->tensor_lanes;
    case SIM_LIMIT_SPECIAL:
        return pipe_cycles(work, SIM_PIPE_SPECIAL, gpu->special_lanes);
    default:
        for (int pipe = 0; pipe < SIM_PIPE_COUNT; pipe++)
            instructions += work->instructions[pipe];
        return instructions / SCHEDULERS;
    }
}

static double latency_cycles(const struct sim_launch_work *launch, const struct sim_gpu_work *work)
{
    return work->block_cycles / (double)launch->blocks *
           fmax(rounds_of(launch), launch->block_imbalance);
}

static double cycles_of(const struct sim_launch_work *launch, const struct sim_gpu_work *work,
                        enum sim_limit limit)
{
    const struct sim_gpu *gpu = sim_gpu();
    const bool is_whole = work == &launch->total;
    switch (limit) {
    case SIM_LIMIT_MEMORY:
        return memory_cycles(work);
    case SIM_LIMIT_L2:
        return l2_cycles(launch, work);
    case SIM_LIMIT_ATOMICS:
        return global_atomic_cycles(launch, work);
    case SIM_LIMIT_LATENCY:
        return latency_cycles(launch, work) +
               (is_whole ? (rounds_of(launch) - 1) * gpu->block_latency : 0);
    case SIM_LIMIT_STARTS:
        return is_whole ? floor((double)launch->blocks / gpu->sms) * gpu->block_start_cycles : 0;
    default:
        return sm_cycles(work, limit) * share_of_one_sm(launch);
    }
}

/* ---- The estimate ---- */

double sim_estimate_part(const struct sim_launch_work *launch, const struct sim_gpu_work *part,
                         enum sim_limit limit)
{
    return cycles_of(launch, part, limit) / sim_gpu()->clock_mhz;
}

static bool is_of_instructions(enum sim_limit limit)
{
    return limit >= SIM_LIMIT_ISSUE && limit <= SIM_LIMIT_SPECIAL;
}

/** Blocks that start together come to their closing atomics together, and then do nothing else. */
static double share_of_closing_atomics(const struct sim_launch_work *launch)
{
    double requests = 1;
    for (int kind = 0; kind < SIM_ATOMIC_CLASSES; kind++)
        requests += launch->total.global_atomics[kind].requests;
    return fmin(1, (double)launch->blocks * warps_in_block(launch) / requests) / rounds_of(launch);
}

/** Limits overlap, but not perfectly. Those of instructions are one limit, seen in several ways. */
static double combined(const struct sim_launch_work *launch, const double limit_us[SIM_LIMIT_COUNT])
{
    const double closing = share_of_closing_atomics(launch) * limit_us[SIM_LIMIT_ATOMICS];
    double sum = 0, of_instructions = 0;
    for (enum sim_limit limit = 0; limit < SIM_LIMIT_STARTS; limit++) {
        if (is_of_instructions(limit))
            of_instructions = fmax(of_instructions, limit_us[limit]);
        else
            sum += pow(limit_us[limit] - (limit == SIM_LIMIT_ATOMICS ? closing : 0), sharpness);
    }
    return fmax(pow(sum + pow(of_instructions, sharpness), 1 / sharpness) + closing,
                limit_us[SIM_LIMIT_STARTS]);
}

struct sim_estimate sim_estimate_launch(const struct sim_launch_work *launch)
{
    const struct sim_gpu *gpu = sim_gpu();
    struct sim_estimate estimate = {.blocks_per_sm = blocks_per_sm(launch)};
    double *limit_us = estimate.limit_us;
    for (enum sim_limit limit = 0; limit < SIM_LIMIT_COUNT; limit++)
        limit_us[limit] = sim_estimate_part(launch, &launch->total, limit);
    estimate.us = gpu->kernel_us + combined(launch, limit_us);
    limit_us[SIM_LIMIT_STARTS] += gpu->kernel_us;
    for (enum sim_limit limit = 0; limit < SIM_LIMIT_COUNT; limit++)
        if (limit_us[limit] > limit_us[estimate.limit])
            estimate.limit = limit;
    estimate.waves = (double)launch->blocks / gpu->sms / estimate.blocks_per_sm;
    estimate.occupancy = fmin(estimate.blocks_per_sm, ceil((double)launch->blocks / gpu->sms)) *
                         warps_in_block(launch) * SIM_WARP_SIZE / gpu->threads_per_sm;
    double busiest = fmax(limit_us[SIM_LIMIT_MEMORY], limit_us[SIM_LIMIT_ATOMICS]);
    for (enum sim_limit limit = SIM_LIMIT_L2; limit <= SIM_LIMIT_SPECIAL; limit++)
        busiest = fmax(busiest, limit_us[limit] / gpu->sms / share_of_one_sm(launch));
    estimate.share = fmin(1, fmax(estimate.waves, busiest / estimate.us));
    return estimate;
}

double sim_estimate_sweep(double bytes_read, double bytes_written)
{
    const struct sim_gpu *gpu = sim_gpu();
    const struct sim_gpu_work work = {.loads.memory_sectors = bytes_read / SIM_SECTOR_BYTES,
                                      .stores.memory_sectors = bytes_written / SIM_SECTOR_BYTES};
    return gpu->kernel_us + memory_cycles(&work) / gpu->clock_mhz;
}

struct sim_caches sim_gpu_caches(void)
{
    const struct sim_gpu *gpu = sim_gpu();
    return (struct sim_caches){(unsigned)gpu->sms, (unsigned)gpu->threads_per_sm,
                               (unsigned)gpu->blocks_per_sm, (size_t)gpu->l1_kib << 10,
                               (size_t)(gpu->l2_kib * gpu->l2_usable_share) << 10};
}

const char *sim_limit_name(enum sim_limit limit)
{
    static const char *const names[SIM_LIMIT_COUNT] = {
        [SIM_LIMIT_MEMORY] = "memory bandwidth",
        [SIM_LIMIT_L2] = "L2 bandwidth",
        [SIM_LIMIT_L1] = "L1 and shared memory",
        [SIM_LIMIT_ISSUE] = "instruction issue",
        [SIM_LIMIT_FLOAT] = "float arithmetic",
        [SIM_LIMIT_DOUBLE] = "double arithmetic",
        [SIM_LIMIT_INTEGER] = "integer arithmetic",
        [SIM_LIMIT_TENSOR] = "tensor cores",
        [SIM_LIMIT_SPECIAL] = "special functions",
        [SIM_LIMIT_ATOMICS] = "atomics",
        [SIM_LIMIT_LATENCY] = "latency",
        [SIM_LIMIT_STARTS] = "starting the kernel and its blocks",
    };
    return names[limit];
}
