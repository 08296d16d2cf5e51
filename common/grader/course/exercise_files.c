#include "grader/course/exercise_files.h"
#include "grader/confinement/toolchain.h"
#include "grader/text_files.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct path answer_path(const char *folder, const struct exercise *exercise)
{
    return path_of("%s/%s.cu", folder, exercise->name);
}

struct path material_path(const struct exercise *exercise, const char *folder, const char *suffix)
{
    return path_of("%s/%s/%s%s", exercise->home, folder, exercise->name, suffix);
}

struct path sources_folder(const char *home)
{
    const struct path solutions = path_of("%s/solutions", home);
    const struct path starters = path_of("%s/starters", home);
    return is_folder(starters.text) && !is_folder(solutions.text) ? starters : solutions;
}

struct path source_path(const struct exercise *exercise)
{
    return answer_path(sources_folder(exercise->home).text, exercise);
}

bool has_solution(const struct exercise *exercise)
{
    return exists(material_path(exercise, "solutions", ".cu").text);
}

bool has_private_cases(const struct exercise *exercise)
{
    return exists(material_path(exercise, "private", ".cuh").text);
}

/* In each marked region the solution's lines go, and the commented lines after STARTER, if there
 * are any, take their place:
 *
 *     // SOLUTION
 *     return value + 1;
 *     // STARTER
 *     // return value; // TODO
 *     // END
 */
enum part { COMMON, SOLUTION, STARTER, NO_MARKER };

static enum part part_begun_by(const char *line)
{
    char word[16];
    char more;
    if (sscanf(line, " // %15s %c", word, &more) != 1)
        return NO_MARKER;
    return strcmp(word, "SOLUTION") == 0  ? SOLUTION
           : strcmp(word, "STARTER") == 0 ? STARTER
           : strcmp(word, "END") == 0     ? COMMON
                                          : NO_MARKER;
}

char *starter_from(const char *path)
{
    char *solution = require_text(path);
    char *starter = ww_format("%s", "");
    enum part part = COMMON;
    char *rest = solution;
    for (int number = 1; rest && *rest; ++number) {
        const char *line = strsep(&rest, "\n");
        const enum part next = part_begun_by(line);
        const char *comment = part == STARTER ? strstr(line, "//") : NULL;
        if (next != NO_MARKER && (next == COMMON ? part == COMMON : next != part + 1))
            give_up(STATUS_BAD_USAGE, "%s:%d: this marker is out of place", path, number);
        if (next != NO_MARKER)
            part = next;
        else if (comment)
            ww_append(&starter, "%.*s%s\n", (int)(comment - line), line,
                      comment + 2 + (comment[2] == ' '));
        else if (part != SOLUTION)
            ww_append(&starter, "%s\n", line);
    }
    if (part != COMMON)
        give_up(STATUS_BAD_USAGE, "%s: a marked region has no END", path);
    free(solution);
    return starter;
}

char *starter_text(const struct exercise *exercise)
{
    return starter_from(source_path(exercise).text);
}

struct driver_visit {
    const struct exercise *exercise;
    visitor *visit;
    void *context;
};

static void visit_unless_foreign(const char *path, const char *name, void *context)
{
    const struct driver_visit *outer = context;
    const struct path stem = path_of("%.*s", (int)strcspn(name, "."), name);
    const struct path source =
        path_of("%s/%s.cu", sources_folder(outer->exercise->home).text, stem.text);
    if (strcmp(stem.text, outer->exercise->name) == 0 || !exists(source.text))
        outer->visit(path, name, outer->context);
}

void visit_drivers(const struct exercise *exercise, visitor *visit, void *context)
{
    visit_files(path_of("%s/drivers", exercise->home).text, visit_unless_foreign,
                &(struct driver_visit){exercise, visit, context});
}

static void copy_driver(const char *path, const char *name, void *folder)
{
    copy_file(path, path_of("%s/drivers/%s", (const char *)folder, name).text);
}

void copy_drivers(const struct exercise *exercise, const char *folder)
{
    visit_drivers(exercise, copy_driver, (void *)folder);
}

static void hash_tool(uint64_t *hash, struct path path)
{
    struct stat status = {0};
    stat(path.text, &status);
    hash_text(hash,
              ww_phrase("%lld %lld", (long long)status.st_size, (long long)status.st_mtime).text);
}

uint64_t build_fingerprint(const struct exercise *exercise)
{
    uint64_t hash = 1;
    hash_tool(&hash, tool_path("bin/grader"));
    hash_tool(&hash, tool_path("bin/simcc"));
    hash_tool(&hash, tool_path("lib/warpwise/sim/libsimcc.a"));
    visit_files(home_path("check").text, hash_file, &hash);
    const struct path ours = home_path("");
    visit_drivers(&(struct exercise){.home = ours.text}, hash_file, &hash);
    visit_drivers(exercise, hash_file, &hash);
    if (has_private_cases(exercise))
        hash_file(material_path(exercise, "private", ".cuh").text, "private", &hash);
    return hash;
}

uint64_t mark_fingerprint(const struct exercise *exercise)
{
    uint64_t hash = build_fingerprint(exercise);
    visit_files(material_path(exercise, "data", "").text, hash_file, &hash);
    visit_files(material_path(exercise, "private", "").text, hash_file, &hash);
    hash_text(&hash, terms_text(&exercise->terms).text);
    return hash;
}

static struct path cache_folder(void)
{
    const struct path beside_tools = home_path("cache");
    mkdir(beside_tools.text, 0700);
    if (access(beside_tools.text, W_OK) == 0 && !is_in_toolchain(beside_tools.text))
        return beside_tools;
    // Another user has installed the tools, or they lie where answers may read.
    const char *caches = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    const struct path parent =
        caches && *caches ? path_of("%s", caches) : path_of("%s/.cache", home ? home : ".");
    make_folder(parent.text);
    const struct path own = path_of("%s/warpwise", parent.text);
    mkdir(own.text, 0700);
    return own;
}

struct path cache_path(const struct exercise *exercise, uint64_t fingerprint, const char *suffix)
{
    return path_of("%s/%s-%016llx%s", cache_folder().text, exercise->name,
                   (unsigned long long)fingerprint, suffix);
}
