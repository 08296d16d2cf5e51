/** @file
 *  An answer's two programs, each in its sandbox, and single runs of them. */
#pragma once

#include "grader/check/protocol.h"
#include "grader/marking/build.h"
#include "grader/marking/round_log.h"

struct programs {
    const struct answer *answer;
    struct driver driver;
    bool on_gpu, is_built;
    struct sandbox runner, judge;
};

/** What protocol.h lets one ask of a program. */
struct run {
    int round;
    unsigned flags;
    int focus;
    const char *less;         /**< The counts for REQUEST_LESS, each after a space. */
    const char *failed_parts; /**< A line for each, or null. */
    const char *settings[3];  /**< More for its environment, up to a null. */
};

/** Returns a pass if the answer could be built. Close them either way. */
struct mark open_programs(struct programs *programs, const struct answer *answer, bool on_gpu);

void close_programs(struct programs *programs);

/** What a program reads on its standard input. The caller frees it. */
char *request_for(const struct programs *programs, const struct run *run);

/** The simulator's settings for a round, each as NAME=value. */
struct simulator_settings {
    struct ww_phrase items[4];
} settings_for(const struct exercise *exercise, int round);

/** The runner writes @p record, and the judge reads it. */
struct round_log run_runner(const struct programs *programs, struct run run, FILE *record);
struct round_log run_judge(const struct programs *programs, struct run run, FILE *record);
