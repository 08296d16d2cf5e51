#include "core/threads/trial.h"
#include "core/events.h"
#include "core/memory/regions.h"
#include "core/stopping.h"
#include "core/threads/block.h"
#include "core/threads/switching.h"
#include "core/threads/taking_turns.h"
#include <fenv.h>

enum { TURN_STEPS = 1 << 18, MOST_CHANGES = 1 << 20 };

struct change {
    void *address;
    size_t bytes;
    char old[16];
};

static struct {
    void (*judge)(void);
    void *context;
    struct sim_thread *thread;
    struct change *changes;
    size_t change_count, change_capacity;
} court;

static void keep(void *start, size_t bytes)
{
    for (size_t at = 0; at < bytes; at += sizeof court.changes->old) {
        struct change change = {(char *)start + at, bytes - at, {0}};
        change.bytes = change.bytes < sizeof change.old ? change.bytes : sizeof change.old;
        memcpy(change.old, change.address, change.bytes);
        WW_PUSH(court.changes, court.change_count, court.change_capacity, change);
    }
}

void sim_keep_until_after_trial(void *start, size_t bytes)
{
    if (court.change_count > MOST_CHANGES)
        sim_end_any_trial();
    keep(start, bytes);
}

/** No stack changes hands in a trial, since each thread has one before it starts. */
static void keep_block(struct sim_block *block)
{
    for (struct sim_thread *thread = block->threads; thread < block->threads + sim_grid.threads;
         thread++) {
        if (thread->wait == SIM_EXITED)
            continue;
        if (!thread->stack)
            sim_give_stack(thread);
        keep(thread->context, (size_t)(sim_top_of(thread->stack) - (char *)thread->context));
    }
    keep(block->threads, sim_grid.threads * sizeof *block->threads);
    keep(block, sizeof *block);
    for (struct sim_region *region = block->shared; region; region = region->next) {
        keep(region->start, region->bytes);
        keep(&region->variable, sizeof(void *));
    }
    keep(&sim_idle_stacks, sizeof(void *));
    keep(&sim_grid, sizeof sim_grid);
    keep(&sim_core, sizeof sim_core);
    keep(&sim_sticky_error, sizeof sim_sticky_error);
    keep(sim_listening, sizeof sim_listening);
}

/** The block keeps any shared variable that it first used in the trial, as if new. */
static void take_back(struct sim_block *block)
{
    struct sim_region *shared = block->shared;
    for (struct sim_region *region = shared; region; region = region->next)
        memset(region->start, SIM_POISON, region->bytes);
    while (court.change_count) {
        const struct change *change = &court.changes[--court.change_count];
        memcpy(change->address, change->old, change->bytes);
    }
    block->shared = shared;
}

/** Returns whether it used up its steps. */
static bool run_turns(struct sim_block *block, uint64_t end)
{
    while (block->ready.head && !sim_grid.stopped) {
        if (sim_steps() > end)
            return true;
        const struct sim_core before = sim_core;
        block->turns = 0; // So that the running thread keeps its place.
        sim_run_turn(block, TURN_STEPS, INT64_MAX);
        sim_free_if_stuck(block);
        if (sim_core.changes == before.changes && sim_core.times_given_way > before.times_given_way)
            break;
    }
    return false;
}

void sim_run_trial(struct sim_trial *trial, uint64_t steps)
{
    struct sim_block *block = court.thread->block;
    const uint64_t start = sim_steps();
    fenv_t floating_point;
    fegetenv(&floating_point);
    keep_block(block);
    sim_announce_trial();

    struct sim_queue first = {0};
    sim_push_back(&first, court.thread);
    sim_prepend(&block->ready, &first);
    trial->ran_out = run_turns(block, start + steps);
    trial->finished = !block->live;
    trial->steps = sim_steps() - start;
    for (unsigned rank = 0; rank < sim_grid.threads; rank++)
        trial->exited[rank] = block->threads[rank].wait == SIM_EXITED;

    take_back(block);
    fesetenv(&floating_point);
    sim_current = court.thread;
    threadIdx = court.thread->index;
}

static void preside(void)
{
    for (;;) {
        court.judge();
        sim_switch(&court.context, court.thread->context, 0);
    }
}

void sim_hold_trials(void (*judge)(void))
{
    if (!court.context)
        court.context = sim_new_context(sim_top_of(sim_take_stack()), preside);
    court.judge = judge;
    court.thread = sim_current;
    sim_switch(&sim_current->context, court.context, 0);
}
