/** @file
 *  How long one launch would take on a real GPU. docs/pages/estimates.md states the model. */
#pragma once
#include "core/gpu.h"
#include "tools/cost/work.h"

/** What a launch can be held up by. */
enum sim_limit {
    SIM_LIMIT_MEMORY,
    SIM_LIMIT_L2,
    SIM_LIMIT_L1, /**< With shared memory and shuffles, which take the same path. */
    SIM_LIMIT_ISSUE,
    SIM_LIMIT_FLOAT,
    SIM_LIMIT_DOUBLE,
    SIM_LIMIT_INTEGER,
    SIM_LIMIT_TENSOR,
    SIM_LIMIT_SPECIAL,
    SIM_LIMIT_ATOMICS,
    SIM_LIMIT_LATENCY,
    SIM_LIMIT_STARTS, /**< Of the kernel and its blocks. */
    SIM_LIMIT_COUNT
};

/** Times are in microseconds. */
struct sim_estimate {
    /** What the launch adds to a busy stream, if it has the GPU to itself. It includes
     *  sim_gpu::kernel_us, and not sim_gpu::event_us. */
    double us;
    double limit_us[SIM_LIMIT_COUNT]; /**< How long each limit alone would take. */
    enum sim_limit limit;             /**< The worst of them. */
    /** How much of the GPU it needs, above 0 and up to 1: of the room for blocks, or of the
     *  busiest unit. Launches whose shares add up to 1 or less can run side by side. */
    double share;
    unsigned blocks_per_sm; /**< That one SM has room for. */
    double occupancy;       /**< Resident warps on a busy SM, over the most that it can hold. */
    double waves;           /**< The grid, over the blocks that the GPU has room for. */
};

/** For sim_count_work(). */
struct sim_caches sim_gpu_caches(void);
struct sim_estimate sim_estimate_launch(const struct sim_launch_work *launch);
/** The part of @p limit's time that is due to @p part, which is the work of one of the lines. */
double sim_estimate_part(const struct sim_launch_work *launch, const struct sim_gpu_work *part,
                         enum sim_limit limit);
/** The time of a fill, or of a copy within the GPU's memory. */
double sim_estimate_sweep(double bytes_read, double bytes_written);
/** Such as "memory bandwidth". */
const char *sim_limit_name(enum sim_limit limit);
