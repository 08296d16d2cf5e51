/** @file
 *  Races within a launch: two accesses to one byte, one of them a write, with nothing to order
 *  them. docs/pages/memory_model.md states the model, and model.c is its code. */
#include "checks/race/copies.h"
#include "checks/race/footprints.h"
#include "checks/race/handover.h"
#include "checks/race/harmless.h"
#include "checks/race/model.h"
#include "checks/race/observed.h"
#include "checks/race/parents.h"
#include "checks/race/windows.h"
#include "core/events.h"
#include "core/threads/taking_turns.h"

/** One device has nothing between its own scope and the system's. */
static enum simcc_scope reach_of(enum simcc_scope scope)
{
    return scope == SIMCC_BLOCK_SCOPE ? scope : SIMCC_DEVICE_SCOPE;
}

static void pass_order_through_flag(const struct sim_access *access)
{
    const bool atomic = sim_is_atomic(access->kind);
    if (atomic && access->scope == SIMCC_THREAD_SCOPE)
        return;
    const enum simcc_scope scope = access->region->space == SIMCC_SHARED ? SIMCC_BLOCK_SCOPE
                                   : atomic                              ? reach_of(access->scope)
                                                                         : SIMCC_DEVICE_SCOPE;
    const void *address = sim_identity_of(access);
    if (sim_only_stores(access))
        sim_order_clear_flag(address);
    else
        sim_order_read_flag(address, scope, access->order & SIMCC_ACQUIRE);
    if (sim_writes(access->kind) && !access->fails)
        sim_order_write_flag(address, scope, access->order & SIMCC_RELEASE);
}

static void meet_flags_writer(const struct sim_meeting *meeting, void *acquires)
{
    const struct sim_use *use = meeting->use;
    if (sim_writes(use->kind) && !sim_is_plain(use->kind) && !sim_is_before_current_work(use->work))
        sim_hand_over_from(use->work, *(const bool *)acquires);
}

static void look_for_other_kernels(const struct sim_access *access)
{
    bool acquires = access->order & SIMCC_ACQUIRE;
    if (sim_has_made_streams())
        sim_meet_uses(access->region, access->offset, access->bytes, SIM_ATOMIC_READ,
                      meet_flags_writer, &acquires);
}

static void settle_reads(const struct sim_access *access)
{
    const struct sim_shadow *shadow = sim_shadow_of(access->region);
    if (shadow && shadow->log.room && (access->kind != SIM_READ || access->in_flight))
        sim_settle_reads(access->region);
}

static void check_access(const struct sim_access *access)
{
    settle_reads(access);
    // The new value of a racing `+=` is in a register by now. Others get to read the old one, as
    // they would on a GPU, and so counts are lost here too.
    if (sim_is_racing_update(access)) {
        sim_step_aside(access->call);
        settle_reads(access);
    }
    if (access->waits || sim_may_take_lock(access)) {
        look_for_other_kernels(access);
        sim_order_of(sim_current->block)->last_flag_wait =
            sim_make_record(sim_current, access->site, access->kind);
    }
    sim_check_and_record(access);
    if (access->in_flight)
        sim_start_copy(access);
    else if (!sim_is_plain(access->kind))
        pass_order_through_flag(access);
}

static void fence(enum simcc_scope scope, enum simcc_order order)
{
    if (scope != SIMCC_THREAD_SCOPE)
        sim_order_fence(reach_of(scope), order);
    if (scope != SIMCC_THREAD_SCOPE && scope != SIMCC_BLOCK_SCOPE && (order & SIMCC_ACQUIRE))
        sim_handover_fence();
}

static void warp_operation(const struct sim_thread *lanes, unsigned present)
{
    const struct sim_thread *first = &lanes[__builtin_ctz(present)];
    if (first->request.warp->operation != SIMCC_SYNCWARP)
        return;
    // Named lanes that have exited count as having arrived, so their writes are ordered too.
    const unsigned exited = first->request.warp->mask & ~sim_warp_of(lanes)->live;
    sim_order_warp_barrier(lanes, 1, present | exited, first->call.pc);
}

static void meeting(const struct sim_block *block, unsigned first, unsigned count, bool shuffle)
{
    if (shuffle)
        return;
    const struct sim_thread *waiter = block->threads + first;
    while (waiter->wait == SIM_EXITED)
        waiter++;
    if (count == sim_grid.threads) {
        sim_order_block_barrier(block, waiter->call.pc);
        sim_handover_barrier(block);
    } else {
        sim_order_warp_barrier(block->threads + first, (count + SIM_WARP_SIZE - 1) / SIM_WARP_SIZE,
                               ~0U, waiter->call.pc);
    }
}

/** What follows is ordered after all of this, unless it is in another stream or on the host. */
static void forget_accesses(void)
{
    sim_note_kernel_footprint();
    sim_compare_with_parents();
    sim_close_windows();
    sim_forget_accesses();
}

static bool begin_launch(void)
{
    sim_order_begin_launch();
    sim_model_begin_launch();
    return true;
}

static void end_block(struct sim_block *block)
{
    sim_abandon_copies(block);
    sim_forget_observations(block);
    sim_order_end_block(block);
}

static void end_launch(void)
{
    forget_accesses();
    sim_forget_handovers();
    sim_forget_harmless_races();
    sim_order_end_launch();
}

static void lost_region(struct sim_region *region)
{
    sim_close_windows();
    sim_drop_shadow(region);
    sim_drop_footprints(region);
}

const struct sim_listener sim_race_listener = {
    .begin_launch = begin_launch,
    .end_launch = end_launch,
    .begin_block = sim_order_begin_block,
    .end_block = end_block,
    .access = check_access,
    .fence = fence,
    .commit_copies = sim_commit_copies,
    .await_copies = sim_await_copies,
    .warp_operation = warp_operation,
    .meeting = meeting,
    .named_arrival = sim_order_named_arrival,
    .named_opening = sim_order_named_opening,
    .grid_meeting = forget_accesses,
    .lost_region = lost_region,
    .has_shortcut = true,
};
