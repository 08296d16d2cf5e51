/** @file
 *  What `clock64()` tells. A kernel reads it long before its launch can be estimated, so this is
 *  rougher: each thread adds up its own latencies, one after another, and waits at meetings.
 *
 *  Nothing is seen of an unchecked thread. Its readings are as far apart as the checked ones'. */
#pragma once
#include <stdint.h>

/** The running thread's estimated cycles in this launch. They rise with each reading. */
uint64_t sim_read_thread_clock(void);
