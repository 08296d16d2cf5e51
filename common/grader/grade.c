/** @file
 *  `make grade`. */
#include "grade.h"
#include "commands.h"
#include "display.h"
#include "options.h"
#include "progress.h"
#include "results.h"

#include <stdlib.h>
#include <string.h>

static void report_row(const struct batch *batch, int index, const struct mark *mark)
{
    print_mark(&batch->course->exercises[index], mark);
    if (mark->passed)
        fputs(mark->feedback, stdout);
}

struct mark *mark_own_answers(const struct course *course, bool print)
{
    const int count = course->count;
    char *texts[MAX_EXERCISES];
    for (int i = 0; i < count; ++i)
        texts[i] = answer_text(&course->exercises[i]);
    const struct path folder = path_of("%s", options.answers);
    struct mark *marks =
        mark_batch(&(struct batch){course, &folder, 1, false, print ? report_row : NULL});
    for (int i = 0; i < count; ++i) {
        if (marks[i].passed)
            remember_pass(&course->exercises[i], texts[i]);
        free(texts[i]);
    }
    return marks;
}

/** With RUN_AS, the answers are someone else's. */
static struct mark *mark_submission(const struct course *course)
{
    require_working_tools();
    const struct path folder = find_answers(options.answers, course);
    return mark_batch(&(struct batch){course, &folder, 1, true, report_row});
}

void print_failure(const struct exercise *exercise, const struct mark *mark)
{
    printf("\n%s\n", mark->feedback);
    if (strcmp(mark->reason, "missing") != 0)
        printf("For a hint: %s\n", make_command("hint", exercise).text);
}

enum status grade(struct course *course)
{
    narrow_course(course);
    struct output json = {0};
    if (options.json)
        begin_output(&json, options.json);
    struct mark *marks = options.run_as ? mark_submission(course) : mark_own_answers(course, true);
    if (options.json) {
        write_results(json.file, course, marks);
        finish_output(&json);
    }

    int passed = 0;
    for (int i = 0; i < course->count; ++i) {
        if (!marks[i].passed && passed == i)
            print_failure(&course->exercises[i], &marks[i]);
        passed += marks[i].passed;
    }
    free(marks);
    printf("%s %d/%d\n", passed == course->count ? "PASS" : "FAIL", passed, course->count);
    return passed == course->count ? STATUS_PASSED : STATUS_FAILED;
}
