/** @file
 *  Unchecked blocks run on several cores. They take turns at what is not their worker's own: the
 *  map of memory, a kernel's output, and findings. */
#pragma once
#include <stdbool.h>

/** Until the end of the enclosing scope, no other worker gets past this line. It may be nested.
 *  A GPU thread of a launch that has been stopped goes no further. A launch that gets here has
 *  effects, and is never skipped as a repeat. */
#define SIM_ALONE                                                                                  \
    __attribute__((cleanup(sim_end_alone), unused)) const bool sim_alone = sim_begin_alone()

bool sim_begin_alone(void);
void sim_end_alone(const bool *began);
bool sim_is_alone(void);
/** For a worker whose thread was stopped inside such a scope. */
void sim_stop_being_alone(void);
