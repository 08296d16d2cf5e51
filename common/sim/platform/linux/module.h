/** @file
 *  The program or the shared library that this copy of the simulator is linked into. */
#pragma once
#include <stdint.h>

struct sim_module {
    const char *library; /**< Its path, or null for a program. */
    int file;            /**< A library's, which stays open since it may be built again. */
    uintptr_t load_address, code_start, code_end;
};

const struct sim_module *sim_module(void);
