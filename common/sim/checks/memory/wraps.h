/** @file
 *  Indices that wrap round an address of 32 bits, as in a browser.
 *
 *  There `p[threadIdx.x - 1]` in thread 0 is `p[-1]`, which may well exist. With a GPU's 64 bits it
 *  is 2^32 elements away. The compiler's check gives the address, and an access to it is the fault.
 */
#pragma once
#include "core/memory/access.h"

#define SIM_UNSIGNED_INDEX_ADVICE                                                                  \
    "the index went below zero and wrapped round, as it is unsigned (threadIdx.x is): test it "    \
    "before you subtract"

/** Whether sim_current has come to @p address by an index that wrapped round. */
bool sim_has_wrapped_to(const void *address);
