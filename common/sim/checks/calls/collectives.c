/** @file
 *  One of CUB's block collectives, in a block of another shape than its template was given. */
#include "report/findings.h"

static void report(struct simcc_dim expected, struct sim_call call)
{
    // One collective is made of others, which would all say the same.
    static uint64_t reported_launch;
    if (sim_is_unchecked() || sim_is_rehearsing() || reported_launch == sim_grid.serial)
        return;
    reported_launch = sim_grid.serial;
    struct sim_finding *finding = sim_open_finding(SIM_BAD_LAUNCH, SIM_ERROR, call);
    sim_say(finding,
            "this CUB collective was compiled for a block of %s threads, but the block has %s",
            sim_shape_name(expected).text, sim_shape_name(blockDim).text);
    sim_note(finding, &sim_grid.place, "the launch is here");
    sim_advise(
        finding, "%s",
        sim_volume(expected) == sim_grid.threads
            ? "give the template the block's x as its size, and y and z as its last arguments"
            : "the size in the template is the number of threads in a block, not of items: "
              "use one constant there and in the launch");
    finding->explains_launch = true;
}

/* A side of 1 is not compared, since each row of a block may have a collective of its own. */
int simcc_collective_rank(int may_be_fewer, int x, int y, int z)
{
    const struct simcc_dim expected = {(unsigned)x, (unsigned)y, (unsigned)z};
    const struct simcc_dim used = {blockDim.x, y > 1 ? blockDim.y : 1, z > 1 ? blockDim.z : 1};
    const unsigned row = y > 1 ? threadIdx.y : 0, plane = z > 1 ? threadIdx.z : 0;
    const unsigned rank = threadIdx.x + expected.x * (row + expected.y * plane);
    const bool is_short = sim_volume(used) < sim_volume(expected) &&
                          !(may_be_fewer && sim_volume(used) == sim_grid.threads);
    if (is_short || rank >= sim_volume(expected) ||
        rank != threadIdx.x + used.x * (row + used.y * plane))
        report(expected, SIM_CALLER());
    return (int)rank;
}

void simcc_check_reduction(int threads, int valid)
{
    if ((valid < threads ? valid : threads) > (int)sim_grid.threads)
        report((struct simcc_dim){(unsigned)threads, 1, 1}, SIM_CALLER());
}
