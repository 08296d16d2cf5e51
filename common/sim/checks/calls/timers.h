/** @file
 *  Timers that miss their kernel: a launch returns at once, so the host has to wait before it
 *  stops one. */
#pragma once
#include "checks/race/timeline.h"

/** The current work is a kernel. */
void sim_note_launch(void);
/** Host code reads a clock. It need not be in a host call. */
void sim_note_clock_read(void);
/** The host asks whether some work has finished, and so knows that it may not have. */
void sim_note_query(void);
/** Call when the program ends. */
void sim_report_timers(void);

/** The latest kernel, unless the host has waited for it. An event keeps this when it is recorded.
 */
struct sim_work *sim_running_kernel(void);
/** The program asks for the time between two events. @p running is what the second has kept. */
void sim_check_timed_events(const struct sim_mark *start, const struct sim_mark *end,
                            const struct sim_work *running);
/** It asks before it has waited for this one. */
void sim_report_early_timer(const struct sim_mark *mark);
