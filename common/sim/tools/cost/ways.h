/** @file
 *  What each lane of a warp has done since the warp last met.
 *
 *  Lanes run one at a time here, and mostly do the same things. So the first lane writes down its
 *  way, and the others only compare theirs with it and add their addresses. A lane that differs
 *  starts a way that forks off the first. */
#pragma once
#include "core/lookup.h"
#include "core/memory/access.h"
#include "tools/cost/choice.h"
#include "tools/loops.h"

/** Entering a basic block, an access, or with neither a meeting of some lanes. There is one of
 *  these for each kind of event in a launch, however often it happens. */
struct sim_event {
    uint64_t key;
    const void *pc; /**< Where its call of the simulator returns to. */
    struct sim_block_tally *entered;
    struct sim_tally *tally;
    const struct sim_region *region;
    size_t bytes;
    uint64_t high_offset; /**< The part of the offset that a row has no room for. */
    enum sim_access_kind kind;
    /** If it may store the field after the last access's: 1 more than the padding between. */
    unsigned field_gap;
};

/** A thread's latest access, which the next may join or repeat. See replay.c. */
struct sim_run {
    const struct sim_event *latest;
    size_t row, bytes, widest_field;
    struct sim_basic_block *block;
    bool is_held; /**< It is a store that has not yet joined a request. */
};

struct sim_way {
    const struct sim_event **events; /**< Followed by one with no key. */
    size_t count, capacity;
    struct sim_way *next;   /**< Among the warp's, each of which comes after its parent. */
    struct sim_way *parent; /**< Null if it starts where the warp last met. */
    size_t fork;            /**< How many of its parent's events come before its own. */
    struct sim_basic_block *first_block, *last_block;

    /* How far its replay has come. A fork has these only once its parent has come to it. */
    struct sim_replay {
        struct sim_position position;
        struct sim_block_tally *inside;
        struct sim_run run;
        size_t row;
    } replay;
    size_t replayed;
    unsigned lanes;
};

struct sim_lane_log {
    struct sim_way *way;
    unsigned at, row; /**< How many of that way's events it has had, and its accesses in all. */
    size_t last_end;  /**< The offset after its latest access. */
};

struct sim_warp_log {
    struct sim_lane_log lanes[SIM_WARP_SIZE];
    uint32_t (*rows)[SIM_WARP_SIZE]; /**< The offset of each lane's first access, second, ... */
    size_t row_capacity;
    struct sim_way *ways;
    const struct sim_thread *threads;
    struct sim_counted_block *block;
    unsigned clock;          /**< See caches.c. */
    unsigned long long load; /**< Its requests and laps, as a measure of how busy it is. */
};

/** What a followed block has attached to it. */
struct sim_counted_block {
    struct sim_weights weights;
    unsigned number; /**< Among the measured blocks, from 1. */
    unsigned long long work;
    size_t lines_touched;
    struct sim_lookup visits; /**< For each basic block's tally, how often each warp has come. */
    struct sim_path *path;    /**< Of the thread that is followed, or null. */
    struct sim_warp_log warps[];
};

void sim_begin_log(struct sim_warp_log *warp, struct sim_counted_block *block,
                   const struct sim_thread *threads);
void sim_end_log(struct sim_warp_log *warp);
/** Moves each lane that has stopped short to a fork of its own. Sets each way's lanes. */
void sim_end_ways(struct sim_warp_log *warp);
/** After the replay: lanes that have come to the same place start on one way again. */
void sim_restart_ways(struct sim_warp_log *warp);
/** Drops what has been replayed of the warp's only way. */
void sim_drop_replayed(struct sim_warp_log *warp);
/** Whether the logs of all warps have outgrown the memory that they may take. */
bool sim_logs_are_too_long(void);
void sim_forget_events(void);

/* Each of these is for what the inline functions below cannot do. */
void sim_log_new_step(struct sim_call call);
void sim_log_new_access(const struct sim_access *access);
void sim_log_meeting(const struct sim_thread *thread);

static inline struct sim_warp_log *sim_log_of(const struct sim_thread *thread)
{
    struct sim_counted_block *block = thread->block->follower;
    return &block->warps[thread->rank / SIM_WARP_SIZE];
}

/** Returns false, having done nothing, unless an earlier lane took the same step here. */
static inline bool sim_log_known_step(struct sim_call call)
{
    const struct sim_thread *thread = sim_current;
    struct sim_lane_log *lane = &sim_log_of(thread)->lanes[sim_lane(thread)];
    if (lane->way->events[lane->at]->key != sim_call_path(thread, call))
        return false;
    lane->at++;
    return true;
}

static inline unsigned sim_field_gap(const struct sim_lane_log *lane,
                                     const struct sim_access *access)
{
    const size_t padding = access->offset - lane->last_end;
    return access->kind == SIM_WRITE && padding < access->bytes &&
                   access->bytes <= sizeof(double) && !access->is_of_tile
               ? (unsigned)padding + 1
               : 0;
}

static inline uint64_t sim_access_key(const struct sim_lane_log *lane,
                                      const struct sim_access *access)
{
    const uint64_t details = access->bytes + ((uint64_t)access->offset >> 32 << 32) +
                             ((uint64_t)sim_field_gap(lane, access) << 48) +
                             ((uint64_t)access->kind << 56);
    return sim_call_path(sim_current, access->call) * 0x9e3779b97f4a7c15ULL +
           details * 0xbf58476d1ce4e5b9ULL + (uintptr_t)access->region;
}

static inline void sim_log_offset(struct sim_warp_log *warp, struct sim_lane_log *lane,
                                  const struct sim_access *access)
{
    warp->rows[lane->row++][sim_lane(sim_current)] = (uint32_t)access->offset;
    if (access->region->space != SIMCC_CONSTANT)
        lane->last_end = access->offset + access->bytes;
}

/** Likewise, for an access. */
static inline bool sim_log_known_access(const struct sim_access *access)
{
    struct sim_warp_log *warp = sim_log_of(sim_current);
    struct sim_lane_log *lane = &warp->lanes[sim_lane(sim_current)];
    if (lane->way->events[lane->at]->key != sim_access_key(lane, access))
        return false;
    lane->at++;
    sim_log_offset(warp, lane, access);
    return true;
}
