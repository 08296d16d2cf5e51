/** @file
 *  The one thing to try, chosen by what limits a launch and by what it wastes there. */
#include "core/grid.h"
#include "tools/profile/profile.h"

/** The advice that a kernel is near its best needs this share of the limit. */
static const double nearly_all = 0.7;

static bool wastes_sectors(const struct sim_gpu_work *work)
{
    return SIM_SECTOR_BYTES * (work->loads.sectors + work->stores.sectors) >
           2 * (work->loads.bytes + work->stores.bytes +
                work->loads.requests * SIM_SECTOR_BYTES / 2);
}

static const char coalesce[] = "Let neighbouring lanes use neighbouring items. Most of each "
                               "32-byte sector that is moved goes unused.";

static const char *on_memory(const struct sim_profile *profile, const struct sim_gpu_work *work)
{
    if (wastes_sectors(work))
        return coalesce;
    if (sim_share_of(profile, SIM_LIMIT_MEMORY) < nearly_all)
        return "Keep more bytes in flight: load several items, or a float4, before using any.";
    return "Move fewer bytes, by narrower types or by fusing this kernel with the next. It is near "
           "the card's bandwidth.";
}

static const char *on_l2(const struct sim_gpu_work *work)
{
    if (wastes_sectors(work))
        return coalesce;
    return "Fetch each item once for a whole block, into shared memory. If it is used only once, "
           "this is near the best for data in L2.";
}

static const char *on_l1(const struct sim_gpu_work *work)
{
    const double global = work->loads.passes + work->stores.passes;
    double atomic = 0;
    for (int kind = 0; kind < SIM_ATOMIC_CLASSES; kind++)
        atomic += work->shared_atomics[kind].deepest;
    if (atomic > global + work->shared_passes)
        return "Combine values within a warp before a shared atomic, or give each warp a copy to "
               "update.";
    if (work->constant_passes > global + work->shared_passes &&
        work->constant_passes > 2 * work->constant_requests)
        return "Move the table to shared memory. Constant memory serves one address at a time.";
    if (4 * work->shared_conflicts > global + work->shared_passes)
        return "Remove the bank conflicts: use consecutive words, or pad each row to an odd "
               "length.";
    if (global > work->shared_passes && wastes_sectors(work))
        return coalesce;
    if (2 * work->barriers > global + work->shared_passes)
        return "Give each thread more items between barriers, and finish within a warp by "
               "shuffles.";
    return "Let each thread compute several results, so that a value which is loaded into a "
           "register is used many times.";
}

static const char *on_instructions(enum sim_limit limit, const struct sim_gpu_work *work)
{
    double instructions = 0;
    for (int pipe = 0; pipe < SIM_PIPE_COUNT; pipe++)
        instructions += work->instructions[pipe];
    if (2 * work->lane_instructions < SIM_WARP_SIZE * instructions)
        return "Give the work to neighbouring threads. Most lanes of each warp are idle.";
    if (limit == SIM_LIMIT_TENSOR)
        return "Multiply fewer or narrower elements. It is near the rate of the tensor cores.";
    if (limit == SIM_LIMIT_DOUBLE)
        return "Use float where it is precise enough. A constant such as 0.5, with no f, makes the "
               "arithmetic double.";
    if (30 * work->divisions > instructions)
        return "Avoid / and % by a variable, which take many instructions. Use a constant, a shift "
               "or a grid of two dimensions.";
    if (20 * work->library_calls > instructions)
        return "Use faster maths where it is precise enough: __expf, rsqrtf, or a product with a "
               "reciprocal in place of a division.";
    if (limit == SIM_LIMIT_FLOAT || limit == SIM_LIMIT_SPECIAL ||
        work->instructions[SIM_PIPE_FLOAT] > nearly_all * instructions)
        return "Do less arithmetic for each result. It is near the card's rate.";
    return "Let each thread do several items, so that they share its index arithmetic and its "
           "branches.";
}

static const char *on_latency(const struct sim_profile *profile)
{
    const struct sim_estimate *estimate = &profile->estimate;
    if ((double)profile->blocks < sim_gpu()->sms)
        return "Split the work over more blocks. Some of the card's SMs have none.";
    if (estimate->waves < 0.5)
        return "Split the work over more threads. An SM hides one warp's waits by running others.";
    if (estimate->occupancy < 0.6 && estimate->blocks_per_sm == sim_gpu()->blocks_per_sm)
        return "Use blocks of 128 threads or more. An SM holds too few of these to fill it.";
    if (estimate->occupancy < 0.6)
        return "Use less shared memory or fewer registers, so that an SM holds more warps.";
    return "Let each thread load several items before it uses any, so that their waits overlap.";
}

const char *sim_advice_on(const struct sim_profile *profile, const struct sim_launch_work *work)
{
    const enum sim_limit limit = profile->estimate.limit;
    if (limit == SIM_LIMIT_STARTS)
        return profile->estimate.limit_us[limit] < 2 * sim_gpu()->kernel_us
                   ? "Give it a larger input, or fuse it with another kernel. It is over almost as "
                     "soon as it starts."
                   : "Use fewer blocks with more work in each, by larger blocks or a grid-stride "
                     "loop.";
    if (limit == SIM_LIMIT_ATOMICS)
        return "Combine values within a warp or a block first, and make one atomic for each.";
    // Whatever holds up the few SMs that are busy, the others could share it.
    if (limit == SIM_LIMIT_LATENCY || 2 * (double)profile->blocks <= sim_gpu()->sms)
        return on_latency(profile);
    return limit == SIM_LIMIT_MEMORY ? on_memory(profile, &work->total)
           : limit == SIM_LIMIT_L2   ? on_l2(&work->total)
           : limit == SIM_LIMIT_L1   ? on_l1(&work->total)
                                     : on_instructions(limit, &work->total);
}
