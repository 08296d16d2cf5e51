/** @file
 *  The nodes of the calls in simcc/tensor.h, whose operands are arrays on the thread's stack. */
#pragma once
#include "tools/compiler/accesses.h"

/** @p arguments has the call's first five, and @p accesses those that it made. */
void sim_follow_matrix_call(const struct sim_callee *callee, const struct sim_value *arguments,
                            const struct sim_path_entry *accesses, size_t count);
