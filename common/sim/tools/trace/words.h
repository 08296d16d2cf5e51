/** @file
 *  What a trace and its picture call values, steps and the launch. */
#pragma once
#include "report/listing.h"
#include "tools/trace/steps.h"

/** `42`, `0.25`, or a struct's words, as in `2.5,7`. It is ASCII. */
struct ww_phrase sim_value_text(const struct sim_value *value);
/** `loaded from values[t]`, `stored in total` or `passed to a shuffle`. */
struct ww_phrase sim_step_title(const struct sim_step *step);
/** `shuffle up by 2`, `read sums from t - 4` or `block barrier`. */
struct ww_phrase sim_cause_title(const struct sim_row *row);
/** `load from values`, `shuffle up by 2`: what happens in one row, whatever its kind. */
struct ww_phrase sim_row_title(const struct sim_row *row);
struct sim_line sim_row_line(const struct sim_row *row);

/** Whether the step's title does not tell which element each thread touched. */
bool sim_needs_indices(const struct sim_step *step);
/** `values[7]`, of an event that touches memory. No two addresses have the same name. */
struct ww_phrase sim_touched_name(const struct sim_event *event);
/** `[7]` or `[2][7]`, of an event that touches memory. */
struct ww_phrase sim_index_text(const struct sim_event *event);

/** `16 threads`, or `8x8 threads by rank, only block 0 of 4`. */
struct ww_phrase sim_traced_block_text(void);
/** A sentence on why the trace ends before the block did, or has no steps. Else it is empty. */
struct ww_phrase sim_trace_ending(const struct sim_trace *trace);
