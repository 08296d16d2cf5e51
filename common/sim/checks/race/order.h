/** @file
 *  Happens-before: which earlier accesses are ordered before what a thread does now.
 *
 *  Each block counts epochs, and starts a new one at every barrier, fence and release. An access is
 *  stamped with its thread and its block's epoch. Most questions are settled by the epoch of the
 *  block's last barrier; the rest by views, which warp barriers and flags pass between threads. */
#pragma once
#include "checks/attachments.h"
#include "checks/race/view.h"
#include "core/grid.h"
#include "core/lookup.h"

/** Positions in sim_order. The last two take an added SIMCC_BLOCK_SCOPE or SIMCC_DEVICE_SCOPE. */
enum {
    SIM_KNOWN,                   /**< Ordered before the owner. */
    SIM_SEEN,                    /**< Would be, after a fence: it read a flag that carried this. */
    SIM_RELEASED = SIM_SEEN + 2, /**< What its flag writes carry: all it knew at its last fence. */
    SIM_VIEW_COUNT = SIM_RELEASED + 2
};

struct sim_order {
    struct sim_view *views[SIM_VIEW_COUNT];
    /** A thread's last fence of each scope. Its own accesses before that are released too, but
     *  enter a view only when passed on, so that a fence copies nothing. */
    uint32_t fence_epochs[2];
};

struct sim_block_order {
    uint32_t epoch;
    uint32_t barrier_epoch; /**< The block's accesses before this are ordered before all of it. */
    uint32_t released_barrier_epoch; /**< The latest such that `common` holds. */
    const void *last_wait_pc; /**< Its latest barrier of any width, and the epoch that began. */
    uint32_t last_wait_epoch;
    uint64_t last_flag_wait; /**< The record of its latest wait for a flag or a lock, for advice. */
    bool has_read_flag, threads_have_views;
    struct sim_order *threads; /**< By rank. Null until one of them needs a view. */
    struct sim_order common;   /**< What barriers have given to every thread. */
    struct sim_order *named;   /**< What each named barrier has gathered. Null until one is used. */
    struct sim_lookup flags;   /**< The view that each flag carries to readers in this block. */
};

/** Blocks draw epochs in runs of this many, so that an epoch also tells its block. */
enum { SIM_EPOCH_RUN = 64 };

/** The running launch's. Only order.c changes it. */
extern struct sim_launch_order {
    uint32_t *run_owners;
    uint8_t *ended;    /**< A bit for each block. */
    bool has_releases; /**< Until a fence or a release, no flag can carry any order. */
} sim_launch_order;

static inline struct sim_block_order *sim_order_of(const struct sim_block *block)
{
    return block->attached[SIM_ORDER];
}

static inline uint32_t sim_block_of_epoch(uint32_t epoch)
{
    return sim_launch_order.run_owners[epoch / SIM_EPOCH_RUN];
}

static inline bool sim_block_has_ended(uint32_t block)
{
    return sim_launch_order.ended[block / 8] >> block % 8 & 1;
}

void sim_order_begin_launch(void);
void sim_order_end_launch(void);
void sim_order_begin_block(struct sim_block *block);
void sim_order_end_block(const struct sim_block *block);

/** Starts a new one, so that what the block does next can be told from what it has done. */
uint32_t sim_order_next_epoch(const struct sim_block *block);

/** @p pc is the barrier's. */
void sim_order_block_barrier(const struct sim_block *block, const void *pc);
/** A barrier for the lanes of @p mask in each of @p warps warps, from the one at @p lanes on. */
void sim_order_warp_barrier(const struct sim_thread *lanes, unsigned warps, unsigned mask,
                            const void *pc);

/** The warp of these @p lanes gives what it has done to a named barrier, and goes on. */
void sim_order_named_arrival(const struct sim_thread *lanes, unsigned name);
void sim_order_named_opening(const struct sim_block *block, unsigned name);

/* These are about sim_current. A scope is SIMCC_BLOCK_SCOPE or SIMCC_DEVICE_SCOPE. */

void sim_order_fence(enum simcc_scope scope, enum simcc_order order);
/** An atomic or volatile read of the flag at @p address. */
void sim_order_read_flag(const void *address, enum simcc_scope scope, bool acquires);
/** A store that owes nothing to the flag's old value also drops what the flag carried. */
void sim_order_clear_flag(const void *address);
void sim_order_write_flag(const void *address, enum simcc_scope scope, bool releases);

/** All that was ordered before a thread at one moment. It outlasts its launch. */
struct sim_snapshot {
    struct sim_view *view;
    uint64_t blocks; /**< Of that launch. */
    uint32_t block, rank, epoch;
};

/** Of sim_current, with its own accesses so far. */
struct sim_snapshot sim_take_snapshot(void);
bool sim_snapshot_holds(const struct sim_snapshot *snapshot, uint32_t block, unsigned rank,
                        uint32_t epoch);
/** Call between launches. */
void sim_drop_snapshot(struct sim_snapshot *snapshot);

/** Whether the view at @p position, the thread's own or its block's, holds an access. */
bool sim_view_holds(int position, uint32_t epoch, unsigned rank);
/** Adds to @p view what each flag carries to every block. */
void sim_order_join_flags(struct sim_view **view);
bool sim_is_in_view(struct sim_view *view, uint32_t epoch, unsigned rank);
/** Whether anything at all that a thread has done is ordered before this one. */
bool sim_has_acquired_from(uint32_t block, unsigned rank);
