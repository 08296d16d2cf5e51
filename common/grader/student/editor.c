#include "grader/student/editor.h"

#include "base/files.h"
#include "base/json.h"
#include "grader/course/exercise_files.h"
#include "grader/folders.h"
#include "grader/options.h"

#include <stdlib.h>
#include <string.h>

#define HEADING "# The grader writes this file for clangd. To keep changes, delete this line.\n"

/** A JSON string is YAML too. */
static void add_flag(FILE *out, const char *flag, const char *path)
{
    fputs("    - ", out);
    ww_write_json_string(out, path_of("%s%s", flag, path).text);
    fputc('\n', out);
}

static void add_flags_for_cuda(FILE *out)
{
    // As in the `.clangd` of a checkout. simcc/editor.h says more.
    static const char *const flags[] = {"-xcuda",
                                        "--cuda-host-only",
                                        "-nocudainc",
                                        "-nocudalib",
                                        "--cuda-path=/nonexistent",
                                        "-std=c++17",
                                        "-Xclang",
                                        "-fcuda-allow-variadic-functions",
                                        "-includesimcc/editor.h"};
    fputs("If:\n  PathMatch: .*\\.cu\nCompileFlags:\n  Add:\n", out);
    for (size_t i = 0; i < sizeof flags / sizeof *flags; ++i)
        add_flag(out, flags[i], "");
    add_flag(out, "-isystem", tool_path("lib/warpwise/sim/include").text);
    add_flag(out, "-idirafter", tool_path("lib/warpwise/sim/include/without_toolkit").text);
    add_flag(out, "-I", home_path("check").text);
    add_flag(out, "-I", home_path("drivers").text);
}

struct writing {
    FILE *out;
    const struct course *course;
};

/** An answer may use what its driver declares. It may also be left from another of our courses. */
static void add_driver(const char *path, const char *name, void *context)
{
    (void)path;
    const struct writing *writing = context;
    if (!matches_any(name, "+([-_[:alnum:]]).cu"))
        return;
    struct path driver = home_path(path_of("drivers/%sh", name).text);
    for (int i = 0; i < writing->course->count; ++i) {
        const struct exercise *exercise = &writing->course->exercises[i];
        if (strcmp(name, path_of("%s.cu", exercise->name).text) == 0)
            driver = material_path(exercise, "drivers", ".cuh");
    }
    if (!exists(driver.text))
        return;
    fprintf(writing->out, "---\nIf:\n  PathMatch: %s\nCompileFlags:\n  Add:\n", name);
    add_flag(writing->out, "-include", absolute_path(driver.text).text);
}

void write_editor_settings(const struct course *course)
{
    const struct path file = path_of("%s/.clangd", options.answers);
    size_t size;
    char *old = ww_read_file(file.text, &size);
    const bool is_students = old && !ww_starts_with(old, HEADING);
    free(old);
    if (is_students)
        return;

    struct ww_page page;
    FILE *out = ww_open_page(&page);
    fputs(HEADING, out);
    add_flags_for_cuda(out);
    visit_files(options.answers, add_driver, &(struct writing){out, course});
    char *text = ww_close_page(&page);
    // The answers may be someone else's, and closed to us. They can be marked all the same.
    ww_replace_file(file.text, text, strlen(text));
    free(text);
}
