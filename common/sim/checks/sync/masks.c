/** @file
 *  Findings about the lanes that a warp operation names. */
#include "checks/memory/undefined.h"

static const char *noun_of(const struct sim_thread *thread)
{
    const enum simcc_warp_operation operation = thread->request.warp->operation;
    if (operation == SIMCC_COLLECTIVE)
        return thread->request.warp->collective->name;
    return operation == SIMCC_SYNCWARP      ? "a warp barrier"
           : operation <= SIMCC_SHUFFLE_XOR ? "a shuffle"
           : operation < SIMCC_REDUCE_ADD   ? "a vote"
                                            : "a warp reduction";
}

static struct ww_phrase lane_name(const struct sim_thread *thread)
{
    return ww_phrase("%s (lane %u)", sim_thread_name(thread->rank).text, sim_lane(thread));
}

static void report_caller_not_in_mask(const struct sim_thread *caller)
{
    struct sim_finding *finding = sim_open_wait_finding(SIM_BAD_MASK, SIM_ERROR, caller, NULL);
    if (!finding)
        return;
    sim_say(finding, "%s calls %s with mask 0x%08x, which leaves its own lane out",
            lane_name(caller).text, noun_of(caller), caller->request.warp->mask);
    sim_advise(finding, "a mask has bit i set for each lane i that makes the call: add this lane "
                        "to it, or keep the lane out with an if");
    finding->cause = sim_grid.launch;
}

static void report_bad_width(const struct sim_thread *caller, int width)
{
    struct sim_finding *finding = sim_open_wait_finding(SIM_BAD_MASK, SIM_ERROR, caller, NULL);
    sim_say(finding, "%s shuffles with a width of %d", lane_name(caller).text, width);
    sim_advise(finding, "the width must be 1, 2, 4, 8, 16 or 32");
}

static void report_absent_source(const struct sim_thread *reader)
{
    struct sim_warp_request *request = reader->request.warp;
    struct sim_finding *finding = sim_open_if_used((struct sim_undefined){
        SIM_BAD_MASK, reader->call, &request->result, .bytes = request->bytes});
    if (!finding)
        return;
    const unsigned source_rank = reader->rank - sim_lane(reader) + (unsigned)request->source;
    sim_say(finding, "%s shuffles from lane %d, which %s, and so gets an undefined value",
            lane_name(reader).text, request->source,
            source_rank >= sim_grid.threads ? "is past the end of the block"
            : request->mask >> request->source & 1
                ? "has exited"
                : ww_phrase("is not in mask 0x%08x", request->mask).text);
    sim_advise(finding, "%s",
               source_rank < sim_grid.threads && request->mask >> request->source & 1
                   ? "a lane that gives a value must make the call too: move the shuffle out of "
                     "the if, or above the return"
                   : "an absent lane does not give zero: read only from lanes that take part, or "
                     "let all 32 take part with a harmless value");
    finding->cause = &sim_grid;
}

static void advise_on_whole_warp(struct sim_finding *finding)
{
    sim_advise(finding, "all 32 lanes must make this call together: branch and return only on "
                        "what a whole warp shares, such as threadIdx.x / 32");
    finding->explains_launch = true;
}

static void report_part_of_warp(const struct sim_thread *caller, unsigned absent)
{
    struct sim_finding *finding = sim_open_wait_finding(SIM_BAD_MASK, SIM_ERROR, caller, NULL);
    if (!finding)
        return;
    const unsigned lane = (unsigned)__builtin_ctz(absent);
    const bool exists = caller->rank - sim_lane(caller) + lane < sim_grid.threads;
    sim_say(finding, "%s calls %s, but lane %u of its warp %s", lane_name(caller).text,
            noun_of(caller), lane, exists ? "has exited" : "is past the end of the block");
    if (exists)
        advise_on_whole_warp(finding);
    else
        sim_advise(finding, "a warp makes this call, and not a thread: launch 32 threads for each "
                            "tile, in blocks of a multiple of 32");
    finding->explains_launch = true;
}

static void report_missing_partner(const struct sim_thread *waiter,
                                   const struct sim_thread *missing)
{
    struct sim_finding *finding = sim_open_wait_finding(SIM_BAD_MASK, SIM_ERROR, waiter, missing);
    if (!finding)
        return;
    sim_say(finding, "%s waits at %s for its whole warp, but lane %u never comes",
            lane_name(waiter).text, noun_of(waiter), sim_lane(missing));
    const struct sim_place elsewhere = sim_device_place(missing->stack, missing->call);
    sim_note(finding, &elsewhere, "lane %u waits here instead", sim_lane(missing));
    advise_on_whole_warp(finding);
}

static void report_missing_lane(const struct sim_thread *waiter, const struct sim_thread *missing)
{
    struct sim_finding *finding = sim_open_wait_finding(SIM_BAD_MASK, SIM_ERROR, waiter, missing);
    if (!finding)
        return;
    sim_say(finding, "%s waits at %s for all of mask 0x%08x, but lane %u never comes",
            lane_name(waiter).text, noun_of(waiter), waiter->request.warp->mask, sim_lane(missing));
    const struct sim_place elsewhere = sim_device_place(missing->stack, missing->call);
    sim_note(
        finding, &elsewhere, "lane %u waits here instead, at %s", sim_lane(missing),
        missing->wait == SIM_AT_WARP_OPERATION
            ? ww_phrase("%s with mask 0x%08x", noun_of(missing), missing->request.warp->mask).text
            : "a barrier");
    sim_advise(finding, "every lane in a mask must make the same call with the same mask: move "
                        "the call out of the branch, or get the mask from __ballot_sync before it");
    finding->cause = &sim_grid;
}

static void explain(const struct sim_fault *fault)
{
    if (fault->kind == SIM_CALLER_NOT_IN_MASK)
        report_caller_not_in_mask(fault->thread);
    else if (fault->kind == SIM_BAD_WIDTH)
        report_bad_width(fault->thread, (int)fault->amount);
    else if (fault->kind == SIM_ABSENT_SOURCE)
        report_absent_source(fault->thread);
    else if (fault->kind == SIM_PART_OF_WARP)
        report_part_of_warp(fault->thread, (unsigned)fault->amount);
    else if (fault->kind == SIM_MISSING_LANE &&
             fault->thread->request.warp->operation == SIMCC_COLLECTIVE)
        report_missing_partner(fault->thread, fault->other);
    else if (fault->kind == SIM_MISSING_LANE)
        report_missing_lane(fault->thread, fault->other);
}

const struct sim_listener sim_mask_listener = {.fault = explain, .hears_trials = true};
