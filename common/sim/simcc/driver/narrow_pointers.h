/** @file
 *  Casts between a pointer and an `int`, which work only where a pointer has 32 bits. */
#pragma once
#include "simcc/base/options.h"

/** Has clang read the rewritten text at @p path as if for 64 bits. Adds an error to @p messages for
 *  each such cast, and returns whether there was one. */
bool refuse_narrow_pointers(const struct options *options, const char *path, char **messages);
