/** @file
 *  Marks one answer: builds it, runs it, has it judged, and says what to fix first. */
#pragma once
#include "grader/course/course.h"

struct mark {
    bool passed;
    double share;        /**< Of the exercise's points: 1 for a pass, and usually 0 otherwise. */
    char reason[32];     /**< Why not, in one word: `missing`, `race`, `wrong-value` and so on. */
    int in_case;         /**< The case that the reason is about, from 1, or 0. */
    bool is_private;     /**< That case is a private one. */
    char late[32];       /**< Such as `2 days late`, or empty. */
    double penalty;      /**< The share of what it earns that is taken off for that. */
    bool holds_expected; /**< An audit found expected values in the answer's process. */
    char feedback[4096]; /**< Whole lines of printable UTF-8. */
};

/** When an answer was handed in. */
struct timing {
    time_t handed_in;                           /**< 0 if that is not known. */
    time_t extension;                           /**< In seconds. */
    enum { NO_VERDICT, ON_TIME, LATE } verdict; /**< The platform's own. */
};

struct answer {
    const struct exercise *exercise;
    const char *file;    /**< As feedback shows it. */
    const char *text;    /**< Null if it could not be read. */
    int cause;           /**< Why not, as an errno value. EPERM is for a refused archive. */
    const char *note;    /**< Why this file was chosen, if it needs saying, or null. */
    const char *student; /**< In a class, whose it is. Otherwise null. */
    struct timing timing;
    bool handed_in;      /**< It is someone else's. */
    bool is_audited;     /**< It is a solution, by which its driver is being tried. */
    bool is_public_only; /**< Its programs hold nothing of the private cases. */
};

struct mark mark_answer(const struct answer *answer);

double points_for(const struct exercise *exercise, const struct mark *mark);

/** Gives up unless a program can be built and run in the sandbox, so that a fault of the machine
 *  never shows as a class's wrong answers. */
void require_working_tools(void);
