#include "core/threads/warp_operations.h"
#include "core/faults.h"
#include "core/threads/switching.h"
#include "core/threads/warp_results.h"

typedef unsigned long long bits;

/** The lane that a shuffle reads. Only the low five bits of @p argument count. */
static int source_lane(enum simcc_warp_operation operation, int lane, int argument, int width)
{
    const int segment_bits = (SIM_WARP_SIZE - width) & 31;
    const int first = lane & segment_bits, last = first | (31 & ~segment_bits);
    argument &= 31;
    switch (operation) {
    case SIMCC_SHUFFLE:
        return first | (argument & ~segment_bits);
    case SIMCC_SHUFFLE_UP:
        return lane - argument >= first ? lane - argument : lane;
    case SIMCC_SHUFFLE_DOWN:
        return lane + argument <= last ? lane + argument : lane;
    case SIMCC_SHUFFLE_XOR: // It may read an earlier segment, but not a later one.
        return (lane ^ argument) <= last ? lane ^ argument : lane;
    default:
        return lane;
    }
}

/** What a lane would get if all the others brought the same value. */
static bits result_among_equals(enum simcc_warp_operation operation, unsigned mask, bits value)
{
    switch (operation) {
    case SIMCC_BALLOT:
        return value ? mask : 0;
    case SIMCC_UNIFORM:
        return true;
    case SIMCC_MATCH_ANY:
    case SIMCC_MATCH_ALL:
        return mask;
    case SIMCC_REDUCE_ADD:
        return (uint32_t)(value * (unsigned)__builtin_popcount(mask));
    default:
        return value;
    }
}

static inline void wait_for_lanes(struct sim_thread *self, unsigned mask)
{
    struct sim_warp *warp = sim_warp_of(self);
    warp->waiting |= 1U << sim_lane(self);
    if (!(mask & warp->live & ~warp->waiting))
        sim_try_warp(self);
    sim_wait(SIM_AT_WARP_OPERATION, self->call);
}

bits simcc_warp(enum simcc_warp_operation operation, unsigned mask, bits value,
                enum simcc_type type, unsigned bytes, int lane, int width)
{
    struct sim_thread *self = sim_calling_thread();
    if (sim_rehearses_meeting())
        return result_among_equals(operation, mask, value);
    const int own_lane = (int)sim_lane(self);
    struct sim_warp_request request = {{value},
                                       value,
                                       operation,
                                       type,
                                       mask,
                                       bytes,
                                       .source = source_lane(operation, own_lane, lane, width)};
    self->request.warp = &request;
    self->call = SIM_CALLER();
    if (operation >= SIMCC_SHUFFLE && operation <= SIMCC_SHUFFLE_XOR &&
        (width < 1 || width > SIM_WARP_SIZE || (width & (width - 1))))
        sim_announce_fault((struct sim_fault){SIM_BAD_WIDTH, self, .amount = width});
    if (mask >> own_lane & 1) {
        wait_for_lanes(self, mask);
        if (request.lacks_source)
            sim_announce_fault((struct sim_fault){SIM_ABSENT_SOURCE, .thread = self});
    } else {
        sim_announce_fault((struct sim_fault){SIM_CALLER_NOT_IN_MASK, .thread = self});
    }
    self->request.warp = NULL;
    return request.result;
}

static void meet(struct sim_collective *collective, struct sim_call call, bool needs_all)
{
    struct sim_thread *self = sim_calling_thread();
    sim_end_any_rehearsal();
    struct sim_warp_request request = {
        .collective = collective, .operation = SIMCC_COLLECTIVE, .mask = ~0U};
    self->request.warp = &request;
    self->call = call;
    wait_for_lanes(self, ~0U);
    if (needs_all && request.result)
        sim_announce_fault(
            (struct sim_fault){SIM_PART_OF_WARP, self, .amount = (long long)request.result});
    self->request.warp = NULL;
}

void sim_meet_warp(struct sim_collective *collective, struct sim_call call)
{
    meet(collective, call, false);
}

void sim_meet_whole_warp(struct sim_collective *collective, struct sim_call call)
{
    if (!sim_is_unchecked()) // An optimiser may make several calls of one.
        collective->key ^= sim_call_path(sim_calling_thread(), call);
    meet(collective, call, true);
}
