/** @file
 *  The formats of a kernel's printf, which are fewer than C's.
 *
 *  The kernel puts its arguments side by side, and the format says how they are read back. So an
 *  argument of the wrong size also spoils those after it. */
#pragma once
#include "core/place.h"
#include <stdarg.h>
#include <stdio.h>

/** How many arguments a GPU reads for @p format, which is what its printf returns. */
int sim_count_arguments(const char *format);

/** Prints what a GPU would, and reports at @p call where that is not what C would.
 *  @p types has a letter from simcc/printf.h for each argument. If null, the format is believed. */
void sim_print_as_gpu(FILE *output, const char *types, const char *format, va_list *arguments,
                      struct sim_call call);
