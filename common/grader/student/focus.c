#include "grader/student/focus.h"

#include "grader/check/check.h"
#include "grader/marking/feedback.h"
#include "grader/printable.h"
#include "grader/student/grade.h"

#include <stdlib.h>
#include <string.h>

enum { SMALL_LAUNCH = 1024 }; // In threads.

/** The first case whose launch is small, or else the one with the smallest. */
static int small_case(const struct round_log *runner)
{
    int best = 0;
    for (int i = 0; i < runner->case_count; ++i) {
        const double threads = runner->cases[i].threads, least = runner->cases[best].threads;
        if (threads > 0 && (least == 0 || (least > SMALL_LAUNCH && threads < least)))
            best = i;
    }
    return best + 1;
}

/** A round's failure, be it only the loss of some of a part's points. */
static struct mark mark_of_round(const struct answer *answer, const struct round_log *runner,
                                 const struct round_log *judge, bool *finished)
{
    struct mark mark = explain_run(answer, runner, judge, false, finished);
    for (int i = 0; mark.passed && i < judge->part_count; ++i)
        mark = explain_partial(answer, runner, judge, false, &judge->parts[i].partial);
    return mark;
}

/** As in marking, a failure that ends the checks goes before one that only costs a share. */
static void find_focus(struct focus *focus)
{
    const struct answer *answer = focus->programs.answer;
    bool finished = true;
    for (int round = 0; round < CHECK_ROUNDS && finished; ++round) {
        FILE *record = open_memory_file();
        const struct run run = {.round = round};
        struct round_log runner = run_runner(&focus->programs, run, record);
        struct round_log judge = run_judge(&focus->programs, run, record);
        fclose(record);
        const struct mark mark = mark_of_round(answer, &runner, &judge, &finished);
        if (round == 0 || !finished || (focus->mark.passed && !mark.passed)) {
            const int chosen = mark.in_case > 0 ? mark.in_case : small_case(&runner);
            const char *text = chosen <= runner.case_count ? runner.cases[chosen - 1].text : NULL;
            focus->mark = mark;
            focus->run = (struct run){.round = round, .focus = chosen};
            snprintf(focus->title, sizeof focus->title, "%.80s%s%.300s", answer->exercise->name,
                     text ? ", with " : "", text ? printable(text).text : "");
        }
        free_round_log(&runner);
        free_round_log(&judge);
    }
}

enum status look_into_answer(const struct course *course, enum status (*look)(struct focus *focus))
{
    struct answer answer = own_answer(course, &course->exercises[chosen_exercise(course)]);
    answer.is_public_only = true;
    static struct focus focus;
    focus.mark =
        answer.text ? open_programs(&focus.programs, &answer, false) : explain_unreadable(&answer);
    enum status status = STATUS_FAILED;
    if (focus.mark.passed) {
        find_focus(&focus);
        if (focus.mark.passed)
            printf("Every public case passes, so this is a small one:\n%s.\n\n", focus.title);
        else
            printf("This is the first public case that fails.\n%s\n", focus.mark.feedback);
        status = look(&focus);
    } else {
        fputs(focus.mark.feedback, stdout);
    }
    if (answer.text)
        close_programs(&focus.programs);
    free((char *)answer.text);
    free((char *)answer.file);
    return status;
}
