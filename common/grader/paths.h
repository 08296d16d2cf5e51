/** @file
 *  Paths, and patterns that names are matched against. */
#pragma once
#include "base/memory.h"
#include "base/text.h"
#include "grader/status.h"

#include <limits.h>
#include <stdio.h>

/** A string that is returned by value, so that nobody has to free it. */
struct path {
    char text[PATH_MAX];
};
__attribute__((format(printf, 1, 2))) struct path path_of(const char *format, ...);

/** Where the build put @p name, relative to the folder that holds bin/ and lib/. */
struct path tool_path(const char *name);
/** The same for one of the grader's own files. */
struct path home_path(const char *name);

/** The whole path of a file that is there. */
struct path absolute_path(const char *path);

bool exists(const char *path);
bool is_folder(const char *path);

/** @p patterns are a shell's, with `@(a|b)` allowed, and with spaces between them. */
bool matches_any(const char *name, const char *patterns);
