#include "grader/paths.h"

#include <errno.h>
#include <fnmatch.h>
#include <libgen.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifndef OWN_PROGRAM
#define OWN_PROGRAM "/proc/self/exe"
#endif

struct path path_of(const char *format, ...)
{
    struct path path;
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(path.text, sizeof path.text, format, arguments);
    va_end(arguments);
    if (length >= (int)sizeof path.text)
        give_up(STATUS_BAD_USAGE, "the path that starts %.40s is too long", path.text);
    return path;
}

struct path tool_path(const char *name)
{
    char program[PATH_MAX];
    if (!realpath(OWN_PROGRAM, program))
        give_up(STATUS_CANNOT_RUN, "cannot find its own files: %s", strerror(errno));
    return path_of("%s/%s", dirname(dirname(program)), name);
}

struct path home_path(const char *name)
{
    return tool_path(path_of("lib/warpwise/grader/%s", name).text);
}

struct path absolute_path(const char *path)
{
    struct path whole;
    require(realpath(path, whole.text), path_of("find %s", path).text);
    return whole;
}

bool exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool matches_any(const char *name, const char *patterns)
{
    // fnmatch() is slow and deep on a long text, and no name or path is so long.
    if (strnlen(name, PATH_MAX) == PATH_MAX)
        return matches_any(path_of("%.*s", PATH_MAX - 1, name).text, patterns);
    for (const char *next = patterns; *(next += strspn(next, " "));) {
        char pattern[128];
        const int length = (int)strcspn(next, " ");
        snprintf(pattern, sizeof pattern, "%.*s", length, next);
        if (fnmatch(pattern, name, FNM_EXTMATCH) == 0)
            return true;
        next += length;
    }
    return false;
}
