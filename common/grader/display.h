/** @file
 *  How marks look on a student's terminal. */
#pragma once
#include "mark.h"

/** One line of a table of exercises. @p state is coloured by @p passed, on a terminal. */
void print_row(const struct exercise *exercise, const char *state, bool passed);
/** The row for a mark. */
void print_mark(const struct exercise *exercise, const struct mark *mark);
/** The command to type for @p target, such as `make hint EX=7`, with any settings it needs. */
struct path make_command(const char *target, const struct exercise *exercise);
