#include "grader/confinement/toolchain.h"
#include "grader/paths.h"

#include <glob.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/** The programs that simcc and the grader start. nvcc is not one, but CUB lies beside it. */
static const char tools[] = GRADER_TOOLS " as ld nm objcopy c++filt nvcc";

/** A prefix holds more than a toolchain: a course may lie in /usr/src, or in /usr/local/share. */
static const char in_prefix[] = "{bin,include,lib,lib64,libexec,*-linux-gnu}";

static const char in_system[] = "{/bin,/lib,/lib64,/usr/local/include,/usr/local/cuda/include,"
                                "/etc/alternatives,/etc/ld.so.cache,/etc/ld.so.conf,"
                                "/etc/ld.so.conf.d}";

static const char **paths;
static size_t path_count, path_room;

static void add_path(const char *path)
{
    for (size_t i = 0; i < path_count; ++i)
        if (strcmp(paths[i], path) == 0)
            return;
    if (exists(path))
        WW_PUSH(paths, path_count, path_room, ww_format("%s", path));
}

/** Adds what @p pattern matches in @p folder. */
static void add_matches(const char *folder, const char *pattern)
{
    char *whole = ww_format("%s", "");
    for (; *folder; ++folder)
        ww_append(&whole, "\\%c", *folder);
    ww_append(&whole, "%s", pattern);
    glob_t found = {0};
    glob(whole, GLOB_BRACE, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; ++i)
        add_path(found.gl_pathv[i]);
    globfree(&found);
    free(whole);
}

static void add_prefix(const char *prefix)
{
    add_matches(strcmp(prefix, "/") == 0 ? "" : prefix, ww_phrase("/%s", in_prefix).text);
}

static bool add_program(const char *path)
{
    char real[PATH_MAX];
    if (*path != '/' || access(path, X_OK) != 0 || !realpath(path, real))
        return false;
    // Only a program in a folder named bin has a prefix. Any other may be a script in a home
    // folder.
    if (matches_any(real, "*/bin/+([!/])"))
        add_prefix(dirname(dirname(real)));
    add_path(path);
    return true;
}

static void add_tool(const char *name)
{
    struct path folders = path_of("%s", getenv("PATH") ? getenv("PATH") : "/usr/bin:/bin");
    bool found = add_program(name);
    for (char *rest = folders.text; rest && !found;)
        found = add_program(path_of("%s/%s", strsep(&rest, ":"), name).text);
}

const char *const *toolchain_paths(void)
{
    if (paths)
        return paths;
    add_prefix("/usr");
    add_matches("", in_system);
    struct path names = path_of("%s", tools);
    for (char *rest = names.text; rest;)
        add_tool(strsep(&rest, " "));
    // The grader's cache, which holds the judges, stays out.
    add_matches(tool_path("").text, "{bin/simcc,lib/warpwise/{sim,grader/check,grader/drivers}}");
    WW_PUSH(paths, path_count, path_room, NULL);
    return paths;
}

bool is_in_toolchain(const char *path)
{
    char real[PATH_MAX], folder[PATH_MAX];
    if (!realpath(path, real))
        return false;
    for (const char *const *entry = toolchain_paths(); *entry; ++entry)
        if (realpath(*entry, folder) &&
            ww_starts_with(path_of("%s/", real).text, path_of("%s/", folder).text))
            return true;
    return false;
}
