/** @file
 *  A trace as a picture: a column for each thread, a row for each step, an arrow for each read. */
#pragma once
#include "analysis/trace_steps.h"

/** Replaces the file @p path, or leaves it as it was and exits with status 2. */
void sim_save_svg(const struct sim_trace *trace, const char *path);
