#include "core/stopping.h"
#include "core/events.h"
#include "core/steps.h"
#include "platform/fibers.h"

void sim_leave_block(void)
{
    sim_settle_write();
    sim_switch(&sim_current->context, sim_current->block->host_context, 0);
}

void sim_stop_grid(cudaError_t status)
{
    sim_end_any_rehearsal();
    if (!__atomic_exchange_n(&sim_grid.stopped, true, __ATOMIC_SEQ_CST))
        sim_sticky_error = status;
    if (sim_current)
        sim_leave_block();
}

void sim_end_any_trial(void)
{
    if (sim_is_on_trial())
        sim_stop_grid(cudaSuccess);
}

void simcc_trap(int status)
{
    sim_stop_grid(status);
    abort(); // Only host code gets here.
}

void sim_end_rehearsal(enum sim_ending ending)
{
    void *abandoned;
    if (!sim_current || !sim_is_rehearsing())
        return;
    sim_grid.rehearsal_end.step = sim_steps();
    sim_switch(&abandoned, sim_grid.after_rehearsal, (int)ending);
}

void sim_end_any_rehearsal(void)
{
    sim_end_rehearsal(SIM_CUT_SHORT);
}
