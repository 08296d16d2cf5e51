#include "core/threads/named_barriers.h"
#include "core/faults.h"

static unsigned live_warps(const struct sim_block *block)
{
    unsigned warps = 0;
    for (unsigned warp = 0; warp * SIM_WARP_SIZE < sim_grid.threads; warp++)
        warps |= (unsigned)(block->warps[warp].live != 0) << warp;
    return warps;
}

static void wake(struct sim_block *block, unsigned warp)
{
    SIM_EACH_LANE (lane, block->warps[warp].live) {
        struct sim_thread *thread = &block->threads[warp * SIM_WARP_SIZE + lane];
        if (thread->wait == SIM_AT_NAMED_BARRIER) { // The others have yet to go to sleep.
            thread->wait = SIM_RUNNABLE;
            sim_push_back(&block->ready, thread);
        }
    }
}

static void try_to_open(struct sim_block *block, unsigned name)
{
    struct sim_named_barrier *barrier = &block->named[name];
    if (!barrier->arrivals ||
        (barrier->threads ? barrier->arrivals * SIM_WARP_SIZE < barrier->threads
                          : live_warps(block) & ~barrier->waiting))
        return;
    SIM_ANNOUNCE(named_opening, (block, name));
    SIM_EACH_LANE (warp, barrier->waiting) {
        block->warps[warp].votes = barrier->votes;
        block->warps[warp].voters = barrier->voters;
        block->partial_waiters--;
        wake(block, warp);
    }
    *barrier = (struct sim_named_barrier){0};
}

void sim_reach_named_barrier(struct sim_thread *lanes, unsigned name, unsigned threads,
                             unsigned votes, bool waits)
{
    struct sim_block *block = lanes->block;
    struct sim_named_barrier *barrier = &block->named[name];
    block->has_named_barriers = true;
    barrier->threads = threads;
    barrier->arrivals++;
    barrier->votes += votes;
    barrier->voters += (unsigned)__builtin_popcount(sim_warp_of(lanes)->live);
    barrier->waiting |= (unsigned)waits << lanes->rank / SIM_WARP_SIZE;
    block->partial_waiters += waits;
    SIM_ANNOUNCE(named_arrival, (lanes, name));
    try_to_open(block, name);
}

void sim_retry_named_barriers(struct sim_block *block)
{
    for (unsigned name = 0; block->has_named_barriers && name < SIM_NAMED_BARRIERS; name++)
        try_to_open(block, name);
}

bool sim_stop_stuck_barrier(const struct sim_block *block)
{
    for (unsigned name = 0; block->has_named_barriers && name < SIM_NAMED_BARRIERS; name++) {
        if (!block->named[name].waiting)
            continue;
        const unsigned warp = (unsigned)__builtin_ctz(block->named[name].waiting);
        const struct sim_thread *waiter =
            &block->threads[warp * SIM_WARP_SIZE + __builtin_ctz(block->warps[warp].live)];
        sim_stop_at_fault(cudaErrorLaunchTimeout,
                          (struct sim_fault){SIM_SHORT_OF_THREADS, waiter, .amount = name});
        return true;
    }
    return false;
}
