/** @file
 *  Turns what a compiler, a runner and a judge did into a mark, with the first thing to fix. */
#pragma once
#include "grader/marking/functions.h"
#include "grader/marking/mark.h"
#include "grader/marking/round_log.h"
#include "grader/marking/rules.h"

struct mark full_marks(void);

/** Adds a line, or as much of it as fits. */
__attribute__((format(printf, 2, 3))) void add_feedback(struct mark *mark, const char *format, ...);
/** Adds lines above the others. */
void put_first(struct mark *mark, const char *lines);

struct mark explain_unreadable(const struct answer *answer);
struct mark explain_breach(const struct answer *answer, const struct breach *breach);
struct mark explain_unqualified(const struct answer *answer, const struct function *function);

/** The mark for a failed build. Cuts its messages into lines. */
struct mark explain_build(const struct answer *answer, struct outcome *build);

/** The mark for a round. @p judge is the same as @p runner on a GPU.
 *  Sets @p finished if every check was reached, and none failed outright. */
struct mark explain_run(const struct answer *answer, const struct round_log *runner,
                        const struct round_log *judge, bool is_private, bool *finished);
/** The mark that a @p partial check of the judge's leaves: a pass if it has no text. */
struct mark explain_partial(const struct answer *answer, const struct round_log *runner,
                            const struct round_log *judge, bool is_private,
                            const struct event *partial);
/** The mark for the round in which launches were skipped. */
struct mark explain_run_without_kernels(const struct answer *answer, const struct round_log *judge);

/** Adds the command that would help with a failure in a public case, if there is one. */
void suggest_tool(struct mark *mark, const struct answer *answer);
