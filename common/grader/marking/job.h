/** @file
 *  One run of a compiler or of a program, and how it ended. */
#pragma once
#include <stdbool.h>
#include <stdio.h>

enum job_kind {
    AS_COMPILER, /**< May start processes. */
    AS_ANSWER,
    AS_STEPPED_ANSWER, /**< May start processes too, as the stepper runs copies of it. */
    AS_GPU_TOOL        /**< Only time is limited, as CUDA reserves terabytes of address space. */
};

enum ending {
    EXITED,
    CRASHED,
    OUT_OF_TIME,       /**< The processor time of this job. */
    OUT_OF_TOTAL_TIME, /**< That of all the answer's jobs. */
    ASLEEP,            /**< It waited for something, and used no processor time. */
    OUT_OF_MEMORY,
    TOO_MUCH_OUTPUT
};

struct job {
    enum job_kind kind;
    const char *const *command;  /**< It ends with null. */
    const char *const *settings; /**< NAME=value for the environment, likewise, or null. */
    const char *input;           /**< A short text to read, or null. */
    FILE *record;                /**< Becomes RECORD_DESCRIPTOR, unless it is null. */
    int seconds;                 /**< Processor time, or 0 for the usual limit. */
};

struct outcome {
    enum ending ending;
    int code;  /**< The exit status, or the signal of a crash. */
    int limit; /**< The seconds or megabytes that were exceeded. */
    char *printed, *errors;
};
