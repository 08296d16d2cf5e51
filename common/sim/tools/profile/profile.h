/** @file
 *  A launch's estimate with its reasons, as the table, the JSON and the roofline show it. */
#pragma once
#include "tools/estimate/model.h"

enum { SIM_COSTLY_LINES = 3 };

struct sim_profile {
    const char *kernel;
    uintptr_t function;        /**< The instances of a template share a name. */
    uint64_t blocks, launches; /**< Launches with one shape and one estimate share a profile. */
    unsigned threads;
    struct sim_estimate estimate;
    enum sim_limit next_limit;
    double flops, double_flops, tensor_flops, memory_bytes, l2_bytes;
    /** Starting blocks is no line's doing. Where that is the limit, they are for the next one. */
    enum sim_limit limit_of_lines;
    struct sim_costly_line {
        struct sim_line line;
        double share;
    } lines[SIM_COSTLY_LINES];
    int line_count;
    const char *advice;
};

/** How much of the launch's time this limit would take alone. */
static inline double sim_share_of(const struct sim_profile *profile, enum sim_limit limit)
{
    return profile->estimate.limit_us[limit] / profile->estimate.us;
}

/** One thing to try. */
const char *sim_advice_on(const struct sim_profile *profile, const struct sim_launch_work *work);
void sim_print_profile(FILE *out, const struct sim_profile *profile);
void sim_write_profiles(FILE *out, const struct sim_profile *profiles, size_t count);
void sim_save_roofline(const char *path, const struct sim_profile *profiles, size_t count);

static inline double sim_all_flops(const struct sim_profile *profile)
{
    return profile->flops + profile->double_flops + profile->tensor_flops;
}
