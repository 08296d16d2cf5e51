/** @file
 *  Waiting at the barriers of a block, of some of its warps, and of the grid. */
#include "core/faults.h"
#include "core/threads/barrier_release.h"
#include "core/threads/named_barriers.h"
#include "core/threads/switching.h"
#include "core/threads/taking_turns.h"
#include "core/threads/warp_operations.h"

static inline void join_barrier(struct sim_thread *self, enum sim_wait reason, int predicate,
                                struct sim_call call)
{
    struct sim_barrier *barrier = &self->block->barrier;
    self->wait = reason;
    self->call = call;
    sim_push_back(&barrier->waiting, self);
    barrier->votes += predicate != 0;
    barrier->arrived++;
}

__attribute__((noinline)) static int wait_for_block(enum sim_wait reason, int predicate,
                                                    struct sim_call call)
{
    struct sim_thread *self = sim_calling_thread();
    if (sim_rehearses_meeting())
        return predicate ? (int)self->block->live : 0;
    struct sim_barrier *barrier = &self->block->barrier;
    // An optimiser may make several calls of one barrier.
    const uintptr_t path = sim_is_unchecked() ? 0 : sim_call_path(self, call);
    join_barrier(self, reason, predicate, call);
    if (barrier->arrived == 1)
        barrier->path = path;
    else if (path != barrier->path)
        sim_announce_fault(
            (struct sim_fault){SIM_DIFFERENT_BARRIERS, barrier->waiting.head, .other = self});
    const bool is_last = barrier->arrived == self->block->live;
    if (is_last)
        sim_complete_barrier(self->block);
    sim_wait(reason, call);
    if (is_last && sim_is_unchecked())
        sim_end_long_turn(call);
    return barrier->result;
}

/** For when another thread is ready, so that this is not the last to come. Many kernels spend more
 *  time here than anywhere else in the simulator, so it leaves no frame on the thread's stack. */
static inline int join_and_leave(struct sim_thread *self, enum sim_wait reason, int predicate,
                                 struct sim_call call)
{
    struct sim_block *block = self->block;
    join_barrier(self, reason, predicate, call);
    return sim_switch_away(&self->context, sim_take_ready(block)->context, block->barrier.result);
}

__attribute__((noinline)) static int start_next(struct sim_thread *self, enum sim_wait reason,
                                                int predicate, struct sim_call call)
{
    sim_give_stack(self->block->ready.head);
    return join_and_leave(self, reason, predicate, call);
}

/** Whether a checked thread has nothing to do at this barrier but wait for those after it. */
static inline bool is_routine(const struct sim_thread *self)
{
    return !(sim_grid.detours & (SIM_REHEARSING | SIM_CALL_IS_DUE)) && self->block->ready.head &&
           self->block->barrier.arrived;
}

static inline int hand_over(struct sim_thread *self, enum sim_wait reason, int predicate,
                            struct sim_call call)
{
    if (!self->block->ready.head->stack)
        return start_next(self, reason, predicate, call);
    return join_and_leave(self, reason, predicate, call);
}

__attribute__((noinline)) static int wait_in_a_call(enum sim_wait reason, int predicate,
                                                    struct sim_call call)
{
    if (sim_call_path(sim_current, call) != sim_current->block->barrier.path)
        return wait_for_block(reason, predicate, call);
    return hand_over(sim_current, reason, predicate, call);
}

int simcc_block_barrier(int predicate, int group)
{
    const enum sim_wait reason = group ? SIM_AT_GROUP_SYNC : SIM_AT_SYNCTHREADS;
    const struct sim_call call = SIM_CALLER();
    struct sim_thread *self = sim_current;
    if (!self || (sim_is_unchecked() ? !self->block->ready.head : !is_routine(self)))
        return wait_for_block(reason, predicate, call);
    // A barrier in the kernel itself has a path of one call, which needs no walk.
    if (!sim_is_unchecked() &&
        (self->block->barrier.path != (uintptr_t)call.pc ||
         ((const struct sim_frame *)call.frame)->return_address != sim_grid.kernel_return))
        return wait_in_a_call(reason, predicate, call);
    return hand_over(self, reason, predicate, call);
}

void simcc_grid_barrier(void)
{
    const struct sim_call call = SIM_CALLER();
    if (!simcc_is_cooperative()) {
        sim_stop_at_fault(cudaErrorLaunchFailure,
                          (struct sim_fault){SIM_UNCOOPERATIVE_GRID, sim_current, .call = call});
    }
    wait_for_block(SIM_AT_GRID_SYNC, 0, call);
}

/* ---- Tiles wider than a warp ---- */

static void wait_for_tile(struct sim_tile_request request, struct sim_call call)
{
    struct sim_thread *self = sim_calling_thread();
    if (sim_rehearses_meeting()) {
        if (request.mine)
            memmove(request.result, request.mine, request.bytes);
        return;
    }
    self->wait = SIM_AT_WIDE_TILE;
    self->call = call;
    self->request.tile = &request;
    self->block->partial_waiters++;
    sim_try_tile(self);
    sim_wait(self->wait, call);
    self->request.tile = NULL;
}

void simcc_tile_barrier(unsigned first, unsigned count)
{
    wait_for_tile((struct sim_tile_request){.first = first, .count = count}, SIM_CALLER());
}

void simcc_tile_shuffle(unsigned first, unsigned count, const void *mine, void *result,
                        size_t bytes, unsigned source)
{
    wait_for_tile((struct sim_tile_request){first, count, source, mine, result, bytes},
                  SIM_CALLER());
}

/* ---- Named barriers. A warp's lanes first meet, since it arrives as one. ---- */

struct arrival {
    struct sim_collective collective;
    unsigned name, threads;
    bool predicate, waits;
};

static void arrive(struct sim_thread *lanes, unsigned present)
{
    const struct arrival *arrival = NULL;
    unsigned votes = 0;
    SIM_EACH_LANE (lane, present) {
        arrival = sim_collective_of(&lanes[lane]);
        votes += arrival->predicate;
    }
    if (present != sim_warp_of(lanes)->live) // That has been reported, and a GPU would hang.
        sim_stop_grid(cudaErrorLaunchTimeout);
    else if (arrival)
        sim_reach_named_barrier(lanes, arrival->name, arrival->threads, votes, arrival->waits);
}

int simcc_named_barrier(int predicate, unsigned name, unsigned threads, enum simcc_barrier_use use)
{
    const struct sim_call call = SIM_CALLER();
    struct sim_thread *self = sim_calling_thread();
    if (name >= SIM_NAMED_BARRIERS || threads % SIM_WARP_SIZE || (!threads && use == SIMCC_ARRIVES))
        sim_stop_at_fault(cudaErrorIllegalInstruction,
                          (struct sim_fault){SIM_BAD_BARRIER, self, .call = call,
                                             .amount = (long long)name << 32 | threads});
    struct arrival arrival = {
        {"a named barrier", arrive, 2 * name + !use}, name, threads, predicate, use};
    sim_meet_warp(&arrival.collective, call);
    if (self->block->named[name].waiting >> self->rank / SIM_WARP_SIZE & 1)
        sim_wait(SIM_AT_NAMED_BARRIER, call);
    const struct sim_warp *warp = sim_warp_of(self);
    return use == SIMCC_WAITS_FOR_ALL ? warp->votes == warp->voters : warp->votes;
}
