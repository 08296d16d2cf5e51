/** @file
 *  A point in a stream that others can wait for. It is an event that costs no time, for the
 *  branches of a graph and for a kernel's children. */
#pragma once
#include "cuda/calls.h"

/** Zeroed, it is before everything. */
struct sim_point {
    struct sim_mark mark;
    sim_time time;
};

static inline void sim_set_point(struct sim_point *point, cudaStream_t stream)
{
    sim_set_mark(&point->mark, sim_timeline_of(stream));
    point->time = sim_time_reached(point->mark.timeline);
}

static inline void sim_follow_point(cudaStream_t stream, const struct sim_point *point)
{
    struct sim_timeline *timeline = sim_timeline_of(stream);
    if (!point->mark.timeline || point->mark.timeline == timeline)
        return;
    sim_wait_for_mark(timeline, &point->mark);
    sim_time_follows(timeline, point->time);
}

/** Later work in @p stream comes after all that is now in @p other. */
static inline void sim_follow_stream(cudaStream_t stream, cudaStream_t other)
{
    struct sim_point end = {0};
    sim_set_point(&end, other);
    sim_follow_point(stream, &end);
    sim_clear_mark(&end.mark);
}
