/** @file
 *  What the host may ask about a kernel, and what it has set for one. */
#pragma once
#include "simcc/kernel.h"

/** Gives the code of the kernel at this address, or notes and returns an error. */
cudaError_t sim_find_code(const struct simcc_code **code, const void *kernel);

/** The most dynamic shared memory that a launch of this kernel may ask for. */
size_t sim_dynamic_shared_limit(const struct simcc_code *code);
/** The most that a block may have of both kinds together. */
size_t sim_shared_limit(const struct simcc_code *code);
