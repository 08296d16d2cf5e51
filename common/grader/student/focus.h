/** @file
 *  Picks the case that `step`, `cost` and `debug` look into. It is never a private one. */
#pragma once

#include "grader/marking/runs.h"

struct focus {
    struct programs programs;
    struct run run;   /**< It repeats the case. */
    struct mark mark; /**< A pass if every public case passes. */
    char title[400];  /**< As in `28_tiled_multiply, with m = 16, k = 32 and n = 16`. */
};

/** Builds the student's answer to EX, finds the first public case that it fails, or else a small
 *  one, says which, and returns what @p look returns. It fails if the answer cannot be built. */
enum status look_into_answer(const struct course *course, enum status (*look)(struct focus *focus));
