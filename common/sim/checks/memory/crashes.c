/** @file
 *  What would kill the process if a kernel did it: these become findings with a line instead. */
#include "core/stopping.h"
#include "core/worker_lock.h"
#include "platform/signals.h"
#include "report/findings.h"

/** @p reached is how far down its stack the thread has got. */
static void explain_stack(struct sim_finding *finding, const void *reached)
{
    const size_t used =
        (uintptr_t)sim_current->stack + sim_settings.stack_bytes - (uintptr_t)reached;
    sim_accuse(finding, "has used up its %zu KiB of stack", sim_settings.stack_bytes >> 10);
    sim_advise(finding,
               "look for endless recursion or a large local array, or raise the limit, as "
               "in SIMCC_STACK=%zuM",
               (used >> 19) + 1);
}

static void explain_stack_overflow(const struct sim_fault *fault)
{
    if (fault->kind == SIM_STACK_OVERFLOW)
        explain_stack(sim_open_finding(SIM_CRASH, SIM_ERROR, fault->call),
                      __builtin_frame_address(0));
}

static void explain_crash(bool divides, const void *address)
{
    enum { LARGEST_FRAME = 64 << 20 };
    if (!sim_current)
        return;
    // The kernel's own instruction has crashed, so the C library is not in the middle of a call.
    SIM_ALONE;
    if (divides) // A GPU goes on, so this shows nothing about a value that is being tried.
        sim_end_any_trial();
    struct sim_finding *finding = sim_open_finding(SIM_CRASH, SIM_ERROR, (struct sim_call){0});
    sim_end_any_trial();
    finding->place = sim_host_place();
    // One large array takes a thread past the end of its stack before any hook can see it.
    if (!divides && (uintptr_t)sim_current->stack - (uintptr_t)address < LARGEST_FRAME) {
        explain_stack(finding, address);
        sim_stop_grid(cudaErrorIllegalAddress);
    }
    sim_accuse(finding, "%s", divides ? "divides an integer by zero" : "crashes");
    sim_advise(finding, "%s",
               divides
                   ? "a GPU goes on with an undefined value: test the divisor first"
                   : "look for an index outside a local array, or a pointer that was never set");
    sim_stop_grid(cudaErrorLaunchFailure);
}

static bool catch_crashes(void)
{
    sim_catch_crashes(explain_crash);
    return true;
}

const struct sim_listener sim_crash_listener = {.begin_launch = catch_crashes,
                                                .fault = explain_stack_overflow};
