/** @file
 *  Which lines of an answer spend a budget that it has exceeded.
 *
 *  A driver may make a budget of any counts, in any way. So the judge is asked once for each line,
 *  with that line's counts taken off, and what the budget's use falls by is the line's part. */
#pragma once

#include "grader/marking/runs.h"

/** Adds them to @p mark, which @p judge has given for an exceeded budget in a public @p run. */
void add_spenders(struct mark *mark, const struct programs *programs, struct run run,
                  const struct round_log *judge);
