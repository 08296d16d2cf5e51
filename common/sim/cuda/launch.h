/** @file
 *  What the host may ask of a kernel without launching it. */
#pragma once
#include "simcc/kernel.h"

/** Gives the code of the kernel at this address, or notes and returns an error. */
cudaError_t sim_find_code(const struct simcc_code **code, const void *kernel);
