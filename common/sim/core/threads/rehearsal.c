#include "core/threads/rehearsal.h"
#include "core/steps.h"
#include "core/threads/stacks.h"

enum { MOST_UNDONE = 1 << 21 };

static struct {
    const struct sim_script *script;
    bool (*question)(void);
    bool otherwise;
    struct change {
        char *address;
        char old[16];
        size_t bytes;
    } * changes;
    size_t change_count, change_capacity;
    void *thread_context, *director_context;
    void *thread_copy;
} stage;

static void keep_for_undoing(char *address, size_t bytes)
{
    while (bytes) {
        struct change change = {address, .bytes = bytes};
        if (bytes > sizeof change.old)
            change.bytes = sizeof change.old;
        memcpy(change.old, address, change.bytes);
        WW_PUSH(stage.changes, stage.change_count, stage.change_capacity, change);
        address += change.bytes;
        bytes -= change.bytes;
    }
}

void sim_suppose(char *address, const void *value, size_t bytes)
{
    keep_for_undoing(address, bytes);
    memcpy(address, value, bytes);
}

/* ---- On the rehearsing thread's stack ---- */

void sim_rehearse_access(const void *address, const struct sim_access *access)
{
    stage.script->access((char *)address, access);
    if (!sim_writes(access->kind) || sim_is_atomic(access->kind))
        return;
    const struct sim_region *region = sim_region_at(address);
    if (!region || region->freed || !sim_region_holds(region, address, access->bytes))
        sim_end_any_rehearsal();
    if (stage.change_count >= MOST_UNDONE)
        sim_end_rehearsal(SIM_RAN_OUT);
    keep_for_undoing((char *)address, access->bytes);
}

void sim_rehearse_change(void *address, uint64_t value)
{
    if (stage.script->change)
        stage.script->change(address, value);
}

static void run_from_start(void)
{
    sim_grid.launch->run(sim_grid.launch->arguments);
    sim_end_rehearsal(SIM_FINISHED);
}

/* ---- On another stack ---- */

static enum sim_ending perform(const struct sim_script *script, void *context)
{
    const struct sim_core core = sim_core;
    stage.script = script;
    sim_set_alarm(sim_steps() + script->steps);
    sim_grid.rehearsal_end = (struct sim_rehearsal_end){0};
    sim_grid.detours |= SIM_REHEARSING;

    const enum sim_ending ending = sim_switch(&sim_grid.after_rehearsal, context, false);

    sim_grid.detours &= ~SIM_REHEARSING;
    if (ending == SIM_FINISHED && script->finish)
        script->finish();
    while (stage.change_count) {
        const struct change *change = &stage.changes[--stage.change_count];
        memcpy(change->address, change->old, change->bytes);
    }
    sim_core = core;
    return ending;
}

enum sim_ending sim_rehearse(const struct sim_script *script)
{
    const enum sim_ending ending = perform(script, stage.thread_context);
    sim_rewind_fiber(stage.thread_context, sim_top_of(sim_current->stack), stage.thread_copy);
    return ending;
}

enum sim_ending sim_rehearse_thread(uint64_t block, unsigned rank, const struct sim_script *script)
{
    struct sim_thread *self = sim_current;
    struct sim_thread understudy = {.stack = sim_take_stack(),
                                    .block = self->block,
                                    .index = sim_index_of(rank, blockDim),
                                    .rank = rank};
    sim_current = &understudy;
    threadIdx = understudy.index;
    blockIdx = sim_index_of(block, gridDim);
    const enum sim_ending ending =
        perform(script, sim_new_context(sim_top_of(understudy.stack), run_from_start));
    sim_current = self;
    threadIdx = self->index;
    blockIdx = self->block->index;
    sim_return_stack(understudy.stack);
    return ending;
}

static void direct(void)
{
    for (;;) {
        stage.thread_copy = sim_copy_fiber(stage.thread_context, sim_top_of(sim_current->stack));
        const bool answer = stage.thread_copy ? stage.question() : stage.otherwise;
        free(stage.thread_copy);
        sim_switch(&stage.director_context, stage.thread_context, answer);
    }
}

bool sim_ask(bool (*question)(void), bool otherwise)
{
    if (!stage.director_context)
        stage.director_context = sim_new_context(sim_top_of(sim_take_stack()), direct);
    stage.question = question;
    stage.otherwise = otherwise;
    return sim_switch(&stage.thread_context, stage.director_context, 0);
}
