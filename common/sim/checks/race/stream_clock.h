/** @file
 *  A vector clock with a time for each stream.
 *
 *  A program may have thousands of streams, whose clocks differ little. So a clock is a tree that
 *  shares its branches with other clocks, and an operation visits only those that differ. */
#pragma once
#include <stddef.h>
#include <stdint.h>

enum { SIM_MOST_STREAMS = 1 << 24 };

/** Zeroed, all its times are 0. */
struct sim_clock {
    struct sim_clock_node *root;
};

uint64_t sim_clock_time(const struct sim_clock *clock, size_t stream);
/** @p time must be later than the one that it replaces. */
void sim_advance_clock(struct sim_clock *clock, size_t stream, uint64_t time);
/** Each of @p clock's times becomes the later of the two. */
void sim_join_clock(struct sim_clock *clock, const struct sim_clock *other);
void sim_clear_clock(struct sim_clock *clock);
