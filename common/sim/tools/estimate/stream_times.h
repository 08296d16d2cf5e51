/** @file
 *  When a real GPU would start and finish each stream's work, and how long the host would wait.
 *
 *  Any pointer may stand for a stream. One that was never announced is the legacy default one. */
#pragma once
#include "tools/estimate/engines.h"

/** A blocking stream waits for the legacy default stream, which waits for it. */
void sim_time_new_stream(const void *stream, bool is_blocking);

/** The launch that has just run, or been skipped, was in @p stream. */
void sim_time_launch(const void *stream);
/** A library makes so many @p launches, which take the whole GPU for this time in all. */
void sim_time_library(const void *stream, const char *name, double microseconds, int launches);
void sim_time_graph_launch(const void *stream);
void sim_time_instantiation(size_t nodes);
void sim_time_copy(const void *stream, void *to, const void *from, size_t bytes, bool is_async);
void sim_time_fill(const void *stream, void *to, size_t bytes);
void sim_time_allocation(size_t bytes, bool is_pinned);
void sim_time_free(size_t bytes, bool is_pinned);

struct sim_event_time {
    sim_time reached; /**< On the estimated line. */
    sim_time told;    /**< The same, unless timers are real. */
};

/** An event is recorded. */
struct sim_event_time sim_time_event(const void *stream);
float sim_elapsed_milliseconds(sim_time start, sim_time end);

/** When the stream's work so far ends, and a wait for that which takes the host no time. */
sim_time sim_time_reached(const void *stream);
void sim_time_follows(const void *stream, sim_time time);

void sim_time_stream_waits(const void *stream, sim_time event);
void sim_time_wait_for_event(sim_time event);
void sim_time_wait_for_stream(const void *stream);
void sim_time_wait_for_all(void);
