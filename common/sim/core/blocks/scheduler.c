#include "core/blocks/scheduler.h"
#include "core/blocks/sampling.h"
#include "core/events.h"
#include "core/memory/sites.h"
#include "core/threads/barrier_release.h"
#include "core/threads/block.h"
#include "core/threads/stacks.h"
#include "core/threads/start_order.h"
#include "core/threads/taking_turns.h"
#include "core/unchecked/workers.h"

/* A turn is long enough for a typical block to finish in, which keeps its stacks in the cache. */
enum { TURN_STEPS = 1 << 16 };
/* Sampled blocks that give way this often with no advance are waiting for blocks after them. */
enum { WAITING_TIMES = 1 << 15 };

static void begin_block(struct sim_block *block)
{
    sim_prepare_block(block, sim_block_to_start(sim_grid.started++));
    SIM_ANNOUNCE(begin_block, (block));
}

/** Of the first @p open slots, the one with the least work that can run or begin a block. @p lead
 *  is how far behind it is. */
static struct sim_block *next_slot(unsigned open, uint64_t end, uint64_t *lead)
{
    const bool blocks_wait = sim_grid.started < end;
    struct sim_block *least = NULL;
    uint64_t second = UINT64_MAX / 2;
    for (struct sim_block *slot = sim_grid.slots; slot < sim_grid.slots + open; slot++) {
        if (slot->live ? !slot->ready.head : !blocks_wait)
            continue;
        if (!least || slot->work < least->work) {
            second = least ? least->work : second;
            least = slot;
        } else if (slot->work < second) {
            second = slot->work;
        }
    }
    *lead = least ? second - least->work : 0;
    return least;
}

/** Returns the thread that ran last. */
static const struct sim_thread *run_turn(struct sim_block *block, uint64_t lead)
{
    // Turns grow while nothing advances, so that a long computation finishes in some thread.
    const uint64_t start = sim_steps();
    const uint64_t steps = TURN_STEPS + sim_random_below(TURN_STEPS) + sim_stalled_steps() / 8;
    const uint64_t pace = lead + SIM_PACE_STEPS / 4 + sim_random_below(SIM_PACE_STEPS);
    const struct sim_thread *last = sim_run_turn(block, steps, pace);
    block->work += sim_steps() - start;
    return last;
}

/** Whether the blocks that have started seem unable to finish by themselves. */
static bool needs_later_blocks(void)
{
    if (sim_core.advanced)
        sim_core.times_given_way = 0;
    return sim_core.times_given_way > WAITING_TIMES ||
           sim_stalled_steps() > sim_settings.step_limit / 2;
}

/** Runs the blocks from sim_grid.started up to @p end, and any later ones that they wait for. */
static void run_checked(uint64_t end)
{
    unsigned open = sim_grid.first_slots;
    for (unsigned slot = 0; sim_schedule_is_shuffled() && slot < open && sim_grid.started < end;
         slot++) {
        begin_block(&sim_grid.slots[slot]); // So that the first to start is not always ahead.
        sim_grid.slots[slot].work = sim_random_below(SIM_PACE_STEPS);
    }
    uint64_t lead;
    for (struct sim_block *block; !sim_grid.stopped && (block = next_slot(open, end, &lead));) {
        if (!block->live)
            begin_block(block);
        const struct sim_thread *last = run_turn(block, lead);
        if (!block->live)
            SIM_ANNOUNCE(end_block, (block));
        sim_free_if_stuck(block);
        const bool holds_back =
            sim_grid.started == end ? end < sim_grid.blocks : open < sim_grid.slot_count;
        if (holds_back && needs_later_blocks()) {
            end += sim_grid.started == end;
            open = sim_grid.slot_count;
            sim_core.times_given_way = 0;
        }
        if (!sim_grid.stopped)
            SIM_ANNOUNCE(end_turn, (last));
    }
    if (!sim_grid.stopped && sim_grid.at_grid_barrier)
        sim_stop_at_grid_barrier();
}

static void run_blocks(void)
{
    while (!sim_grid.stopped && sim_grid.started < sim_grid.blocks) {
        const struct sim_range checked = sim_next_checked(sim_grid.started);
        if (checked.first == sim_grid.started)
            run_checked(checked.end);
        else
            sim_run_unchecked(checked.first);
    }
}

static void make_slots(void)
{
    sim_grid.slots = ww_new(sim_grid.slot_count, sizeof *sim_grid.slots);
    for (unsigned slot = 0; slot < sim_grid.slot_count; slot++)
        sim_grid.slots[slot].slot = slot;
}

/** Ends the blocks that a fault has left unfinished. */
static void abandon_blocks(void)
{
    for (struct sim_block *block = sim_grid.slots; block < sim_grid.slots + sim_grid.slot_count;
         block++) {
        if (!block->live)
            continue;
        SIM_ANNOUNCE(end_block, (block));
        for (unsigned rank = 0; rank < sim_grid.threads; rank++)
            if (block->threads[rank].stack)
                sim_return_stack(block->threads[rank].stack);
    }
}

void sim_run_grid(void)
{
    gridDim = sim_grid.launch->grid;
    blockDim = sim_grid.launch->block;
    make_slots();
    sim_note_advance();
    sim_announce_launch();
    sim_begin_sampling();
    sim_grid.starts_in_order |=
        sim_next_checked(0).first > 0 || sim_next_checked(0).end < sim_grid.blocks;
    sim_begin_schedule();
    run_blocks();
    abandon_blocks();
    sim_announce_end_of_launch();
    sim_end_sampling();
    sim_forget_site_regions();
    sim_dismiss_workers();
    sim_free_slots(sim_grid.slots, sim_grid.slot_count);
}
