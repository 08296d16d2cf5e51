/** @file
 *  `make step` and `make cost`: the simulator's tools, on one case of the student's answer. */
#include "base/files.h"
#include "grader/commands.h"
#include "grader/folders.h"
#include "grader/options.h"
#include "grader/printable.h"
#include "grader/student/focus.h"
#include "grader/text_files.h"

#include <stdlib.h>
#include <string.h>

/** Repeats the case, and returns the @p file that the runner writes. The caller frees it. */
static char *run_for_file(const struct focus *focus, struct run run, const char *file)
{
    add_to_sandbox(&focus->programs.runner, file, "");
    FILE *record = open_memory_file();
    struct round_log runner = run_runner(&focus->programs, run, record);
    fclose(record);
    free_round_log(&runner);
    return read_from_sandbox(&focus->programs.runner, file);
}

static enum status write_page(struct focus *focus)
{
    // The first line of feedback names the case, and the second says what is wrong.
    const char *fault = strchrnul(focus->mark.feedback, '\n');
    fault += *fault != '\0';
    const struct path note =
        path_of("SIMCC_HTML_NOTE=%s.\n%.*s", focus->title, (int)strcspn(fault, "\n"), fault);
    const struct ww_phrase block = ww_phrase("SIMCC_HTML_BLOCK=%llu", options.block);
    struct run run = focus->run;
    run.flags = REQUEST_PAGE;
    run.settings[0] = note.text;
    run.settings[1] = block.text;
    char *page = run_for_file(focus, run, PAGE_FILE);
    const bool has_launch = strstr(page, "{\"rows\":") && strstr(page, "</html>");
    if (has_launch) {
        const struct path folder = path_of("%s/steps", options.build);
        const struct path file =
            path_of("%s/%s.html", folder.text, focus->programs.answer->exercise->name);
        make_folder(folder.text);
        require(ww_replace_file(file.text, page, strlen(page)),
                path_of("write %s", file.text).text);
        if (!options.in_browser)
            printf("Open this page in a browser:\n%s\n", absolute_path(file.text).text);
    } else {
        puts("No kernel ran to its end in this case, so there is nothing to step through.");
    }
    free(page);
    return has_launch ? STATUS_PASSED : STATUS_FAILED;
}

static enum status print_costs(struct focus *focus)
{
    const struct path file =
        path_of(ANSWER_VARIABLE "=%s.cu", focus->programs.answer->exercise->name);
    struct run run = focus->run;
    run.flags = REQUEST_TABLES;
    run.settings[0] = file.text;
    char *tables = run_for_file(focus, run, TABLES_FILE);
    const bool has_launch = *tables;
    if (!has_launch)
        puts("No line of the answer uses memory or meets other threads in this case.");
    for (char *rest = tables; rest && *rest;)
        puts(printable(strsep(&rest, "\n")).text);
    free(tables);
    return has_launch ? STATUS_PASSED : STATUS_FAILED;
}

enum status step(struct course *course)
{
    return look_into_answer(course, write_page);
}

enum status cost(struct course *course)
{
    return look_into_answer(course, print_costs);
}
