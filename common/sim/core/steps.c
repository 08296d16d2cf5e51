#include "core/steps.h"
#include "simcc/core.h"

SIM_PER_CORE struct sim_core sim_core;

uint64_t sim_stalled_steps(void)
{
    if (sim_core.advanced)
        sim_core.last_advance = sim_steps();
    sim_core.advanced = false;
    return sim_steps() - sim_core.last_advance;
}

void simcc_idle(void) {}
