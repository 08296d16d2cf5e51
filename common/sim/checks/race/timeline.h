/** @file
 *  What is ordered between streams and the host.
 *
 *  All work runs at once, in the order of its calls. But the host and each stream have a vector
 *  clock, which says what a GPU would be sure to have finished. Its times are serials, which count
 *  the calls to all streams. */
#pragma once
#include "base/text.h"
#include "checks/race/stream_clock.h"
#include "core/place.h"

/** A stream's work, in order. */
struct sim_timeline;

/** A point in a timeline, as an event holds it. Zeroed, it has not been recorded. */
struct sim_mark {
    struct sim_clock clock;
    struct sim_timeline *timeline;
    uint64_t serial;
    uint64_t first_serial; /**< Of its first record, which tells one event from another. */
    uint64_t last_work;    /**< The serial of the latest work that is before it, or 0. */
    const struct sim_place *place;
};

/** The last call with which the host or a stream waited, to explain why that was not enough. */
struct sim_wait_call {
    uint64_t serial;
    const struct sim_timeline *timeline; /**< Null for an event that was not recorded. */
    bool for_event;
    struct sim_place place;
    uint64_t event;                      /**< Its sim_mark::first_serial. */
    const struct sim_place *recorded_at; /**< For an event. */
};

/** A launch, a copy or a fill. */
struct sim_work {
    struct sim_timeline *timeline;
    uint64_t serial;
    struct ww_phrase name;
    struct sim_place place;
    struct sim_issuer issuer; /**< Without its place. */
    size_t users;
    uint64_t last_race;  /**< The serial of the last work that was found to race with it. */
    uint64_t awaited_by; /**< That of the last kernel that has waited for a flag that it wrote. */
    bool raced_with_host, has_releases;
};

/** The default stream's. It waits for all blocking streams, and they wait for it. */
struct sim_timeline *sim_default_timeline(void);
struct sim_timeline *sim_new_timeline(bool blocking);
bool sim_has_made_streams(void);
/** Its work so far goes on. */
void sim_end_timeline(struct sim_timeline *timeline);

/** Adds work to a timeline. It is the current work until the next begins. */
void sim_begin_work(struct sim_timeline *timeline, struct ww_phrase name,
                    const struct sim_place *place);
struct sim_work *sim_current_work(void);
/** Makes @p holder keep @p work, which may be null, and let go of what it kept before. */
void sim_hold_work(struct sim_work **holder, struct sim_work *work);
void sim_release_work(struct sim_work *work);

void sim_set_mark(struct sim_mark *mark, struct sim_timeline *timeline);
void sim_clear_mark(struct sim_mark *mark);
/** Later work in @p waiter, or with null the host, comes after @p mark. */
void sim_wait_for_mark(struct sim_timeline *waiter, const struct sim_mark *mark);
void sim_host_waits_for(struct sim_timeline *timeline);
void sim_host_waits_for_work(const struct sim_work *work);
void sim_host_waits_for_all(void);
/** Until it is called with null, host code runs as a callback in @p timeline. */
void sim_run_host_in(struct sim_timeline *timeline);
bool sim_is_in_callback(void);

bool sim_is_before_current_work(const struct sim_work *work);
bool sim_is_before_host_code(const struct sim_work *work);
/** Whether it is before all that may yet happen, anywhere. */
bool sim_is_finished(const struct sim_work *work);
bool sim_all_is_finished(void);
/** The serial of something that sim_host_waits_for() would wait for, or 0 if there is nothing. */
uint64_t sim_unfinished_in(const struct sim_timeline *timeline);
/** The mark's serial, or 0 if the host has nothing to wait for. */
uint64_t sim_unfinished_mark(const struct sim_mark *mark);
/** The serial of the latest call. */
uint64_t sim_last_serial(void);

/** That of @p timeline, or with null the host's. */
const struct sim_wait_call *sim_last_wait(const struct sim_timeline *timeline);
/** Whether an earlier record of the event would have made @p wait a wait for @p work. */
bool sim_was_replaced(const struct sim_wait_call *wait, const struct sim_work *work);
