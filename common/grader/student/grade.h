/** @file
 *  Marks the student's own answers, in ANSWERS. */
#pragma once
#include "grader/marking/batch.h"

/** The file that has the starter's name, or else one that a platform has renamed. The caller frees
 *  its `file` and its `text`. */
struct answer own_answer(const struct course *course, const struct exercise *exercise);

/** Marks each exercise of @p part, a part of @p course, and remembers the passes. With @p print,
 *  each gets its row. The caller frees the marks. */
struct mark *mark_own_answers(const struct course *course, const struct course *part, bool print);

/** Prints a failed mark's feedback, and how to get a hint. */
void print_failure(const struct exercise *exercise, const struct mark *mark);
