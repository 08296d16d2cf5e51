/** @file
 *  To switch, each function of a fiber pushes its locals and returns: see
 *  common/web/toolchain/resumable.js. So all of a waiting fiber lies on its stack in memory, where
 *  it can be copied, and a context is the lowest address of that. */
#include "platform/fibers.h"

#include "platform/program.h"
#include "platform/web/fibers.h"

/* The linker makes these. */
char *sim_stack_pointer(void);
void sim_set_stack_pointer(char *pointer);

struct context {
    void (*entry)(void);
    char *stack_pointer; /**< Null if it has not started. */
    const struct sim_frame *frame;
};

/** What a fiber's first function seems to be called from. No code is at its address. */
static const struct sim_frame outermost = {.site = (void *)2};

struct sim_fibers sim_fibers = {.frame = &outermost};

static struct context running;
static struct {
    void **save;
    const struct context *next;
    int value;
} change;

/* This and sim_direct_fibers() must keep nothing on the stack, which they move. */
int sim_switch(void **save, void *context, int value)
{
    if (sim_fibers.mode == SIM_REWINDING) {
        sim_fibers.mode = SIM_RUNNING;
        return change.value;
    }
    change.save = save;
    change.next = context;
    change.value = value;
    running.frame = sim_fibers.frame;
    running.stack_pointer = sim_fibers.cursor = sim_stack_pointer();
    sim_fibers.mode = SIM_UNWINDING;
    return 0;
}

int sim_switch_away(void **save, void *context, int value) __attribute__((alias("sim_switch")));

__attribute__((noinline)) void sim_direct_fibers(void (*entry)(void), char *top)
{
    running.entry = entry;
    sim_fibers.mode = SIM_RUNNING;
    sim_set_stack_pointer(top);
    for (running.entry(); sim_fibers.mode == SIM_UNWINDING; running.entry()) {
        struct context *left = (struct context *)sim_fibers.cursor - 1;
        *left = running;
        *change.save = left;

        running = *change.next;
        char *above = (char *)(change.next + 1);
        sim_fibers.mode = running.stack_pointer ? SIM_REWINDING : SIM_RUNNING;
        sim_fibers.cursor = above;
        sim_fibers.frame = running.frame;
        sim_set_stack_pointer(running.stack_pointer ? running.stack_pointer : above);
    }
}

void *sim_new_context(char *top, void (*entry)(void))
{
    struct context *context = (struct context *)(top - (uintptr_t)top % 16) - 1;
    *context = (struct context){entry, NULL, &outermost};
    return context;
}
