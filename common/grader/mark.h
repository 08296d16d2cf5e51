/** @file
 *  Marks one answer: compiles it after its driver, runs it, and says what to fix first. */
#pragma once
#include "course.h"

struct mark {
    bool passed;
    char reason[32];     /**< Why not, in one word: `missing`, `race`, `wrong-value` and so on. */
    char feedback[3072]; /**< Whole lines of printable UTF-8. */
};

struct answer {
    const struct exercise *exercise;
    struct path file;
    bool handed_in; /**< It is someone else's: follow no link, and show no folder. */
};

struct mark mark_answer(const struct answer *answer);

/** Gives up unless a program can be built and run in the sandbox, so that a fault of the machine
 *  never shows as a class's wrong answers. */
void require_working_tools(void);
