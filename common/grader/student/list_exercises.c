/** @file
 *  `make exercises`: lays out the starters, and lists progress. */
#include "grader/commands.h"
#include "grader/marking/print_marks.h"
#include "grader/options.h"
#include "grader/student/editor.h"
#include "grader/student/grade.h"
#include "grader/student/progress.h"

#include <stdlib.h>

/** Fills in each exercise's progress, marking the edited answers that are not known to pass. */
static void find_progress(const struct course *course, enum progress *progress)
{
    static struct course started;
    for (int i = 0; i < course->count; ++i) {
        progress[i] = progress_of(&course->exercises[i]);
        if (progress[i] == STARTED)
            started.exercises[started.count++] = course->exercises[i];
    }
    if (started.count == 0)
        return;
    struct mark *marks = mark_own_answers(course, &started, false);
    for (int i = 0, next = 0; i < course->count; ++i)
        if (progress[i] == STARTED && marks[next++].passed)
            progress[i] = PASSED;
    free(marks);
}

enum status list_exercises(struct course *course)
{
    const int added = lay_out_starters(course);
    write_editor_settings(course);
    if (added > 0)
        printf("Put %d starter%s in %s.\n\n", added, added == 1 ? "" : "s", options.answers);
    enum progress progress[MAX_EXERCISES] = {NOT_STARTED};
    find_progress(course, progress);

    static const char *const states[] = {"not started", "in progress", "passed"};
    const struct exercise *next = NULL;
    int passed = 0;
    for (int i = 0; i < course->count; ++i) {
        const struct exercise *exercise = &course->exercises[i];
        print_row(exercise, path_of("%-12s %s", states[progress[i]], exercise->title).text,
                  progress[i] == PASSED);
        passed += progress[i] == PASSED;
        if (!next && progress[i] != PASSED)
            next = exercise;
    }
    printf("\n%d of %d passed.\n", passed, course->count);
    if (next)
        printf("Next: edit %s, then %s\n", answer_path(options.answers, next).text,
               command_to_type("grade", next).text);
    return STATUS_PASSED;
}
