#include "core/threads/barrier_release.h"
#include "core/faults.h"
#include "core/memory/regions.h"
#include "core/threads/named_barriers.h"

static void release_block(struct sim_block *block)
{
    struct sim_barrier *barrier = &block->barrier;
    sim_prepend(&block->ready, &barrier->waiting);
    *barrier = (struct sim_barrier){.result = barrier->votes};
}

static void release_grid(void)
{
    SIM_ANNOUNCE(grid_meeting, ());
    sim_grid.at_grid_barrier = 0;
    uint64_t most_work = 0;
    for (unsigned slot = 0; slot < sim_grid.slot_count; slot++)
        if (sim_grid.slots[slot].work > most_work)
            most_work = sim_grid.slots[slot].work;
    for (unsigned slot = 0; slot < sim_grid.slot_count; slot++) {
        sim_grid.slots[slot].work = most_work;
        release_block(&sim_grid.slots[slot]);
    }
}

/* Unchecked blocks belong to different cores, so none can release another. The count of arrivals
 * only rises, and each block's worker watches it. */
static void arrive_unchecked(struct sim_block *block)
{
    block->grid_barriers++;
    __atomic_add_fetch(&sim_grid.at_grid_barrier, 1, __ATOMIC_SEQ_CST);
}

bool sim_pass_grid_barrier(struct sim_block *block)
{
    if (__atomic_load_n(&sim_grid.at_grid_barrier, __ATOMIC_SEQ_CST) <
        block->grid_barriers * sim_grid.blocks)
        return false;
    release_block(block);
    return true;
}

void sim_complete_barrier(struct sim_block *block)
{
    SIM_ANNOUNCE(meeting, (block, 0, sim_grid.threads, false));
    // A block on trial goes on without the others.
    block->barrier.grid_wide =
        block->barrier.waiting.head->wait == SIM_AT_GRID_SYNC && !sim_is_on_trial();
    if (!block->barrier.grid_wide)
        release_block(block);
    else if (sim_is_unchecked())
        arrive_unchecked(block);
    else if (++sim_grid.at_grid_barrier == sim_grid.blocks)
        release_grid();
}

void sim_stop_at_grid_barrier(void)
{
    const struct sim_block *block = sim_grid.slots;
    while (!block->live)
        block++;
    const struct sim_thread *waiter = block->barrier.waiting.head;
    sim_stop_at_fault(cudaErrorLaunchTimeout,
                      (struct sim_fault){SIM_MISSED_GRID_BARRIER, waiter, .call = waiter->call});
}

/* ---- Tiles wider than a warp ---- */

static void shuffle_in_tile(const struct sim_thread *tile, unsigned count)
{
    for (const struct sim_thread *thread = tile; thread < tile + count; thread++) {
        if (thread->wait == SIM_EXITED)
            continue;
        const struct sim_tile_request *request = thread->request.tile;
        if (request->source < count && tile[request->source].wait != SIM_EXITED)
            memcpy(request->result, tile[request->source].request.tile->mine, request->bytes);
        else
            memset(request->result, SIM_POISON, request->bytes);
    }
}

void sim_try_tile(const struct sim_thread *waiter)
{
    const struct sim_tile_request *request = waiter->request.tile;
    struct sim_block *block = waiter->block;
    struct sim_thread *tile = block->threads + request->first;
    const unsigned rest = sim_grid.threads - request->first;
    const unsigned count = request->count < rest ? request->count : rest;
    // From the end, since the last thread is usually the last to come.
    for (unsigned i = count; i-- > 0;)
        if (tile[i].wait != SIM_EXITED &&
            (tile[i].wait != SIM_AT_WIDE_TILE || tile[i].request.tile->count != request->count ||
             tile[i].request.tile->bytes != request->bytes))
            return;

    if (request->mine)
        shuffle_in_tile(tile, count);
    SIM_ANNOUNCE(meeting, (block, request->first, count, request->mine != NULL));
    for (struct sim_thread *thread = tile; thread < tile + count; thread++) {
        if (thread->wait == SIM_EXITED)
            continue;
        thread->wait = SIM_RUNNABLE;
        block->partial_waiters--;
        sim_push_back(&block->ready, thread);
    }
}

void sim_open_barriers(struct sim_thread *thread)
{
    struct sim_block *block = thread->block;
    if (block->live == block->barrier.arrived && block->live)
        sim_complete_barrier(block);
    sim_retry_named_barriers(block);
    for (unsigned rank = 0; block->partial_waiters && rank < sim_grid.threads; rank++) {
        const struct sim_thread *waiter = &block->threads[rank];
        if (waiter->wait == SIM_AT_WIDE_TILE &&
            thread->rank - waiter->request.tile->first < waiter->request.tile->count) {
            sim_try_tile(waiter);
            return;
        }
    }
}

void sim_stop_stuck_tile(const struct sim_block *block)
{
    const struct sim_thread *waiter = block->threads;
    while (waiter->wait != SIM_AT_WIDE_TILE)
        waiter++;
    const struct sim_tile_request *request = waiter->request.tile;
    const struct sim_thread *other = block->threads + request->first;
    while (other->wait == SIM_EXITED ||
           (other->wait == SIM_AT_WIDE_TILE && other->request.tile->count == request->count &&
            other->request.tile->bytes == request->bytes))
        other++;
    sim_stop_at_fault(cudaErrorLaunchTimeout,
                      (struct sim_fault){SIM_DIFFERENT_BARRIERS, waiter, .other = other});
}
