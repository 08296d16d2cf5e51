/** @file
 *  How much static shared memory each kernel has: that of every `__shared__` variable which its
 *  code uses, in whatever function. As with nvcc, one that only dead code uses does not count. */
#pragma once
#include "simcc/object/object_file.h"

/** Writes the sizes into the struct simcc_code of each kernel of @p checked, as found in @p file.
 *  That is either @p checked itself, or an optimised pass whose symbols have these @p twins. */
void measure_shared(struct object_file *checked, const struct object_file *file,
                    const size_t *twins);
