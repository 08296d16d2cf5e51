/** @file
 *  Runs a compiler or an answer within limits, and confined to a scratch folder. */
#pragma once
#include "grader/course/course.h"
#include "grader/marking/job.h"

enum {
    COMPILER_SECONDS = 20, /**< Processor time, for each of its processes. */
    MEMORY_LIMIT_MB = 600, /**< Resident in each process, with the usual device memory. */
    OUTPUT_LIMIT_MB = 4    /**< For each of an answer's two streams. */
};

struct sandbox {
    struct path folder;
    const struct terms *terms;
    int total_seconds; /**< Of processor time, for all jobs until the last sandbox is closed. */
};

/** The memory that each process of a job may have. */
int megabytes_for(const struct terms *terms);

/** On the monotonic clock. */
double seconds_now(void);

/** With null @p terms, it is for work of our own, which TIME_LIMIT does not apply to. Until it is
 * closed, an interrupt waits for the scratch folder to be removed. */
struct sandbox open_sandbox(const struct terms *terms);
/** Sandboxes close in the opposite order to that in which they were opened. */
void close_sandbox(const struct sandbox *sandbox);
/** Whether such an interrupt is waiting, so that a job may have been cut short. */
bool is_interrupted(void);

struct path sandbox_path(const struct sandbox *sandbox, const char *name);
/** Writes the file @p name, in place of any that is there. */
void add_to_sandbox(const struct sandbox *sandbox, const char *name, const char *text);
/** The start of a file that a job wrote, or an empty text. The caller frees it. */
char *read_from_sandbox(const struct sandbox *sandbox, const char *name);

/** A file with no name that lies in memory, so that a full disk cannot cut it short. */
FILE *open_memory_file(void);

/** Gives up if the job fails by a fault of the machine. */
struct outcome run_in_sandbox(const struct sandbox *sandbox, const struct job *job);
/** Jobs between these two only explain a mark. They have a total time of their own, and take none
 *  of the answer's. Give the second what the first returned. */
double pause_total_time(void);
void resume_total_time(double spent);

/** Whether a job has failed in a way that a passing fault could explain, since this was last asked.
 */
bool take_doubt(void);
bool succeeded(const struct outcome *outcome);
void free_outcome(struct outcome *outcome);
