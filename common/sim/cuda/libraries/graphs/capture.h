/** @file
 *  Stream capture: a stream's work becomes a graph's nodes, and is not done. */
#pragma once
#include "cuda/libraries/graphs/graph.h"

struct sim_capture {
    cudaGraph_t graph;
    unsigned long long id;
    const struct sim_timeline *origin;
    enum cudaStreamCaptureMode mode;
    const void *thread; /**< Something of the host thread's own that began it. */
    struct sim_place place;
    bool is_broken;
    /** What that thread has meanwhile given to streams that are not captured. */
    struct sim_escape {
        struct sim_task *task;
        bool in_default_stream;
    } * escapes;
    size_t escape_count, escape_capacity;
    struct sim_capture *next;
};

/* ---- Findings ---- */

/** @p call has broken the capture with this @p status. @p demand is what it asked for. */
void sim_report_broken_capture(const struct sim_capture *capture, const char *call,
                               cudaError_t status, enum sim_demand demand);
/** The capture has ended, and the stream in which @p last ran has not been waited for. */
void sim_report_unjoined(const struct sim_task *last);
void sim_report_escapes(const struct sim_capture *capture);
/** A call about captures has been refused, and has changed nothing. */
void sim_report_capture_call(const char *problem, const char *advice);
