/** @file
 *  The map of device memory: every allocation, device variable and shared variable. */
#pragma once
#include "core/grid.h"
#include "core/memory/mappings.h"
#include "simcc/declarations.h"

/** The byte that fills fresh memory: as an integer or a float, it is plainly wrong. */
enum { SIM_POISON = 0xcd };

struct sim_region {
    char *start;
    size_t bytes;
    struct sim_region *next;               /**< The owning block's next shared variable. */
    const struct simcc_variable *variable; /**< Null for an allocation. */
    const struct sim_block *owner;         /**< Null unless it is shared memory. */
    /** A shared variable's bytes while another block runs, or a device variable's first value. */
    char *aside;
    void *attached[SIM_ATTACHMENTS];
    enum simcc_space space;
    enum {
        SIM_PLAIN,
        SIM_FROM_POOL,
        SIM_FROM_GRAPH,
        SIM_FROM_HEAP
    } origin;     /**< Of an allocation. */
    bool guarded; /**< We mapped it, with guards. Otherwise it is the program's own memory. */
    bool freed;
    bool aliased;          /**< `extern __shared__` arrays of different names share it. */
    bool addressed;        /**< The host has asked for this variable's device address. */
    struct sim_slab *slab; /**< The mapping that it shares with others, or null. */
    const struct sim_place *allocated_at, *freed_at; /**< Null until then. */
};

/** The live allocations, in all. */
struct sim_allocations {
    size_t count, bytes;
} sim_allocations(void);

/** Rises when a region comes or goes, unless that is shared memory. */
extern uint64_t sim_region_changes;

/** Maps a guarded region, poisoned and unwritten. Returns null if the system refuses. */
struct sim_region *sim_map_region(size_t bytes, enum simcc_space space);
/** Enters memory that the program already has. */
struct sim_region *sim_adopt_region(void *start, size_t bytes, enum simcc_space space);
/** Enters one block's use of a shared variable, poisoned and unwritten. */
struct sim_region *sim_share_region(void *start, size_t bytes, const struct sim_block *owner);
/** Unmaps a region but remembers it for a while, to explain a use after free. */
void sim_retire_region(struct sim_region *region);
/** A graph's memory stays mapped while it is `freed`. This makes it live, poisoned and unwritten.
 */
void sim_renew_region(struct sim_region *region);
void sim_forget_region(struct sim_region *region);

/** The region, perhaps freed, that holds @p address, or null. */
struct sim_region *sim_region_at(const void *address);
/** The region closest to @p address, or null if there is none. */
struct sim_region *sim_region_near(const void *address, size_t *distance);
/** Whether the process has any memory at @p address, ours or not. */
bool sim_is_mapped(const void *address);
/** The first region that starts above @p address, or null. Start from null to go through all. */
struct sim_region *sim_region_after(const void *address);
/** The same, but it does not pass over other blocks' regions that start where this one does. */
struct sim_region *sim_next_region(const struct sim_region *region);

static inline bool sim_region_holds(const struct sim_region *region, const void *address,
                                    size_t bytes)
{
    const size_t offset = (uintptr_t)address - (uintptr_t)region->start;
    return offset < region->bytes && bytes <= region->bytes - offset;
}

static inline const struct sim_place *sim_allocated_at(const struct sim_region *region)
{
    static const struct sim_place nowhere;
    return region->allocated_at ? region->allocated_at : &nowhere;
}

/** Whether it is live, and came from cudaMalloc or its kin. */
static inline bool sim_is_allocation(const struct sim_region *region)
{
    return region->guarded && !region->freed;
}

/** How far @p address is from the @p bytes at @p start, on either side. It is 0 inside them. */
static inline size_t sim_distance_from(uintptr_t start, size_t bytes, const void *address)
{
    const size_t offset = (uintptr_t)address - start;
    return offset < bytes ? 0 : offset < -offset ? offset - bytes : -offset;
}

/** How far an access may miss the region and still do no harm. */
static inline size_t sim_guard_bytes(const struct sim_region *region)
{
    return region->owner ? SIMCC_SHARED_GAP : region->guarded ? SIM_GUARD_BYTES : 0;
}

/** The same for every block's copy of a shared variable, and different for each other region. */
static inline const void *sim_region_identity(const struct sim_region *region)
{
    return region->variable ? (const void *)region->variable : region;
}
