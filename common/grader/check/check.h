/** @file
 *  What an exercise's driver uses to test an answer. The first check that fails prints why and
 *  ends the program, so a student sees one thing to fix. */
#pragma once
#include "simcc.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The driver defines this. It runs once in each round: in a new process, on fresh data, and with
 *  the threads and blocks in another order. */
void check_exercise(void);
/** The same for `private/NAME.cuh`, which the handout leaves out. It is compiled after the driver.
 */
void check_private_cases(void);

enum { CHECK_ROUNDS = 4 };
/** From 0 to CHECK_ROUNDS - 1. A slow case can keep to one round. */
int check_round(void);

/** Starts a case. Its description completes "With ...", and its counts start from zero. */
__attribute__((format(printf, 1, 2))) void check_case(const char *format, ...);

/** Starts a part that has points of its own, as in `if (check_points(3, "small sizes")) { ... }`.
 *  It lasts until the next part starts, and a failure in it loses only its points. It returns false
 *  in the runs that follow such a failure. @p name is the same in every round. */
__attribute__((warn_unused_result)) int check_points(double points, const char *name);

/** Fails the answer. @p kind is one word, such as `wrong-value`. */
__attribute__((format(printf, 2, 3), noreturn)) void check_fail(const char *kind,
                                                                const char *format, ...);

/** Says what is wrong as check_fail() does, but lets the checks go on. If nothing fails, the answer
 *  keeps @p share of its points, from 0 to 1. The lowest share counts. */
__attribute__((format(printf, 3, 4))) void check_partial(double share, const char *kind,
                                                         const char *format, ...);

/** Gives @p text in place of the simulator's general advice on findings of this @p kind. */
void check_advise(const char *kind, const char *text);

/** A seeded random number from @p low to @p high, both included. */
int check_random(int low, int high);
/** The same, from @p low up to @p high. */
double check_random_real(double low, double high);
/** Like check_random(), but the same under every seed. Use it for sizes and shapes, so that whether
 *  a bug shows does not depend on the seed. */
int check_size(int low, int high);

/** Zeroed host memory that lasts until the round ends. */
void *check_memory(size_t count, size_t item_bytes);
/** The same, for ints. */
int *check_values(int count);
/** The same, filled by check_random(). */
int *check_random_values(int count, int low, int high);

/** What an output holds until the answer writes it. */
enum { CHECK_UNWRITTEN = -1515870811 };

/** Compares what the first @p threads threads of a block hold, @p items values each. */
void check_threads(const int *got, const int *expected, int threads, int items);
/** Compares the array called @p name. */
void check_array(const char *name, const int *got, const int *expected, int count);

/** A result may differ from the expected value by `absolute + relative * |expected|`. */
struct check_tolerance {
    double absolute, relative;
};

/** An array of numbers of any type. exercise.cuh fills this in. */
struct check_layout {
    enum { CHECK_SIGNED, CHECK_UNSIGNED, CHECK_REAL } kind;
    size_t item_bytes;
    size_t count;
    size_t columns; /**< 0 unless it has two dimensions. */
};
void check_numbers(const char *name, const void *got, const void *expected,
                   struct check_layout layout, struct check_tolerance tolerance);

/** The bytes of the exercise's data file called @p name, with a NUL after them. */
const char *check_file(const char *name, size_t *bytes);
/** The numbers in a data file of text, row after row. */
const double *check_file_numbers(const char *name, int *rows, int *columns);

/** Call this in a case, just before the answer's host function, if the task asks for a kernel. The
 *  answer then fails if the case comes out right with every launch skipped, or if it copies its
 *  input to the host and other values back. */
void check_needs_kernel(void);

/** Shows the judge something that came from the answer, such as what a host function returned.
 *  Call it before the driver looks at the value. Downloads, comparisons and counts do so already.
 */
void check_observe(void *data, size_t bytes);
/** Whether this process does the comparing. If not, the expected values are never read, so a driver
 *  can leave them unset: that saves time, and keeps them out of the answer's process. */
int check_is_judge(void);

/** Fails if @p used is over @p limit. Budgets apply on the simulator only. */
void check_budget(const char *what, unsigned long long used, unsigned long long limit);
/** One step of a budget: over @p limit, the answer keeps only @p share of its points. */
void check_budget_step(const char *what, unsigned long long used, unsigned long long limit,
                       double share);

/** Fails if the simulator has found a fault. */
void check_findings(void);
/** The counts of this case's launches. Call it once for each case. All zero on a GPU. */
struct simcc_cost check_take_cost(void);
/** The estimated time of the calls since start_span(), with copies and streams. Zero on a GPU. */
struct simcc_span check_take_span(void);

/** Shows the answer all of the card's SMs, so that a grid which is sized by them gets the right
 *  `estimated_ns`. Call it before the first case. */
void check_use_all_sms(void);
/** Whether counts are taken and budgets apply. */
int check_is_simulated(void);
/** Makes the launches that follow run in another order. A GPU picks its own. */
void check_set_schedule(unsigned long long seed);

/** For driver.cuh: fails with @p error, the text of a CUDA error, unless this run ignores those. */
void check_cuda_failed(const char *error);
/** For driver.cuh: this device memory holds input. */
void check_uploaded(const void *device, size_t bytes);

#ifdef __cplusplus
}
#endif
