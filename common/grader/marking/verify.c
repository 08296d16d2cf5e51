/** @file
 *  `verify` and `prepare`, which try a course's drivers before any student does. */
#include "grader/commands.h"
#include "grader/course/exercise_files.h"
#include "grader/marking/batch.h"
#include "grader/marking/build.h"
#include "grader/marking/print_marks.h"
#include "grader/marking/survivors.h"
#include "grader/options.h"
#include "grader/text_files.h"

#include <stdlib.h>
#include <string.h>

enum status prepare(struct course *course)
{
    narrow_course(course);
    require_working_tools();
    for (int i = 0; i < course->count; ++i)
        free(prepare_driver(&course->exercises[i]).names);
    return STATUS_PASSED;
}

/* `verify` marks two answers to each exercise: its solution, and then its starter. */

static bool is_sound(const struct answer *answers, const struct mark *marks)
{
    return (marks[0].passed || !answers[0].text) && !marks[1].passed &&
           strcmp(marks[1].reason, "driver") != 0;
}

static void warn_of_weaknesses(const struct exercise *exercise, const struct mark *solution,
                               const struct mark *starter)
{
    if (solution->holds_expected)
        printf("    The answer's process holds the expected values. Work them out only if\n"
               "    check_is_judge(), in a driver that includes exercise.cuh.\n");
    if (starter->share > 0)
        printf("    The untouched starter earns %.3g%% of the points.\n", 100 * starter->share);
    if (strcmp(starter->reason, "compile-error") == 0)
        printf("    The starter does not compile, so no check has been seen to fail.\n");
    const struct driver driver = prepare_driver(exercise);
    if (!driver.portable)
        printf("    nvcc would refuse the driver, so answers are not held to nvcc's rules.\n");
    free(driver.names);
}

static void report_exercise(const struct batch *batch, int index, const struct mark *all_marks)
{
    if (index % 2 == 0)
        return;
    const struct answer *answers = &batch->answers[index - 1];
    const struct mark *marks = &all_marks[index - 1];
    const bool sound = is_sound(answers, marks);
    print_row(answers->exercise,
              path_of("solution %s; starter %s",
                      answers[0].text ? verdict_of(&marks[0]).text : "not here",
                      verdict_of(&marks[1]).text)
                  .text,
              sound);
    if (answers[0].text && !marks[0].passed)
        printf("\n%s\n", marks[0].feedback);
    else if (marks[1].passed)
        printf("    The starter must fail: add a check, or mark the solution's lines.\n");
    else if (!sound)
        printf("\n%s\n", marks[1].feedback);
    else
        warn_of_weaknesses(answers->exercise, &marks[0], &marks[1]);
}

enum status verify(struct course *course)
{
    narrow_course(course);
    struct answer answers[2 * MAX_EXERCISES];
    int count = 0;
    for (int i = 0; i < course->count; ++i) {
        const struct exercise *exercise = &course->exercises[i];
        const struct path source = source_path(exercise);
        answers[count++] =
            (struct answer){.exercise = exercise,
                            .file = ww_format("%s", source.text),
                            .text = has_solution(exercise) ? require_text(source.text) : NULL,
                            .is_audited = true};
        answers[count++] = (struct answer){.exercise = exercise,
                                           .file = ww_format("the starter %s.cu", exercise->name),
                                           .text = starter_text(exercise)};
    }
    struct mark *marks =
        mark_batch(&(struct batch){.answers = answers, .count = count, .report = report_exercise});
    int sound = 0;
    for (int i = 0; i < count; i += 2)
        sound += is_sound(&answers[i], &marks[i]) &&
                 (!options.mutants || !answers[i].text || try_mutants(answers[i].exercise));
    free(marks);
    if (options.mutants && sound < course->count)
        printf(
            "For each mutant that passes, add a case that fails it. If it is right, copy its line\n"
            "into harmless/NAME.txt, below the reason.\n");
    printf("%s %d/%d\n", sound == course->count ? "PASS" : "FAIL", sound, course->count);
    return sound == course->count ? STATUS_PASSED : STATUS_FAILED;
}
