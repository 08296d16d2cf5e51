#include "core/faults.h"
#include "core/worker_lock.h"

void sim_announce_fault(struct sim_fault fault)
{
    sim_end_any_rehearsal();
    const bool goes_on = fault.kind == SIM_CALLER_NOT_IN_MASK || fault.kind == SIM_BAD_WIDTH ||
                         fault.kind == SIM_ABSENT_SOURCE || fault.kind == SIM_PART_OF_WARP;
    if (goes_on && sim_is_unchecked())
        return;
    sim_begin_alone(); // To the end of the turn, which such a fault ends.
    SIM_TELL(SIM_LISTENING(fault), fault, (&fault));
}

void sim_stop_at_fault(cudaError_t status, struct sim_fault fault)
{
    sim_announce_fault(fault);
    sim_stop_grid(status);
}
