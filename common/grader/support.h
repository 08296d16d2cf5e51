/** @file
 *  Paths, small files and giving up. */
#pragma once
#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

enum status { STATUS_PASSED, STATUS_FAILED, STATUS_BAD_USAGE, STATUS_CANNOT_RUN };

/** Prints the message and a newline to standard error, and exits. */
__attribute__((format(printf, 2, 3), noreturn)) void give_up(enum status status, const char *format,
                                                             ...);

/** A string that is returned by value, so that nobody has to free it. */
struct path {
    char text[PATH_MAX];
};
__attribute__((format(printf, 1, 2))) struct path path_of(const char *format, ...);

/** Where the build put @p name, relative to the folder that holds bin/ and lib/. */
struct path tool_path(const char *name);
/** The file of exercise @p name among the built starters, hints or drivers. */
struct path material_path(const char *folder, const char *name, const char *suffix);

/** Makes one string of @p size bytes that may hold NULs. There must be room for one more. */
char *blank_nuls(char *bytes, size_t size);

enum { TEXT_LIMIT = 256 << 10 };

/** Reads a regular file of up to TEXT_LIMIT bytes as an editor saved it: the result has no byte
 *  order mark, is not UTF-16, and ends its lines with LF. Returns null and sets errno on failure.
 */
char *read_text(const char *path);
/** The same for a file that has to be there. */
char *require_text(const char *path);

/** Creates @p path, unless something of that name exists. Returns whether it did. */
bool create_text(const char *path, const char *text);

/** Makes a folder and any parents that it lacks. */
void make_folder(const char *path);

/** A file that takes the place of an old one only once it is complete. */
struct output {
    FILE *file;
    const char *path;
    char *bytes;
    size_t size;
};
/** Gives up at once if @p path cannot be written, before any work is done. */
void begin_output(struct output *output, const char *path);
void finish_output(struct output *output);

/** Copies as many whole characters as fit, with `?` for control codes and broken UTF-8. */
void copy_printable(char *to, size_t size, const char *from);
