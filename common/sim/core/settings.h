/** @file
 *  The SIMCC_* environment variables, read once before main. */
#pragma once
#include "simcc.h"
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** The seeds that start blocks and threads in order of rank, and in the reverse order. */
enum { SIM_DEFAULT_SEED = 1, SIM_REVERSING_SEED = 2 };

enum sim_check { SIM_CHECK_ALL, SIM_CHECK_SAMPLE, SIM_CHECK_NONE };

enum { SIM_USUAL_STEPS = 1 << 30 };

struct sim_settings {
    uint64_t seed;
    uint64_t step_limit; /**< Steps with no progress after which a kernel counts as endless. */
    size_t memory_bytes, stack_bytes;
    enum sim_check check;
    unsigned cores; /**< For unchecked blocks. 0 means all that the process may use. */
    bool strict, trace, lists_leaks;
    bool names_card;      /**< SIMCC_CARD is set. */
    bool wants_all_sms;   /**< See simcc_use_all_sms(). */
    bool has_timers;      /**< The program has a call that reads one. */
    bool has_real_timers; /**< They tell this computer's time. */
    enum simcc_cost_mode cost;
    const char *cost_file; /**< See simcc_set_cost_file(). */
    void (*line_watcher)(const char *file, int line, const struct simcc_cost *cost);
    char *svg_path;
    const char *roofline_path, *time_line_path;
    FILE *report_stream; /**< For traces and cost tables. */
};

extern struct sim_settings sim_settings;

static inline bool sim_timers_tell_estimates(void)
{
    return sim_settings.has_timers && !sim_settings.has_real_timers;
}

/** Whether a timer or a picture will show what a GPU would take. */
static inline bool sim_shows_times(void)
{
    return sim_timers_tell_estimates() || sim_settings.roofline_path || sim_settings.time_line_path;
}
