/** @file
 *  The simulator's own memory, and its way out when it cannot go on. */
#pragma once
#include <stdarg.h>
#include <stddef.h>

/** Prints `simcc: message` and exits with status 3. */
__attribute__((noreturn, format(printf, 1, 2))) void sim_give_up(const char *format, ...);

/** Zeroed memory. It never returns null. */
void *sim_new(size_t count, size_t item_bytes);
/** Returns @p items, moved if need be so that it has room for item number @p count. */
void *sim_grow(void *items, size_t count, size_t *capacity, size_t item_bytes);
/** printf into a new string, which the caller frees. */
__attribute__((format(printf, 1, 2))) char *sim_format(const char *format, ...);
__attribute__((format(printf, 1, 0))) char *sim_format_list(const char *format, va_list arguments);
