/** @file
 *  A read that fetches the expected value for a compare-and-swap is only a guess, if the thread
 *  recovers when the swap fails. It rehearses to show whether it does. */
#pragma once
#include "core/memory/access.h"

/** Whether sim_current, which is about to make this read, would lose an update of the word if other
 *  threads changed it before its compare-and-swap. It may return several times, as sim_ask() does.
 */
bool sim_trusts_guess(const struct sim_access *read);
