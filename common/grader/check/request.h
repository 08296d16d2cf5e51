/** @file
 *  What the grader has asked of this round. */
#pragma once
#include "check.h"
#include "protocol.h"

#include <stdbool.h>

enum { CHECK_COUNTS = sizeof(struct simcc_cost) / sizeof(unsigned long long) };

union check_counts {
    struct simcc_cost cost;
    unsigned long long counts[CHECK_COUNTS];
};

struct check_request {
    unsigned long long seed;
    int round;
    unsigned flags;
    double over_budget_share;
    int focus;
    struct budget_step steps[BUDGET_STEPS];
    union check_counts less;
};
extern struct check_request check_request;

/** Fills it in from standard input. Returns false if that holds no request. */
bool check_read_request(void);
bool check_was_asked(enum request_flag flag);
/** Whether the part of this name has failed in an earlier run. */
bool check_has_failed(const char *part);
