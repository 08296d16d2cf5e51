/** @file
 *  What the host has set for a kernel. */
#pragma once
#include "simcc/kernel.h"
#include <stdbool.h>

struct sim_kernel_settings {
    bool has_own_limit;
    size_t dynamic_limit;
    int carveout; /**< The percentage of an SM's memory that it prefers as shared memory. */
};

struct sim_kernel_settings *sim_settings_of(const struct simcc_code *code);
/** The most dynamic shared memory that a launch of this kernel may ask for. */
size_t sim_dynamic_shared_limit(const struct simcc_code *code);
/** The most that a block may have of both kinds together. */
size_t sim_shared_limit(const struct simcc_code *code);
