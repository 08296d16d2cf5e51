/** @file
 *  Findings about barriers that not all threads reach. */
#include "report/findings.h"
#include "report/listing.h"

static const char *barrier_name(const struct sim_thread *thread)
{
    return thread->wait == SIM_AT_SYNCTHREADS  ? "__syncthreads()"
           : thread->wait == SIM_AT_GROUP_SYNC ? "sync() of the block"
           : thread->wait == SIM_AT_GRID_SYNC  ? "sync() of the grid"
                                               : "call of its tile";
}

static char *advise(const struct sim_finding *finding)
{
    (void)finding;
    return ww_format("all of a block's threads must reach the same barrier, idle ones too: move it "
                     "out of the branch, and give a loop round it the same count in all");
}

static char *advise_on_syncthreads(const struct sim_finding *finding)
{
    const struct ww_phrase call = sim_group_barrier(sim_blamed_line(&finding->place));
    if (!*call.text)
        return advise(finding);
    return ww_format(
        "__syncthreads() waits for the whole block, but this function takes a group, "
        "which may be only part of it: call %s instead, from all of the group's threads",
        call.text);
}

static void report_divergent_barrier(const struct sim_thread *first, const struct sim_thread *later)
{
    // The one further up the function is usually the one inside a branch or loop: blame that.
    if ((uintptr_t)later->call.pc < (uintptr_t)first->call.pc) {
        report_divergent_barrier(later, first);
        return;
    }
    // A block group's sync() is a barrier that PTX lets threads reach at different calls.
    const bool allowed = first->wait == SIM_AT_GROUP_SYNC && later->wait == SIM_AT_GROUP_SYNC;
    struct sim_finding *finding = sim_open_wait_finding(
        SIM_DIVERGENT_BARRIER, allowed ? SIM_WARNING : SIM_ERROR, first, later);
    if (!finding)
        return;
    sim_accuse(finding, "waits at this %s, but %s waits at a different barrier",
               barrier_name(first), sim_thread_name(later->rank).text);
    const struct sim_place elsewhere = sim_device_place(later->stack, later->call);
    sim_note(finding, &elsewhere, "%s waits here", sim_thread_name(later->rank).text);
    finding->advisor = first->wait == SIM_AT_SYNCTHREADS ? advise_on_syncthreads : advise;
    finding->cause = &sim_grid; // Once threads are out of step, later barriers differ too.
}

static void report_missed_grid_barrier(const struct sim_thread *waiter)
{
    struct sim_finding *finding = sim_open_wait_finding(SIM_DEADLOCK, SIM_ERROR, waiter, NULL);
    sim_say(finding,
            "%" PRIu64 " of %" PRIu64 " blocks wait for the grid here, and the rest have exited",
            sim_grid.at_grid_barrier, sim_grid.blocks);
    sim_advise(finding, "every block must reach each grid sync, even one with no work left");
}

static void report_bad_barrier(const struct sim_fault *fault)
{
    struct sim_finding *finding = sim_open_finding(SIM_BAD_CALL, SIM_ERROR, fault->call);
    sim_accuse(finding, "uses barrier %u for %u threads", (unsigned)(fault->amount >> 32),
               (unsigned)fault->amount);
    sim_advise(finding, "a block has the barriers 0 to 15, and each counts whole warps: give it a "
                        "multiple of 32 threads");
}

static void report_short_of_threads(const struct sim_thread *waiter, unsigned name)
{
    const struct sim_named_barrier *barrier = &waiter->block->named[name];
    struct sim_finding *finding = sim_open_wait_finding(SIM_DEADLOCK, SIM_ERROR, waiter, NULL);
    sim_accuse(finding, "waits at barrier %u for %u threads, but only %u ever come", name,
               barrier->threads ? barrier->threads : waiter->block->live, barrier->voters);
    const struct sim_thread *threads = waiter->block->threads, *other = threads;
    while (other < threads + sim_grid.threads &&
           (other->wait == SIM_EXITED || barrier->waiting >> other->rank / SIM_WARP_SIZE & 1))
        other++;
    if (other < threads + sim_grid.threads) {
        const struct sim_place elsewhere = sim_device_place(other->stack, other->call);
        sim_note(finding, &elsewhere, "%s waits here", sim_thread_name(other->rank).text);
    }
    sim_advise(finding, "the count takes in the threads that wait and those that only arrive: "
                        "check it, the barrier's number, and that all make as many rounds");
}

static void explain(const struct sim_fault *fault)
{
    if (fault->kind == SIM_DIFFERENT_BARRIERS)
        report_divergent_barrier(fault->thread, fault->other);
    else if (fault->kind == SIM_MISSED_GRID_BARRIER)
        report_missed_grid_barrier(fault->thread);
    else if (fault->kind == SIM_BAD_BARRIER)
        report_bad_barrier(fault);
    else if (fault->kind == SIM_SHORT_OF_THREADS)
        report_short_of_threads(fault->thread, (unsigned)fault->amount);
}

const struct sim_listener sim_barrier_listener = {.fault = explain};
