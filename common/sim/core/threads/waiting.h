/** @file
 *  Tells a read that waits for a flag from one that takes whatever it finds. The difference is in
 *  what the thread would do with another value, so it rehearses. */
#pragma once
#include "core/memory/access.h"

/** Whether sim_current, which is about to make this read, would repeat it until the value suits.
 *  It may return several times, as sim_ask() does. */
bool sim_is_waiting(const struct sim_access *read);
