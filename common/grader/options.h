/** @file
 *  The grader's settings. grader.mk fills them from the make variables of the same names. */
#pragma once
#include <stdbool.h>

#define DEFAULT_ANSWERS "answers"
#define DEFAULT_COURSE "samples/exercises/course.txt"

struct options {
    const char *answers;     /**< ANSWERS: the folder of one student's answers. */
    const char *course;      /**< COURSE: the list of exercises and points. */
    const char *exercise;    /**< EX: a number or a name, or null for all. */
    const char *json;        /**< JSON: where to write Gradescope's results, or null. */
    const char *submissions; /**< SUBMISSIONS: a folder with a folder for each student. */
    const char *csv;         /**< CSV: where to write the gradebook. */
    const char *run_as;      /**< RUN_AS: the user who compiles and runs answers, or null. */
    const char *nvcc;        /**< The command that also builds answers for a GPU, or null. */
    unsigned long long seed; /**< SEED: picks the data and the schedules. */
    int jobs;                /**< JOBS: how many answers are marked at a time. */
    int time_limit;          /**< TIME_LIMIT: seconds on the clock for each answer. */
};

extern struct options options;

/** Fills `options`, and returns the command. */
const char *parse_options(int argc, char **argv);
