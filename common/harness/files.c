/** @file
 *  Whole files in and out. */
#include "internal.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FIRST_CAPACITY = 1 << 16 };

static void refuse_size(const char *path, size_t max_bytes)
{
    cannot_run("--input '%s' is over %s, the most that fits in %s", path,
               phrase_of_bytes((double)max_bytes).text,
               on_gpu() ? "the GPU's free memory"
                        : "the simulator's memory (SIMCC_MEMORY raises that limit)");
}

/** Room for one byte more than a regular file holds, so that one read also finds its end. */
static size_t first_capacity(FILE *file, const char *path, size_t max_bytes)
{
    struct stat status;
    if (fstat(fileno(file), &status) != 0 || !S_ISREG(status.st_mode))
        return FIRST_CAPACITY;
    if ((size_t)status.st_size > max_bytes)
        refuse_size(path, max_bytes);
    return (size_t)status.st_size + 1;
}

static struct file_contents read_all(FILE *file, const char *path, size_t max_bytes)
{
    struct file_contents contents = {NULL, 0};
    size_t capacity = first_capacity(file, path, max_bytes);
    for (;;) {
        unsigned char *larger = realloc(contents.bytes, capacity);
        if (!larger)
            cannot_run("out of host memory while reading --input '%s'", path);
        contents.bytes = larger;
        contents.size += fread(larger + contents.size, 1, capacity - contents.size, file);
        if (ferror(file))
            bad_usage("cannot read --input '%s': %s", path, strerror(errno));
        if (contents.size > max_bytes)
            refuse_size(path, max_bytes);
        if (contents.size < capacity)
            return contents;
        capacity = capacity <= max_bytes / 2 ? 2 * capacity : max_bytes + 1;
    }
}

struct file_contents read_input(const char *path, size_t unit_bytes, const char *unit,
                                size_t max_bytes)
{
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!file)
        bad_usage("cannot read --input '%s': %s", path, strerror(errno));
    const struct file_contents contents = read_all(file, path, max_bytes);
    if (file != stdin)
        fclose(file);
    if (contents.size % unit_bytes != 0)
        bad_usage("--input '%s' ends in the middle of a %s: it has %zu bytes, and a %s has %zu",
                  path, unit, contents.size, unit, unit_bytes);
    return contents;
}

/** Why @p path cannot be written, as an errno value, or 0. */
static int write_error(const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0)
        return S_ISDIR(status.st_mode) ? EISDIR : access(path, W_OK) == 0 ? 0 : errno;
    if (errno != ENOENT || path[strlen(path) - 1] == '/')
        return errno;
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", path);
    return access(dirname(copy), W_OK | X_OK) == 0 ? 0 : errno;
}

void require_writable(const char *option, const char *path)
{
    const int error = write_error(path);
    if (error)
        bad_usage("cannot write --%s '%s': %s", option, path, strerror(error));
}

static bool write_and_close(FILE *file, const void *bytes, size_t size)
{
    if (!file)
        return false;
    const bool written = fwrite(bytes, 1, size, file) == size;
    return fclose(file) == 0 && written;
}

/** Writes beside @p path and renames, so that a full disk costs nothing that was there. */
static bool replace_file(const char *path, mode_t mode, const void *bytes, size_t size)
{
    char folder[PATH_MAX], temporary[PATH_MAX + 32];
    snprintf(folder, sizeof folder, "%s", path);
    snprintf(temporary, sizeof temporary, "%s/.warpwise-XXXXXX", dirname(folder));
    const int descriptor = mkstemp(temporary);
    if (descriptor < 0)
        return false;
    fchmod(descriptor, mode); // Some file systems keep no modes, and that is no reason to fail.
    if (write_and_close(fdopen(descriptor, "wb"), bytes, size) && rename(temporary, path) == 0)
        return true;
    const int cause = errno;
    unlink(temporary);
    errno = cause;
    return false;
}

static mode_t new_file_mode(void)
{
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

void write_output(const char *path, const void *bytes, size_t size)
{
    struct stat status;
    char target[PATH_MAX];
    bool written;
    if (stat(path, &status) != 0)
        written = replace_file(path, new_file_mode(), bytes, size);
    else if (S_ISREG(status.st_mode)) // Through a link, replace the file and keep the link.
        written = realpath(path, target) && replace_file(target, status.st_mode, bytes, size);
    else
        written = write_and_close(fopen(path, "wb"), bytes, size);
    if (!written)
        cannot_run("cannot write '%s': %s", path, strerror(errno));
}
