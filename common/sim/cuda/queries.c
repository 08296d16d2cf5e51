/** @file
 *  When a query finds that work has finished.
 *
 *  A GPU is seldom done when the host first asks, and only an answer of cudaSuccess orders
 *  anything. So work is not ready until the host has slept, or has kept asking on one line. */
#include "checks/calls/timers.h"
#include "core/fatal.h"
#include "core/lookup.h"
#include "cuda/calls.h"

enum {
    REFUSALS = 3,
    MOST_REFUSALS_IN_A_ROW = 10000, /**< For a loop that asks about something new each time. */
    LONG_SLEEP = 10 * 1000 * SIM_MICROSECOND
};

/** How often each line has asked about each serial. */
static struct sim_lookup counts;
static int *last_count;
static int refusals_in_a_row;
/** The last serial from before a long sleep. Any thread writes it, without the host's lock. */
static _Atomic uint64_t slept_after;

bool sim_has_slept_since(uint64_t serial)
{
    return serial <= slept_after;
}

bool sim_is_ready(uint64_t unfinished)
{
    last_count = NULL;
    if (!unfinished)
        return true;
    const uint64_t key = sim_mix(unfinished, (uintptr_t)sim_kept_place(sim_host_place()));
    last_count = sim_lookup_item(&counts, key, sizeof *last_count);
    if (!sim_has_slept_since(unfinished) && ++*last_count <= REFUSALS &&
        ++refusals_in_a_row <= MOST_REFUSALS_IN_A_ROW)
        return false;
    refusals_in_a_row = 0;
    return true;
}

void sim_ignore_query(void)
{
    if (last_count)
        *last_count = refusals_in_a_row = 0;
}

void sim_note_sleep(sim_time length)
{
    if (length >= LONG_SLEEP)
        slept_after = sim_last_serial();
}

void sim_forget_queries(void)
{
    last_count = NULL;
    refusals_in_a_row = 0;
    if (counts.count)
        sim_lookup_clear(&counts, free);
}
