/** @file
 *  `handout` and `gradescope`. Each is a copy of Warpwise's source whose exercises are the
 * course's, with starters in place of the solutions. This file lays those out, and package.sh adds
 * the rest.
 */
#include "grader/commands.h"
#include "grader/course/exercise_files.h"
#include "grader/options.h"
#include "grader/text_files.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/** The exercises come from two folders, and their drivers go into one. */
static void export_driver(const char *path, const char *name, void *folder)
{
    const struct path copy = path_of("%s/drivers/%s", (const char *)folder, name);
    if (!exists(copy.text))
        copy_file(path, copy.text);
    uint64_t hashes[2] = {1, 1};
    hash_file(path, name, &hashes[0]);
    hash_file(copy.text, name, &hashes[1]);
    if (hashes[0] != hashes[1])
        give_up(STATUS_BAD_USAGE, "%s differs from Warpwise's file of that name: rename yours",
                path);
}

static void export_part(const struct exercise *exercise, const char *folder, const char *part,
                        const char *suffix)
{
    const struct path from = material_path(exercise, part, suffix);
    const struct path to = path_of("%s/%s/%s%s", folder, part, exercise->name, suffix);
    if (is_folder(from.text))
        copy_folder(from.text, to.text);
    else if (exists(from.text))
        copy_file(from.text, to.text);
}

static void export_exercise(const struct exercise *exercise, const char *folder, bool with_private)
{
    char *starter = starter_text(exercise);
    char *source = require_text(source_path(exercise).text);
    if (has_solution(exercise) && strcmp(starter, source) == 0)
        give_up(STATUS_BAD_USAGE, "%s has no `// SOLUTION` line, so its starter would give it away",
                source_path(exercise).text);
    create_text(path_of("%s/starters/%s.cu", folder, exercise->name).text, starter);
    free(starter);
    free(source);
    visit_drivers(exercise, export_driver, (void *)folder);
    export_part(exercise, folder, "hints", ".txt");
    export_part(exercise, folder, "data", "");
    if (with_private) {
        export_part(exercise, folder, "private", ".cuh");
        export_part(exercise, folder, "private", "");
    }
}

static enum status package(const struct course *course, const char *kind, bool with_private)
{
    const struct path tree = path_of("%s/%s", options.build, kind);
    const struct path folder = path_of("%s/samples/exercises", tree.text);
    if (exists(tree.text) && !exists(folder.text))
        give_up(STATUS_BAD_USAGE, "%s is in the way, and is not an earlier %s", tree.text, kind);
    remove_folder(tree.text);
    make_folder(path_of("%s/starters", folder.text).text);
    visit_drivers(&(struct exercise){.home = options.library}, export_driver, (void *)folder.text);
    for (int i = 0; i < course->count; ++i)
        export_exercise(&course->exercises[i], folder.text, with_private);
    struct ww_page list;
    write_course(ww_open_page(&list), course);
    save_page(&list, path_of("%s/course.txt", folder.text).text);
    if (with_private)
        create_text(path_of("%s/seed", tree.text).text, ww_phrase("%llu\n", options.seed).text);

    const struct path script = home_path("package.sh");
    execlp("bash", "bash", script.text, kind, options.build, NULL);
    require(false, "start bash");
    return STATUS_CANNOT_RUN;
}

enum status handout(struct course *course)
{
    return package(course, "handout", false);
}

enum status gradescope(struct course *course)
{
    if (!options.has_seed) {
        pick_private_seed();
        printf("The autograder's seed is %llu. Keep it from the students.\n", options.seed);
    }
    return package(course, "gradescope", true);
}
