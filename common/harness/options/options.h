/** @file
 *  A sample's own options. Part of harness.h.
 *
 *  Declare each before harness_start(), which stores the user's choice in `*value`. What `*value`
 *  holds until then is the default. `--help` states it, unless it is out of range: then @p help
 *  should say what happens without the option. A bad value gets a message and exit status 2. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/** A whole number from @p low to @p high, which may be negative. */
void option_int(const char *name, int *value, int low, int high, const char *help);

/** A power of two from @p low to @p high. */
void option_power_of_two(const char *name, int *value, int low, int high, const char *help);

/** The most items that any `--n` takes: 1024G, or 256M in a browser. Memory usually runs out first.
 */
#define MAX_ITEMS ((size_t)1 << (sizeof(size_t) > 4 ? 40 : 28))

/** A count from @p low to @p high, which may end in K, M or G (powers of 1024). */
void option_size(const char *name, size_t *value, size_t low, size_t high, const char *help);

/** One of @p choices, written as `"even|dynamic"`. `*value` is its position, from 0. */
void option_choice(const char *name, int *value, const char *choices, const char *help);

/** An option with no value, which sets `*value`. */
void option_flag(const char *name, bool *value, const char *help);

/** A file's name. */
void option_file(const char *name, const char **value, const char *help);

/** A block shape that CUDA can launch: `N`, `XxY` or `XxYxZ`. See option_threads() for `dim3`. */
void option_shape(const char *name, unsigned *x, unsigned *y, unsigned *z, const char *help);

/** A line for the end of `--help`, such as a limit that no one option states. */
void option_note(const char *text);

/** After harness_start(): whether the user typed this option, a common one too. */
bool option_given(const char *name);

/** After harness_start(): exits with status 2 if the user typed both options. */
void option_conflict(const char *name, const char *other);
