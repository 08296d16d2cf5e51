/** @file
 *  What happened in one round of a runner or a judge, from its log and the simulator's findings. */
#pragma once
#include "grader/marking/sandbox.h"

/** Something that went wrong. Its text is null if nothing did. */
struct event {
    char kind[32];
    char *text;   /**< A check's "KIND: text", or a finding's lines in compiler format. */
    char *place;  /**< A finding's FILE:LINE. */
    int in_case;  /**< From 1, or 0 before the first. */
    double share; /**< What a partial check leaves. */
};

struct logged_case {
    const char *text;
    size_t printed_before, findings_before;
    double threads; /**< Of its first launch, or 0 if it has none. */
};

struct logged_part {
    const char *name;
    double points;
    int first_case;       /**< From 1. */
    struct event partial; /**< The check in it that left the lowest share. */
};

struct logged_budget {
    char what[80];
    unsigned long long used, limit;
    int in_case;
};

struct round_log {
    struct outcome outcome;
    char *lines;
    struct logged_case *cases;
    int case_count;
    struct logged_part *parts;
    int part_count;
    struct logged_budget *budgets;
    int budget_count;
    char **spenders; /**< What follows each LOG_LINE. */
    int spender_count;
    struct event failure; /**< The check that ended the program. */
    struct event finding; /**< The first that fails an answer. */
    struct event advice;  /**< The first that does not, but that may explain a wrong value. */
    struct event partial; /**< The check outside any part that left the lowest share. */
    char *tips; /**< The driver's advice, as lines "KIND: text" with the latest first, or null. */
    int without_kernel; /**< The first case that came out right with no launch, or 0. */
    bool needs_kernel, holds_expected, done;
};

/** The result takes over the @p outcome and both texts. */
struct round_log read_round_log(const struct exercise *exercise, struct outcome outcome,
                                char *lines, char *findings);
/** The part that holds a case, or null. */
const struct logged_part *part_with_case(const struct round_log *log, int in_case);
void free_round_log(struct round_log *log);
