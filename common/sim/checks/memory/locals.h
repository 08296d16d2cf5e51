/** @file
 *  A thread's local variables: reads before they are set, and overruns through a pointer.
 *
 *  Unset variables and the gaps round arrays are filled with one byte, so an access to the stack
 *  needs a closer look only if it finds that byte. */
#pragma once
#include "checks/memory/undefined.h"
#include "simcc/locals.h"

/** Of a wider read, only whole words count as unset: a defined byte may look like poison. */
enum { SIM_LOCAL_WORD = 4 };

/** Whether an access to the thread's own stack must go to sim_check_local(). */
static inline bool sim_is_suspect_local(const void *address, size_t bytes)
{
    const unsigned char *start = address;
    if (start[0] == SIM_LOCAL_POISON || (sim_grid.detours & SIM_BAD_INDEX))
        return true;
    if (!__builtin_constant_p(bytes))
        return memchr(start, SIM_LOCAL_POISON, bytes);
    for (size_t at = SIM_LOCAL_WORD; at < bytes; at += SIM_LOCAL_WORD)
        if (start[at] == SIM_LOCAL_POISON)
            return true;
    return false;
}

/** Whether these bytes are in one of sim_current's local variables, and none has been set. */
bool sim_is_unset_local(const void *address, size_t bytes);

/** sim_current is about to make this access to its own stack. It may stop the grid. */
void sim_check_local(const void *address, size_t bytes, enum sim_access_kind kind,
                     struct sim_call call);
