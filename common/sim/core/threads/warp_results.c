#include "core/threads/warp_results.h"
#include "core/faults.h"
#include "core/memory/regions.h"

typedef unsigned long long bits;

static void shuffle(const struct sim_thread *lanes, unsigned present)
{
    SIM_EACH_LANE (lane, present) {
        struct sim_warp_request *request = lanes[lane].request.warp;
        if (present >> request->source & 1) {
            request->result = lanes[request->source].request.warp->value;
            continue;
        }
        request->result = 0x0101010101010101ULL * SIM_POISON >> (64 - 8 * request->bytes);
        request->lacks_source =
            !((request->mask & sim_warp_of(lanes)->live) >> request->source & 1);
    }
}

/** Those of the @p present lanes that have brought this @p value. */
static unsigned lanes_holding(const struct sim_thread *lanes, unsigned present, bits value)
{
    unsigned same = 0;
    SIM_EACH_LANE (lane, present)
        same |= (unsigned)(lanes[lane].request.warp->value == value) << lane;
    return same;
}

static uint32_t reduce(const struct sim_warp_request *how, uint32_t a, uint32_t b)
{
    const bool less = how->type == SIMCC_SIGNED ? (int32_t)a < (int32_t)b : a < b;
    switch (how->operation) {
    case SIMCC_REDUCE_ADD:
        return a + b;
    case SIMCC_REDUCE_MIN:
        return less ? a : b;
    case SIMCC_REDUCE_MAX:
        return less ? b : a;
    case SIMCC_REDUCE_AND:
        return a & b;
    case SIMCC_REDUCE_OR:
        return a | b;
    default:
        return a ^ b;
    }
}

/** The result of a vote or a reduction, which is the same in every lane. */
static bits common_result(const struct sim_thread *lanes, unsigned present,
                          const struct sim_warp_request *first)
{
    const unsigned ballot = present & ~lanes_holding(lanes, present, 0);
    switch (first->operation) {
    case SIMCC_BALLOT:
        return ballot;
    case SIMCC_ALL:
        return ballot == present;
    case SIMCC_ANY:
        return ballot != 0;
    case SIMCC_UNIFORM:
        return ballot == present || ballot == 0;
    case SIMCC_MATCH_ALL:
        return lanes_holding(lanes, present, first->value) == present ? present : 0;
    default: {
        uint32_t total = (uint32_t)first->value;
        SIM_EACH_LANE (lane, present & (present - 1))
            total = reduce(first, total, (uint32_t)lanes[lane].request.warp->value);
        return total;
    }
    }
}

static void carry_out(struct sim_thread *lanes, unsigned present)
{
    const struct sim_warp_request *first = lanes[__builtin_ctz(present)].request.warp;
    if (first->operation == SIMCC_SYNCWARP)
        return;
    if (first->operation <= SIMCC_SHUFFLE_XOR) {
        shuffle(lanes, present);
    } else if (first->operation == SIMCC_MATCH_ANY) {
        SIM_EACH_LANE (lane, present) {
            struct sim_warp_request *request = lanes[lane].request.warp;
            request->result = lanes_holding(lanes, present, request->value);
        }
    } else {
        const bits result = common_result(lanes, present, first);
        SIM_EACH_LANE (lane, present)
            lanes[lane].request.warp->result = result;
    }
}

/** Carries the operation out for the @p present lanes, and wakes them. */
static void complete(struct sim_thread *lanes, unsigned present)
{
    const struct sim_warp_request *first = lanes[__builtin_ctz(present)].request.warp;
    if (first->operation == SIMCC_COLLECTIVE) {
        SIM_EACH_LANE (lane, ~sim_warp_of(lanes)->live ? present : 0)
            lanes[lane].request.warp->result = ~sim_warp_of(lanes)->live;
        first->collective->carry_out(lanes, present);
    } else {
        carry_out(lanes, present);
        SIM_ANNOUNCE(warp_operation, (lanes, present));
    }
    sim_warp_of(lanes)->waiting &= ~present;
    // They run next, while their stacks are still in the cache.
    struct sim_queue woken = {0};
    SIM_EACH_LANE (lane, present)
        sim_push_back(&woken, &lanes[lane]);
    sim_prepend(&lanes->block->ready, &woken);
}

static bool is_same(const struct sim_collective *one, const struct sim_collective *other)
{
    return one->carry_out == other->carry_out && one->key == other->key;
}

/** The lanes that wait at the same operation as @p waiter, with the same mask. */
static unsigned lanes_with(const struct sim_thread *waiter)
{
    const struct sim_warp_request *mine = waiter->request.warp;
    const struct sim_thread *lanes = sim_lanes_of(waiter);
    unsigned present = 0;
    SIM_EACH_LANE (lane, mine->mask & sim_warp_of(waiter)->waiting) {
        const struct sim_warp_request *theirs = lanes[lane].request.warp;
        if (theirs->mask == mine->mask && theirs->operation == mine->operation &&
            (mine->operation != SIMCC_COLLECTIVE || is_same(mine->collective, theirs->collective)))
            present |= 1U << lane;
    }
    return present;
}

void sim_try_warp(const struct sim_thread *waiter)
{
    const struct sim_warp *warp = sim_warp_of(waiter);
    const unsigned needed = waiter->request.warp->mask & warp->live;
    if ((warp->waiting & needed) == needed && lanes_with(waiter) == needed)
        complete(sim_lanes_of(waiter), needed);
}

void sim_retry_warp(const struct sim_thread *thread)
{
    const struct sim_warp *warp = sim_warp_of(thread);
    SIM_EACH_LANE (lane, warp->waiting)
        if (warp->waiting >> lane & 1)
            sim_try_warp(&sim_lanes_of(thread)[lane]);
}

bool sim_free_stuck_warp(struct sim_block *block)
{
    for (unsigned rank = 0; rank < sim_grid.threads; rank++) {
        const struct sim_thread *waiter = &block->threads[rank];
        if (waiter->wait != SIM_AT_WARP_OPERATION)
            continue;
        struct sim_thread *lanes = sim_lanes_of(waiter);
        const unsigned present = lanes_with(waiter);
        const unsigned missing = waiter->request.warp->mask & sim_warp_of(waiter)->live & ~present;
        SIM_EACH_LANE (lane, present)
            sim_announce_fault((struct sim_fault){SIM_MISSING_LANE, &lanes[lane],
                                                  .other = &lanes[__builtin_ctz(missing)]});
        complete(lanes, present);
        return true;
    }
    return false;
}
