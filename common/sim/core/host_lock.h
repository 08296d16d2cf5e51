/** @file
 *  The threads of a program take turns at the simulator: one CUDA call, or launch, at a time. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

/** Put this first in a call. It lasts to the end of the enclosing scope, and may be nested. */
#define SIM_HOST_CALL                                                                              \
    __attribute__((cleanup(sim_end_host_call), unused)) const bool sim_host_call =                 \
        sim_begin_host_call(true)

/** Returns whether it took the lock. It does not if this thread or its launch has it already, or
 *  if another has it and this one will not @p wait. */
bool sim_begin_host_call(bool wait);
void sim_end_host_call(const bool *began);
bool sim_is_in_host_call(void);
/** Within a call: puts these few bytes in memory, until the lock is next taken. */
void sim_show_until_next_call(void *address, const void *shown, size_t bytes);
/** From now on, has @p cross called as each CUDA call begins and ends. */
void sim_watch_host_calls(void (*cross)(bool enters));
