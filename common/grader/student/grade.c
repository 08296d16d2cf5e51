/** @file
 *  `make grade`. */
#include "grader/student/grade.h"
#include "grader/class/hand_ins.h"
#include "grader/class/lateness.h"
#include "grader/class/results_json.h"
#include "grader/commands.h"
#include "grader/confinement/confinement.h"
#include "grader/course/exercise_files.h"
#include "grader/marking/print_marks.h"
#include "grader/options.h"
#include "grader/student/progress.h"
#include "grader/text_files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static void report_row(const struct batch *batch, int index, const struct mark *marks)
{
    print_mark(batch->answers[index].exercise, &marks[index]);
    if (marks[index].passed)
        fputs(marks[index].feedback, stdout);
}

/** What ANSWERS holds, however its files are named. It is read only if it is needed. */
static const struct student *handed_in(const struct course *course)
{
    static struct student student;
    if (!student.files)
        student = read_student(course, options.answers);
    return &student;
}

struct answer own_answer(const struct course *course, const struct exercise *exercise)
{
    struct answer answer = {.exercise = exercise,
                            .file = ww_format("%s", answer_path(options.answers, exercise).text)};
    answer.text = answer_text(exercise);
    answer.cause = errno == ENOTDIR ? ENOENT : errno;
    if (answer.text || answer.cause != ENOENT)
        return answer;
    const struct answer renamed = pick_answer(course, handed_in(course), exercise);
    if (!renamed.text)
        return answer;
    free((char *)answer.file);
    answer.file = ww_format("%s/%s", options.answers, renamed.file);
    answer.text = ww_format("%s", renamed.text);
    answer.note = renamed.note;
    return answer;
}

struct mark *mark_own_answers(const struct course *course, const struct course *part, bool print)
{
    struct answer answers[MAX_EXERCISES];
    const int count = part->count;
    for (int i = 0; i < count; ++i)
        answers[i] = own_answer(course, &part->exercises[i]);
    struct mark *marks = mark_batch(
        &(struct batch){.answers = answers, .count = count, .report = print ? report_row : NULL});
    for (int i = 0; i < count; ++i) {
        if (marks[i].passed)
            remember_pass(&part->exercises[i], answers[i].text);
        free((char *)answers[i].text);
        free((char *)answers[i].file);
    }
    return marks;
}

/** With RUN_AS or Gradescope's metadata, the answers are someone else's. */
static struct mark *mark_submission(const struct course *course, const struct course *part)
{
    require_confinement();
    require_working_tools();
    const struct timing timing =
        options.metadata ? timing_on_gradescope(options.metadata) : (struct timing){0};
    struct answer answers[MAX_EXERCISES];
    for (int i = 0; i < part->count; ++i) {
        answers[i] = pick_answer(course, handed_in(course), &part->exercises[i]);
        answers[i].timing = timing;
    }
    struct mark *marks =
        mark_batch(&(struct batch){.answers = answers, .count = part->count, .report = report_row});
    for (int i = 0; i < part->count; ++i)
        apply_lateness(&marks[i], &answers[i]);
    return marks;
}

/** A file with a wrong name matters to a student only if an answer is missing. */
static char *notes_for(const struct course *course, const struct mark *marks, int count)
{
    bool lacks_one = options.run_as;
    for (int i = 0; i < count; ++i)
        lacks_one |= strcmp(marks[i].reason, "missing") == 0;
    return lacks_one ? notes_on_files(handed_in(course)) : NULL;
}

void print_failure(const struct exercise *exercise, const struct mark *mark)
{
    printf("\n%s\n", mark->feedback);
    if (strcmp(mark->reason, "missing") != 0 &&
        exists(material_path(exercise, "hints", ".txt").text))
        printf("For a hint: %s\n", command_to_type("hint", exercise).text);
}

/** No setting of the simulator's reaches an answer, so that none can change a mark. */
static void note_ignored_settings(const struct course *part)
{
    static const char *const settings[][2] = {{"SIMCC_HTML", "step"},
                                              {"SIMCC_TRACE", "step"},
                                              {"SIMCC_SVG", "step"},
                                              {"SIMCC_COST", "cost"}};
    for (size_t i = 0; i < sizeof settings / sizeof *settings; ++i) {
        const char *value = getenv(settings[i][0]);
        if (value && *value && strcmp(value, "0") != 0)
            fprintf(stderr, "Note: marking ignores %s. In its place, use: %s\n", settings[i][0],
                    command_to_type(settings[i][1], &part->exercises[0]).text);
    }
}

enum status grade(struct course *course)
{
    static struct course part;
    part = *course;
    narrow_course(&part);
    note_ignored_settings(&part);
    if (options.json)
        require_writable(options.json);
    struct mark *marks = options.run_as || options.metadata ? mark_submission(course, &part)
                                                            : mark_own_answers(course, &part, true);
    char *notes = notes_for(course, marks, part.count);
    if (options.json) {
        struct ww_page json;
        write_results(ww_open_page(&json), &part, marks, notes);
        save_page(&json, options.json);
    }

    int passed = 0;
    for (int i = 0; i < part.count; ++i) {
        if (!marks[i].passed && passed == i)
            print_failure(&part.exercises[i], &marks[i]);
        passed += marks[i].passed;
    }
    if (notes)
        printf("Note: %s.\n", notes);
    free(notes);
    free(marks);
    printf("%s %d/%d\n", passed == part.count ? "PASS" : "FAIL", passed, part.count);
    return passed == part.count ? STATUS_PASSED : STATUS_FAILED;
}
