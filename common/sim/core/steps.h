/** @file
 *  The simulator's clock. A step is a basic block; accesses and switches count as a few more,
 *  so that a step takes about the same time whatever the kernel does. */
#pragma once
#include "platform/program.h"

/** How many steps an access counts as. */
enum { SIM_ACCESS_STEPS = 4 };

/** What one core has done. */
extern SIM_PER_CORE struct sim_core {
    int64_t budget;    /**< Counts down with every step. Below zero, the alarm rings. */
    uint64_t alarm;    /**< The step at which the budget reaches zero. */
    uint64_t turn_end; /**< The step at which the running block's turn is over. */
    uint64_t last_advance;
    uint64_t times_given_way;
    uint32_t changes; /**< Rises whenever something happens that could end another thread's wait. */
    bool advanced;    /**< By what can happen only so often: an exit, or a touch of new memory. */
} sim_core;

static inline uint64_t sim_steps(void)
{
    return sim_core.alarm - (uint64_t)sim_core.budget;
}

static inline void sim_charge(int steps)
{
    sim_core.budget -= steps;
}

static inline void sim_set_alarm(uint64_t step)
{
    sim_core.budget = (int64_t)(step - sim_steps());
    sim_core.alarm = step;
}

static inline void sim_note_advance(void)
{
    sim_core.changes++;
    sim_core.advanced = true;
}

/** Steps since the last advance. */
uint64_t sim_stalled_steps(void);
