/** @file
 *  Shared memory. A `__shared__` variable is a thread-local one, so each core has it at one address
 *  for all blocks. A block has a region for each variable that it has used, whose bytes are put
 *  aside while another block runs. */
#pragma once
#include "core/memory/regions.h"
#include "simcc/kernel.h"

extern SIM_PER_CORE uint64_t simcc_constructed;

/** The addresses from this core's first shared variable to its last, once it has run a block. */
extern SIM_PER_CORE struct sim_span {
    uintptr_t start, bytes;
} sim_shared_span;

/** A program may keep a pointer in 64 bits, even where it has only 32. */
static inline bool sim_may_hold_pointer(size_t bytes)
{
    return bytes >= sizeof(void *) && bytes <= sizeof(uint64_t);
}

static inline bool sim_is_among_shared(const void *address)
{
    return (uintptr_t)address - sim_shared_span.start < sim_shared_span.bytes;
}

/** Before each turn: makes the variables hold this block's bytes. */
void sim_bring_in_shared(struct sim_block *block);
/** Where @p block's bytes for @p address are now. Any other memory is where it always is. */
const char *sim_bytes_in(const struct sim_block *block, const char *address);
/** The declaration of the variable nearest to @p address, or null. Of several names for
 *  dynamic shared memory, it prefers one whose elements have these @p bytes. */
const struct simcc_declaration *sim_shared_declaration_at(const void *address, size_t bytes);
/** Gives the running @p block a region for the variable, unless it has one. */
void sim_use_shared(struct sim_block *block, const struct simcc_declaration *declaration,
                    struct sim_call call);
/** The largest variable that the kernel's own body declares, or null. */
const struct simcc_declaration *sim_largest_shared_declaration(const struct simcc_code *kernel);
