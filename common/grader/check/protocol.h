/** @file
 *  How the grader and an exercise's two programs talk.
 *
 *  The *runner* is the driver with the answer. It writes down all that the driver learns from the
 *  answer, as a record. The *judge* is the driver alone. It makes the same data, reads the record
 *  in place of running anything, and does the comparing. So the only thing that earns a pass is a
 *  record that holds the right values.
 *
 *  Each program reads a request from standard input, and adds lines to a log in its folder. */
#pragma once

/** The runner writes the record here, and the judge reads it. */
enum { RECORD_DESCRIPTOR = 3 };

enum { BUDGET_STEPS = 8, MOST_PARTS = 32, PART_NAME_BYTES = 64 };

/** An answer that uses up to @p times a budget keeps @p share of its points. */
struct budget_step {
    double times, share;
};

/** The request's first line has the data's seed, the round, the flags, an over-budget answer's
 *  share, the *focus*, BUDGET_STEPS steps, and the counts that REQUEST_LESS needs. Each further
 *  line names a part to leave out.
 *
 *  The focus is 0, or a case to look into, from 1. The program then ends with that case. */
#define REQUEST_FORMAT "%llu %d %u %lf %d"
#define STEP_FORMAT " %lf %lf"
enum request_flag {
    REQUEST_DECIDE = 1,     /**< Compare: for the judge, and for a run on a GPU. */
    REQUEST_PRIVATE = 2,    /**< Run check_private_cases(), and not check_exercise(). */
    REQUEST_COUNT = 4,      /**< The driver wants counts, which take time. */
    REQUEST_NO_KERNELS = 8, /**< Skip every launch, to see which results need none. */
    REQUEST_AUDIT = 16,     /**< The answer is right: say if the runner has the expected values. */
    /* In the case that has the focus: */
    REQUEST_PAGE = 32,   /**< Write the stepper's page. */
    REQUEST_TABLES = 64, /**< Print the costs of the answer's lines. */
    REQUEST_LINES = 128, /**< Log each line's counts. */
    REQUEST_LESS = 256,  /**< Take the request's counts off those of the record. */
};

#define LOG_FILE "log"
#define FINDINGS_FILE "findings.json" /**< SIMCC_REPORT. */
#define PAGE_FILE "steps.html"
#define TABLES_FILE "costs.txt"
#define ANSWER_VARIABLE "GRADER_ANSWER" /**< The name of the answer's file, for REQUEST_TABLES. */
#define DATA_FOLDER "data"
#define PRIVATE_DATA_FOLDER "private-data"

#define LOG_CASE "case "     /**< Then the bytes of output and of findings so far, and its text. */
#define LOG_FAILED "failed " /**< Then "KIND: text". */
#define LOG_PARTIAL "partial " /**< Then the share that is left, and "KIND: text". */
#define LOG_ADVICE "advice "   /**< Then "KIND: text". */
#define LOG_PART "part "       /**< Then its points and its name. The next case is its first. */
#define LOG_BUDGET "budget "   /**< Then what was used, the limit, and what is counted. */
#define LOG_LAUNCH "launch "   /**< Then the threads of the case's first launch. */
#define LOG_LINE "line "       /**< Then its number, a struct simcc_cost's counts, and its file. */
#define LOG_NEEDS_KERNEL "needs-kernel"
#define LOG_NO_KERNEL "no-kernel" /**< The case came out right with every launch skipped. */
#define LOG_HOLDS_EXPECTED "holds-expected"
#define LOG_DONE "done"
