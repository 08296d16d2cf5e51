#include "platform/signals.h"

#include "platform/web/fibers.h"

static void (*crash_handler)(bool divides, const void *address);
static bool crash_divides;

void sim_prepare_for_signals(void) {}

void sim_catch_crashes(void (*handler)(bool divides, const void *address))
{
    crash_handler = handler;
}

static void handle_crash(void)
{
    // A trap does not tell its address. This one is far from every stack.
    if (crash_handler)
        crash_handler(crash_divides, (const void *)((uintptr_t)1 << 31));
}

/** The host calls this after a trap, which has ended the running fiber. The others still wait. */
void sim_hear_of_crash(bool divides)
{
    _Alignas(16) static char stack[64 << 10];
    crash_divides = divides;
    sim_direct_fibers(handle_crash, stack + sizeof stack);
}

void sim_interrupt(sim_host_thread thread, void (*handler)(struct sim_call at, const void *stack))
{
    (void)thread, (void)handler;
}
