#include "core/threads/switching.h"
#include "core/events.h"
#include "core/stopping.h"
#include "core/threads/barrier_release.h"
#include "core/threads/warp_results.h"

static inline void exit_thread(struct sim_thread *thread)
{
    if (sim_grid.detours & (SIM_REHEARSING | SIM_CALL_IS_DUE)) {
        sim_end_rehearsal(SIM_FINISHED);
        sim_settle_write();
    }
    sim_note_advance();
    thread->wait = SIM_EXITED;
    // An exited thread holds up no mask and no barrier.
    struct sim_warp *warp = sim_warp_of(thread);
    warp->live &= ~(1U << sim_lane(thread));
    if (warp->waiting)
        sim_retry_warp(thread);
    struct sim_block *block = thread->block;
    if (--block->live == block->barrier.arrived || block->partial_waiters)
        sim_open_barriers(thread);
}

/** A stack whose thread has exited. It is in run_threads, and runs the next that it gets. */
struct idle_stack {
    char *stack;
    void *context;
    struct idle_stack *next;
};

SIM_PER_CORE struct idle_stack *sim_idle_stacks;

static void run_threads(void)
{
    struct idle_stack idle = {.stack = sim_current->stack};
    for (;;) {
        sim_grid.launch->run(sim_grid.launch->arguments);
        struct sim_thread *thread = sim_current;
        struct sim_block *block = thread->block;
        exit_thread(thread);
        thread->stack = NULL;
        const struct sim_thread *next = block->ready.head;
        if (next && !next->stack) { // It has not started, so it can take this stack over.
            sim_make_current(block)->stack = idle.stack;
            continue;
        }
        idle.next = sim_idle_stacks;
        sim_idle_stacks = &idle;
        sim_switch_away(&idle.context, next ? sim_take_ready(block)->context : block->host_context,
                        block->barrier.result);
    }
}

void sim_give_stack(struct sim_thread *thread)
{
    const struct idle_stack *idle = sim_idle_stacks;
    if (idle) {
        sim_idle_stacks = idle->next;
        thread->stack = idle->stack;
        thread->context = idle->context;
    } else {
        thread->stack = sim_take_stack();
        thread->context = sim_new_context(sim_top_of(thread->stack), run_threads);
    }
}

void sim_forget_stacks(void)
{
    sim_idle_stacks = NULL;
}

void sim_wait_slowly(enum sim_wait reason, struct sim_call call)
{
    struct sim_thread *self = sim_current;
    sim_settle_write();
    self->wait = reason;
    self->call = call;
    if (!self->block->ready.head)
        sim_leave_block();
    else if (sim_take_ready(self->block) != self)
        sim_resume(&self->context, sim_current);
}

void simcc_exit_thread(void)
{
    struct sim_thread *self = sim_calling_thread();
    exit_thread(self);
    self->trail = NULL;
    // Its stack is still in use, so only the scheduler can start the next thread.
    if (!sim_is_on_trial())
        sim_return_stack(self->stack);
    self->stack = NULL;
    sim_leave_block();
    abort();
}
