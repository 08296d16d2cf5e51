#include "analysis/unfenced.h"

void sim_track_announcements(const struct sim_access *access)
{
    struct sim_block_order *order = &sim_current->block->order;
    struct sim_announcements *state = &order->announcements;
    const void *address = access->region->start + access->offset;
    const bool atomic = sim_is_atomic(access->kind);
    state->has_stored |= access->kind == SIM_VOLATILE_WRITE;
    if (atomic || access->kind == SIM_VOLATILE_READ) {
        state->has_read_flag = true;
        struct sim_view *heard = sim_view_table_get(&sim_unfenced_flags, address);
        if (heard) {
            sim_view_assign(&state->heard, heard);
            state->heard_on = address;
        }
    }
    if (atomic && !state->has_made_atomic && state->has_stored &&
        !sim_has_fenced(sim_current, SIMCC_DEVICE_SCOPE))
        sim_order_add_block(sim_view_table_at(&sim_unfenced_flags, address), sim_current->block);
    state->has_made_atomic |= atomic;
}

bool sim_was_announced_unfenced(uint32_t epoch, const void *address)
{
    const struct sim_announcements *state = &sim_current->block->order.announcements;
    return address != state->heard_on && sim_order_holds(state->heard, epoch, 0);
}
