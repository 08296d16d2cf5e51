/** @file
 *  Starts a block's threads, and hands over from each one that has to wait directly to the next. */
#pragma once
#include "core/grid.h"
#include "core/steps.h"
#include "core/threads/stacks.h"

/** Makes the first ready thread of @p block the current one. */
static inline struct sim_thread *sim_make_current(struct sim_block *block)
{
    enum { SWITCH_STEPS = 4 };
    struct sim_thread *thread = block->ready.head;
    block->ready.head = thread->next;
    thread->wait = SIM_RUNNABLE;
    sim_current = thread;
    threadIdx = thread->index;
    sim_charge(SWITCH_STEPS);
    return thread;
}

/** The same, where the threads have stacks of their own. */
static inline struct sim_thread *sim_take_ready(struct sim_block *block)
{
    const struct sim_thread *next = block->ready.head->next;
    if (next) { // Its turn is next, and it has left the cache.
        __builtin_prefetch(next->next);
        for (uintptr_t line = 0; line < 3; line++)
            __builtin_prefetch((void *)((uintptr_t)next->context + 64 * line));
    }
    return sim_make_current(block);
}

/** The stacks of threads that have exited. */
extern SIM_PER_CORE struct idle_stack *sim_idle_stacks;

/** Makes a thread that has not started ready to be switched to. */
void sim_give_stack(struct sim_thread *thread);
/** For a core that was interrupted, perhaps while it handed a stack on. */
void sim_forget_stacks(void);
void sim_wait_slowly(enum sim_wait reason, struct sim_call call);

static inline void sim_resume(void **save, struct sim_thread *thread)
{
    if (!thread->stack)
        sim_give_stack(thread);
    sim_switch(save, thread->context, thread->block->barrier.result);
}

/** Suspends sim_current. It resumes after someone has put it in its block's `ready` queue. Whoever
 *  resumes a thread hands it the result of the block's barrier, in case it waits at that. */
static inline void sim_wait(enum sim_wait reason, struct sim_call call)
{
    struct sim_thread *self = sim_current;
    const struct sim_thread *next = self->block->ready.head;
    // Usually another thread that has already started is ready.
    if (!next || next == self || !next->stack || (sim_grid.detours & SIM_CALL_IS_DUE)) {
        sim_wait_slowly(reason, call);
        return;
    }
    self->wait = reason;
    self->call = call;
    sim_switch(&self->context, sim_take_ready(self->block)->context, self->block->barrier.result);
}
