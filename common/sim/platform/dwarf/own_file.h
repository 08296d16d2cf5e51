/** @file
 *  What a platform provides if its source lines are in DWARF. */
#pragma once

#include <elf.h>
#include <stdint.h>

/** The program's file in memory, or null. Its addresses count from @p load_address. */
const Elf64_Ehdr *sim_own_file(uintptr_t *load_address);
