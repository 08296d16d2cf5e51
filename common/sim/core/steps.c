#include "core/steps.h"
#include "core/grid.h"

SIM_PER_CORE struct sim_core sim_core;

uint64_t sim_stalled_steps(void)
{
    if (sim_core.advanced)
        sim_core.last_advance = sim_steps();
    sim_core.advanced = false;
    return sim_steps() - sim_core.last_advance;
}

long long simcc_clock(void)
{
    __atomic_store_n(&sim_grid.has_effects, true, __ATOMIC_RELAXED);
    return (long long)sim_steps();
}
