/** @file
 *  A name from a part of CUDA that the simulator lacks must not stop a build. When the compiler
 *  misses one, simcc declares it and compiles again: a function then ends the program if it is
 *  called. The compiler decides, since only it knows which names are the program's own. */
#pragma once
#include "simcc/base/list.h"

/** Adds to @p names those that the compiler's @p messages miss. Returns whether any is new. */
bool note_missing_names(const char *messages, struct list *names);

/** Adds the macros by which the stand-in headers declare them. */
void declare_missing_names(struct list *command, const struct list *names);
