/** @file
 *  What an exercise's driver uses to test an answer. The first check that fails prints why and
 *  ends the program, so a student sees one thing to fix. */
#pragma once
#include "simcc.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The driver defines this. It runs once for each schedule, on fresh data each time. */
void check_exercise(void);

/** Starts a case. Its description completes "With ...", and its counts start from zero. */
__attribute__((format(printf, 1, 2))) void check_case(const char *format, ...);

/** Fails the answer. @p kind is one word, such as `wrong-value`. */
__attribute__((format(printf, 2, 3), noreturn)) void check_fail(const char *kind,
                                                                const char *format, ...);

/** A seeded random number from @p low to @p high, both included. */
int check_random(int low, int high);

/** Zeroed host memory that lasts until the next case starts. */
int *check_values(int count);
/** The same, filled by check_random(). */
int *check_random_values(int count, int low, int high);

/** What an output holds until the answer writes it. */
enum { CHECK_UNWRITTEN = -1515870811 };

/** Compares what the first @p threads threads of a block hold, @p items values each. */
void check_threads(const int *got, const int *expected, int threads, int items);
/** Compares the array called @p name. */
void check_array(const char *name, const int *got, const int *expected, int count);

/** Fails if @p used is over @p limit. Budgets apply on the simulator only. */
void check_budget(const char *what, unsigned long long used, unsigned long long limit);

/** Fails if the simulator has found a fault. */
void check_findings(void);
/** The counts of this case's launches. Call it once for each case. All zero on a GPU. */
struct simcc_cost check_take_cost(void);
/** Whether counts are taken and budgets apply. */
int check_is_simulated(void);
/** Makes the launches that follow run in another order. A GPU picks its own. */
void check_set_schedule(unsigned long long seed);

#ifdef __cplusplus
}
#endif
