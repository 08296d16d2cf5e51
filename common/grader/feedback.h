/** @file
 *  Picks the first thing to fix out of what a compiler or an exercise's program wrote. */
#pragma once
#include "mark.h"
#include "sandbox.h"

/** Adds a line, or as much of it as fits. */
__attribute__((format(printf, 2, 3))) void add_feedback(struct mark *mark, const char *format, ...);

/** The mark for a file that could not be read, for the errno value @p cause. */
struct mark explain_unreadable(const struct answer *answer, int cause);

/** The mark for a failed build. Cuts its messages into lines. */
struct mark explain_build(const struct answer *answer, struct outcome *build);

/** The mark for a run, which @p vouched for the answer or did not. Cuts its output into lines. */
struct mark explain_run(const struct answer *answer, struct outcome *run, bool vouched);
