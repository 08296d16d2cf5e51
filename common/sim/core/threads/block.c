#include "core/threads/block.h"
#include "core/events.h"
#include "core/memory/regions.h"
#include "core/threads/barrier_release.h"
#include "core/threads/named_barriers.h"
#include "core/threads/start_order.h"
#include "core/threads/warp_results.h"

static void queue_in_order(struct sim_block *block)
{
    struct sim_thread *last = block->threads + sim_grid.threads - 1;
    for (struct sim_thread *thread = block->threads; thread <= last; thread++) {
        thread->wait = SIM_RUNNABLE;
        thread->next = thread + 1;
    }
    last->next = NULL;
    block->ready = (struct sim_queue){block->threads, last};
    for (unsigned first = 0; first < sim_grid.threads; first += SIM_WARP_SIZE) {
        const unsigned rest = sim_grid.threads - first;
        block->warps[first / SIM_WARP_SIZE].live = rest < SIM_WARP_SIZE ? (1U << rest) - 1 : ~0U;
    }
}

void sim_prepare_block(struct sim_block *block, uint64_t rank)
{
    if (!block->threads) {
        block->threads = ww_new(sim_grid.threads, sizeof *block->threads);
        for (unsigned i = 0; i < sim_grid.threads; i++)
            block->threads[i] = (struct sim_thread){
                .block = block, .rank = i, .index = sim_index_of(i, sim_grid.launch->block)};
    }
    block->rank = rank;
    block->index = sim_index_of(rank, sim_grid.launch->grid);
    block->live = sim_grid.threads;
    block->turns = 0;
    if (block->has_named_barriers)
        memset(block->named, 0, sizeof block->named);
    block->shared_state = SIM_FRESH;
    for (struct sim_region *region = block->shared; region && !sim_is_unchecked();
         region = region->next)
        SIM_TELL(sim_listeners, fresh_region, (region));
    if (sim_is_unchecked())
        queue_in_order(block);
    else
        sim_queue_threads(block);
}

void sim_free_if_stuck(struct sim_block *block)
{
    if (block->live && !sim_is_stopped() && !block->ready.head && !block->barrier.grid_wide &&
        !sim_free_stuck_warp(block) && !sim_stop_stuck_barrier(block))
        sim_stop_stuck_tile(block);
}

void sim_free_slots(struct sim_block *slots, unsigned count)
{
    for (unsigned slot = 0; slot < count; slot++) {
        for (struct sim_region *region = slots[slot].shared, *next; region; region = next) {
            next = region->next;
            sim_forget_region(region);
        }
        free(slots[slot].threads);
    }
    free(slots);
}
