/** @file
 *  One load, store or atomic of a kernel, as listeners hear of it. */
#pragma once
#include "core/memory/regions.h"

/** The lowest bit says whether it writes, and the others how strong it is. */
enum sim_access_kind {
    SIM_READ,
    SIM_WRITE,
    SIM_VOLATILE_READ,
    SIM_VOLATILE_WRITE,
    SIM_ATOMIC_READ, /**< A load, or an update that only waits and changes nothing. */
    SIM_ATOMIC_WRITE
};

/** An access by sim_current. */
struct sim_access {
    struct sim_region *region;
    size_t offset, bytes;
    enum sim_access_kind kind;
    unsigned site;
    struct sim_call call;
    bool waits; /**< It is volatile or atomic, and is repeated until it finds the right value. */
    bool is_of_tile; /**< A whole tile is loaded, however little of it is needed. */
    bool in_flight;  /**< It is part of an asynchronous copy. */
    bool
        trusted; /**< A compare-and-swap expects what it reads, and never recovers if that fails. */
    /* Of an atomic: */
    uint64_t operand, expected;
    enum simcc_atomic_operation operation;
    enum simcc_scope scope;
    enum simcc_order order;
    bool fails; /**< It is a compare-and-swap that finds another value, and so releases nothing. */
};

static inline bool sim_writes(enum sim_access_kind kind)
{
    return kind & 1;
}

static inline bool sim_is_plain(enum sim_access_kind kind)
{
    return kind <= SIM_WRITE;
}

static inline bool sim_is_atomic(enum sim_access_kind kind)
{
    return kind >= SIM_ATOMIC_READ;
}

static inline bool sim_is_swap(const struct sim_access *access)
{
    return sim_is_atomic(access->kind) && access->operation == SIMCC_ATOMIC_COMPARE_SWAP;
}

static inline bool sim_may_take_lock(const struct sim_access *access)
{
    return sim_is_swap(access) ||
           (sim_is_atomic(access->kind) && access->operation == SIMCC_ATOMIC_EXCHANGE);
}

/** Whether it stores a value that owes nothing to the old one. */
static inline bool sim_only_stores(const struct sim_access *access)
{
    return sim_is_atomic(access->kind) ? access->operation == SIMCC_ATOMIC_STORE
                                       : sim_writes(access->kind);
}

static inline char *sim_address_of(const struct sim_access *access)
{
    return access->region->start + access->offset;
}

/** Like the address, but it differs between two blocks' accesses to a shared variable. */
static inline const void *sim_identity_of(const struct sim_access *access)
{
    return access->region->owner ? access->region->aside + access->offset : sim_address_of(access);
}
