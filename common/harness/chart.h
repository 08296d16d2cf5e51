/** @file
 *  Charts in plain text, 80 columns wide at most. Part of harness.h. */
#pragma once

#include "basics.h"

/** One row of a bar chart: the label, a bar that is full at @p largest, and @p value followed by
 *  @p unit. Labels of up to 24 characters keep the bars in line. */
void chart_bar(const char *label, double value, double largest, const char *unit);

/** A histogram as upright bars, @p rows high, with a title line above and an axis line below.
 *  Past 64 bins, neighbours share a column. Drivers call it through chart_histogram(). */
void chart_counts(const char *title, struct array_view counts, int rows);
