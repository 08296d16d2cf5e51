#include "tools/estimate/model.h"
#include <math.h>

struct sim_caches sim_gpu_caches(void)
{
    const struct sim_gpu *gpu = sim_gpu();
    return (struct sim_caches){(unsigned)gpu->sms, 2048, 32, (size_t)gpu->l1_kib << 10,
                               (size_t)gpu->l2_kib << 10};
}

double sim_estimate_sweep(double bytes_read, double bytes_written)
{
    return sim_gpu()->kernel_us + (bytes_read + bytes_written) / sim_gpu()->memory_gb_per_s / 1e3;
}

double sim_estimate_part(const struct sim_launch_work *launch, const struct sim_work *part,
                         enum sim_limit limit)
{
    const struct sim_gpu *gpu = sim_gpu();
    const double sms = fmin(gpu->sms, (double)launch->blocks);
    double instructions = 0;
    for (int pipe = 0; pipe < SIM_PIPE_COUNT; pipe++)
        instructions += part->instructions[pipe];
    switch (limit) {
    case SIM_LIMIT_MEMORY:
        return 32 * (part->loads.memory_sectors + part->stores.memory_sectors) /
               gpu->memory_gb_per_s / 1e3;
    case SIM_LIMIT_L1:
        return (part->loads.passes + part->stores.passes + part->shared_passes) / sms /
               gpu->clock_mhz;
    case SIM_LIMIT_ISSUE:
        return instructions / 4 / sms / gpu->clock_mhz;
    default:
        return 0;
    }
}

struct sim_estimate sim_estimate_launch(const struct sim_launch_work *launch)
{
    const struct sim_gpu *gpu = sim_gpu();
    struct sim_estimate estimate = {.blocks_per_sm = 2048 / launch->threads, .occupancy = 1};
    for (enum sim_limit limit = 0; limit < SIM_LIMIT_COUNT; limit++) {
        estimate.limit_us[limit] = sim_estimate_part(launch, &launch->total, limit);
        if (estimate.limit_us[limit] > estimate.limit_us[estimate.limit])
            estimate.limit = limit;
    }
    estimate.us = gpu->kernel_us + estimate.limit_us[estimate.limit];
    estimate.waves = (double)launch->blocks / gpu->sms / estimate.blocks_per_sm;
    estimate.share = fmin(1, estimate.waves);
    return estimate;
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
        [SIM_LIMIT_SPECIAL] = "special functions",
        [SIM_LIMIT_ATOMICS] = "atomics",
        [SIM_LIMIT_LATENCY] = "latency",
        [SIM_LIMIT_STARTS] = "starting the kernel and its blocks",
    };
    return names[limit];
}
