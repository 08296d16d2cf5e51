/** @file
 *  The tally of checks, and the verdict. */
#pragma once

#include "array_view.h"

/** Counts one check. @p expected and @p got are JSON values. */
void report_check(const char *name, const char *expected, const char *got, bool holds);
/** Adds @p values to the JSON result. */
void report_result(struct array_view values);
bool report_has_failures(void);
/** Prints the verdict line or the JSON object. Returns whether every check held. */
bool report_print(const char *sample, const char *device, bool has_profile);
