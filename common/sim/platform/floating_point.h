/** @file
 *  The processor's floating-point mode. A platform that has none does nothing. */
#pragma once
#include <stdbool.h>

/** Sets whether this thread takes denormal operands and results as zero. Returns what it did. */
bool sim_flush_denormals(bool flushes);
