#include "core/threads/convergence.h"
#include "core/threads/switching.h"
#include "core/threads/taking_turns.h"
#include "core/threads/trails.h"

/* Of the lanes that wait, one is the usher. It alone stays in the block's queue, and in each of its
 * rounds it either lets a group go or lets the other lanes run.
 *
 * A lane that polls may be waiting for one that is held here, as when they share a lock. A GPU then
 * lets the warp stay apart, and so does an usher after so many rounds of polling. */
enum { MASK_PATIENCE = 2048, PRINT_PATIENCE = 4, QUIET_ROUNDS_PER_POLL = 1024 };

/** Those of the lanes in @p among that are furthest back, or with @p direction -1 furthest on. */
static unsigned outermost_group(const struct sim_thread *lanes, unsigned among, int direction)
{
    unsigned group = among & -among;
    SIM_EACH_LANE (lane, among & ~group) {
        const int order =
            direction * sim_compare_trails(lanes[lane].trail, lanes[__builtin_ctz(group)].trail);
        if (order <= 0)
            group = (order < 0 ? 0 : group) | 1U << lane;
    }
    return group;
}

static unsigned group_of(const struct sim_thread *asker)
{
    unsigned group = 0;
    SIM_EACH_LANE (lane, sim_warp_of(asker)->asking)
        group |= (unsigned)!sim_compare_trails(sim_lanes_of(asker)[lane].trail, asker->trail)
                 << lane;
    return group;
}

static void let_go(struct sim_thread *lanes, unsigned group, struct sim_queue *woken)
{
    SIM_EACH_LANE (lane, group) {
        lanes[lane].request.together = group;
        sim_push_back(woken, &lanes[lane]);
    }
    sim_warp_of(lanes)->asking &= ~group;
}

/** Moves the lanes of the usher's warp that can run to @p runners, and returns them. */
static unsigned take_runners(const struct sim_thread *usher, struct sim_queue *runners)
{
    const struct sim_warp *warp = sim_warp_of(usher);
    const unsigned possible = warp->live & ~warp->asking & ~warp->waiting;
    struct sim_queue *ready = &usher->block->ready, others = {0};
    unsigned found = 0;
    while (ready->head && found != possible) {
        struct sim_thread *thread = ready->head;
        const bool is_lane = sim_warp_of(thread) == warp;
        ready->head = thread->next;
        sim_push_back(is_lane ? runners : &others, thread);
        found |= (unsigned)is_lane << sim_lane(thread);
    }
    sim_prepend(ready, &others);
    return found;
}

static void run_next(struct sim_queue *threads, struct sim_call call)
{
    sim_prepend(&sim_current->block->ready, threads);
    sim_wait(SIM_AT_ACTIVE_MASK, call);
}

/** Returns once the usher's own group has been let go. */
static void usher(unsigned patience, struct sim_call call)
{
    struct sim_thread *self = sim_current, *lanes = sim_lanes_of(self);
    struct sim_warp *warp = sim_warp_of(self);
    const unsigned own = 1U << sim_lane(self);
    for (unsigned polls = 0, rounds = 0; warp->asking & own; rounds++) {
        struct sim_queue next = {0};
        const unsigned runners = take_runners(self, &next);
        if (polls + rounds / QUIET_ROUNDS_PER_POLL >= patience ||
            (polls && runners && !(runners & ~warp->spinning))) {
            warp->spinning |= polls >= MASK_PATIENCE ? runners : 0;
            let_go(lanes, group_of(self), &next);
        } else if (!runners) {
            let_go(lanes, outermost_group(lanes, warp->asking, 1), &next);
        }
        // The lane that is furthest on takes over. It will wait longest, and so must keep count.
        const unsigned heirs = warp->asking & own ? own : outermost_group(lanes, warp->asking, -1);
        if (heirs)
            sim_push_back(&next, &lanes[__builtin_ctz(heirs)]);
        const uint64_t given_way = sim_core.times_given_way;
        run_next(&next, call);
        if (given_way == sim_core.times_given_way || !(warp->asking & own))
            continue;
        polls++;
        if (!(polls & (polls - 1))) // Now and then the other warps run: the wait may be for them.
            sim_give_way(call);
    }
}

static unsigned line_up(unsigned patience, struct sim_call call)
{
    struct sim_thread *self = sim_calling_thread();
    struct sim_warp *warp = sim_warp_of(self);
    const unsigned own = 1U << sim_lane(self);
    if (sim_rehearses_meeting())
        return warp->live;
    if (!self->trail) // CUDA allows a lane to be alone anywhere.
        return own;
    const bool has_usher = warp->asking;
    warp->asking |= own;
    warp->spinning &= ~own;
    if (has_usher)
        sim_wait(SIM_AT_ACTIVE_MASK, call);
    usher(patience, call);
    self->trail->calls++;
    return self->request.together;
}

unsigned simcc_active_mask(void)
{
    return line_up(MASK_PATIENCE, SIM_CALLER());
}

void sim_line_up_to_print(struct sim_call call)
{
    line_up(PRINT_PATIENCE, call);
}
