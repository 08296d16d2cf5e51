/** @file
 *  Host memory for regions. It comes from rising addresses far from the heap, so a stale or stray
 *  pointer seldom meets another region, and host code needs one comparison to rule them all out. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct sim_slab;

/** Mapped bytes on each side of a region, so that a kernel survives a small overrun. */
enum { SIM_GUARD_BYTES = 64 << 10 };

/** The addresses that guarded regions have used so far. */
extern uintptr_t sim_arena_start, sim_arena_bytes;
/** Likewise for the program's own memory: device variables, and what it has pinned. */
extern uintptr_t sim_adopted_start, sim_adopted_bytes;

static inline bool sim_may_be_in_a_region(const void *address)
{
    return (uintptr_t)address - sim_arena_start < sim_arena_bytes ||
           (uintptr_t)address - sim_adopted_start < sim_adopted_bytes;
}

/** Returns null if the system refuses. The memory may share a mapping with others, which
 *  @p slab is then set to. */
char *sim_map(size_t bytes, struct sim_slab **slab);
void sim_unmap(char *start, size_t bytes, struct sim_slab *slab);
/** Puts zeros where such memory was. Returns false if it cannot. */
bool sim_map_again(char *start, size_t bytes);
/** Counts some of the program's own memory among the adopted addresses. */
void sim_adopt_addresses(const void *start, size_t bytes);
