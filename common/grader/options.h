/** @file
 *  The grader's settings. grader.mk fills them from the make variables of the same names. */
#pragma once
#include <stdbool.h>

#define DEFAULT_ANSWERS "answers"

struct options {
    const char *answers;      /**< ANSWERS: the folder of one student's answers. */
    const char *course;       /**< COURSE: the list of exercises and points, or its folder. */
    const char *exercise;     /**< EX: a number or a name, or null for all. */
    const char *json;         /**< JSON: where to write Gradescope's results, or null. */
    const char *metadata;     /**< Gradescope's submission_metadata.json, or null. */
    const char *submissions;  /**< SUBMISSIONS: a folder or an archive of hand-ins. */
    const char *roster;       /**< ROSTER: the CSV file that lists the class, or null. */
    const char *platform;     /**< PLATFORM: who named the hand-ins, or null to work that out. */
    const char *assignment;   /**< ASSIGNMENT: the column of Canvas's gradebook. */
    const char *csv;          /**< CSV: where to write the gradebook. */
    const char *run_as;       /**< RUN_AS: the user who compiles and runs answers, or null. */
    const char *nvcc;         /**< The command that also builds answers for a GPU, or null. */
    unsigned long long seed;  /**< SEED: picks the data. */
    bool has_seed;            /**< It was given, or picked. */
    unsigned long long block; /**< BLOCK: the rank of the one that `step` shows. */
    bool mutants;             /**< MUTANTS */
    int jobs;                 /**< JOBS: how many answers are marked at a time. */
    int time_limit;           /**< TIME_LIMIT: processor seconds for each answer, or 0. */
    const char *feedback;     /**< FEEDBACK: the folder for the students' feedback, or null. */
    const char *library;      /**< Where Warpwise's own exercises are. */
    const char *build;        /**< BUILD: where pages, the handout and the autograder go. */
    const char *operand;      /**< The word after the command, or null. */
    bool in_browser;          /**< There is no command to type. */
    bool from_make;           /**< Commands are to be spelled as make's targets. */
};

extern struct options options;

/** COURSE, if it is not set. */
const char *usual_course(void);

void set_seed(const char *text);
/** Sets a seed that no student can know, unless one was given. */
void pick_private_seed(void);

/** Fills `options`, and returns the command. */
const char *parse_options(int argc, char **argv);
