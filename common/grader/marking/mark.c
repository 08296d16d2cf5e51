#include "grader/marking/mark.h"
#include "grader/check/check.h"
#include "grader/confinement/confinement.h"
#include "grader/course/exercise_files.h"
#include "grader/marking/budgets.h"
#include "grader/marking/feedback.h"
#include "grader/marking/parts.h"
#include "grader/marking/spenders.h"
#include "grader/options.h"
#include "grader/printable.h"

#include <stdlib.h>
#include <string.h>

/** An answer that fails as a faulty machine would, again and again on a sound one, is to blame. */
enum { MOST_RETRIES = 2 };
enum { MOST_NAMED = 8 };

struct trial {
    const struct answer *answer;
    struct programs programs;
    bool needs_kernel; /**< A case of the first round has said so. */
    bool holds_expected;
    struct parts parts;
    struct budgets budgets;
    struct named {
        int in_case;
        double share;
    } named[MOST_NAMED]; /**< The exceeded budgets whose lines have been named. */
    int named_count;
};

double points_for(const struct exercise *exercise, const struct mark *mark)
{
    return exercise->points * mark->share * (1 - mark->penalty);
}

enum progress { FINISHED, FAILED, LOST_A_PART };

/** Charges the failure in @p mark to its part, if it has one that is still in the running. */
static enum progress charge_failure(struct trial *trial, const struct round_log *decider,
                                    bool is_private, const struct mark *mark)
{
    struct part *part =
        find_part(&trial->parts, part_with_case(decider, mark->in_case), is_private);
    if (!part || part->failed || strcmp(mark->reason, "driver") == 0)
        return FAILED;
    part->failed = true;
    lose_points(&trial->parts, part, mark);
    return LOST_A_PART;
}

/** That takes several more runs, so a mark that is no worse than an earlier one goes without. */
static void name_spenders(struct trial *trial, const struct run *run,
                          const struct round_log *decider, struct mark *mark)
{
    if (strcmp(mark->reason, "over-budget") != 0 || trial->programs.on_gpu ||
        (run->flags & REQUEST_PRIVATE))
        return;
    struct named *named = trial->named;
    while (named < trial->named + trial->named_count &&
           (named->in_case != mark->in_case || named->share > mark->share))
        ++named;
    if (named < trial->named + trial->named_count || trial->named_count == MOST_NAMED)
        return;
    trial->named[trial->named_count++] = (struct named){mark->in_case, mark->share};
    add_spenders(mark, &trial->programs, *run, decider);
}

static void charge_partial_checks(struct trial *trial, const struct run *run,
                                  const struct round_log *runner, const struct round_log *decider)
{
    const bool is_private = run->flags & REQUEST_PRIVATE;
    for (const struct logged_part *logged = decider->parts;
         logged != decider->parts + decider->part_count; ++logged) {
        struct mark mark =
            explain_partial(trial->answer, runner, decider, is_private, &logged->partial);
        name_spenders(trial, run, decider, &mark);
        lose_points(&trial->parts, find_part(&trial->parts, logged, is_private), &mark);
    }
}

/** Runs the runner and the judge once. The mark leaves out what was charged to a part. */
static struct mark run_once(struct trial *trial, int round, unsigned flags, enum progress *progress)
{
    const bool on_gpu = trial->programs.on_gpu, is_private = flags & REQUEST_PRIVATE;
    char *failed = failed_parts(&trial->parts, is_private);
    const struct run run = {round, flags, .failed_parts = failed};
    FILE *record = open_memory_file();
    struct round_log runner = run_runner(&trial->programs, run, record);
    struct round_log judge =
        on_gpu ? (struct round_log){0} : run_judge(&trial->programs, run, record);
    fclose(record);

    const struct round_log *decider = on_gpu ? &runner : &judge;
    trial->holds_expected |= runner.holds_expected;
    trial->needs_kernel |= decider->needs_kernel;
    bool finished = false;
    struct mark mark = flags & REQUEST_NO_KERNELS
                           ? explain_run_without_kernels(trial->answer, decider)
                           : explain_run(trial->answer, &runner, decider, is_private, &finished);
    name_spenders(trial, &run, decider, &mark);
    note_parts(&trial->parts, decider, is_private);
    *progress =
        finished || mark.passed ? FINISHED : charge_failure(trial, decider, is_private, &mark);
    if (finished)
        charge_partial_checks(trial, &run, &runner, decider);
    if (finished && !is_private)
        note_budgets(&trial->budgets, decider);
    free_round_log(&runner);
    free_round_log(&judge);
    free(failed);
    return mark;
}

/** One round. Its mark is `finished` if the rounds can go on, perhaps with only a share left. */
static struct mark run_round(struct trial *trial, int round, unsigned flags, bool *finished)
{
    struct mark mark;
    enum progress progress;
    do
        mark = run_once(trial, round, flags, &progress);
    while (progress == LOST_A_PART);
    *finished = progress == FINISHED;
    return mark;
}

/** The public or the private cases. Returns the first failure, or else the lowest share. */
static struct mark run_rounds(struct trial *trial, unsigned flags, bool *finished)
{
    struct mark lowest = full_marks();
    for (int round = 0; round < CHECK_ROUNDS; ++round) {
        const struct mark mark = run_round(trial, round, flags, finished);
        if (!*finished)
            return mark;
        lowest = mark.share < lowest.share ? mark : lowest;
    }
    if (!trial->needs_kernel || trial->programs.on_gpu || (flags & REQUEST_PRIVATE))
        return lowest;
    const struct mark without = run_round(trial, 0, REQUEST_NO_KERNELS, finished);
    return without.passed ? lowest : without;
}

/** The mark for the cases that are in no part. */
static struct mark run_cases(struct trial *trial)
{
    const struct exercise *exercise = trial->answer->exercise;
    bool finished;
    const struct mark public = run_rounds(trial, 0, &finished);
    if (!finished || !has_private_cases(exercise))
        return public;
    struct mark private = run_rounds(trial, REQUEST_PRIVATE, &finished);
    if (!finished) {
        const double most = exercise->terms.public_share;
        private.share = public.share < most ? public.share : most;
        return private;
    }
    return private.share < public.share ? private : public;
}

static struct mark run_exercise(struct trial *trial)
{
    struct mark mark = run_cases(trial);
    const struct mark parts = sum_of_parts(&trial->parts, trial->answer->exercise);
    if (parts.share < mark.share)
        return parts;
    if (mark.passed)
        show_budgets(&trial->budgets, &mark);
    return mark;
}

static struct mark try_answer(const struct answer *answer, bool on_gpu)
{
    struct trial trial = {.answer = answer};
    struct mark mark = open_programs(&trial.programs, answer, on_gpu);
    if (mark.passed) {
        mark = run_exercise(&trial);
        mark.holds_expected = trial.holds_expected;
    }
    close_programs(&trial.programs);
    return mark;
}

/** Only an answer that the simulator has passed goes to a GPU, where a fault could hang. */
static void add_gpu_note(struct mark *mark, const struct mark *on_gpu)
{
    add_feedback(mark, "%s",
                 on_gpu->passed ? "It is right on the GPU too."
                                : "The mark stands, but the run on the GPU did not pass:");
    if (!on_gpu->passed)
        add_feedback(mark, "%s", on_gpu->feedback);
}

static struct mark try_on_simulator(const struct answer *answer)
{
    struct mark mark = try_answer(answer, false);
    for (int again = 0; take_doubt() && again < MOST_RETRIES; ++again)
        mark = try_answer(answer, false);
    if (answer->handed_in && strcmp(mark.reason, "driver") == 0)
        give_up(STATUS_BAD_USAGE, "the checks of %s are at fault:\n%s", answer->exercise->name,
                mark.feedback);
    return mark;
}

struct mark mark_answer(const struct answer *answer)
{
    struct mark mark = answer->text ? try_on_simulator(answer) : explain_unreadable(answer);
    if (mark.passed && options.nvcc && !answer->handed_in) {
        const struct mark on_gpu = try_answer(answer, true);
        add_gpu_note(&mark, &on_gpu);
    }
    if (!mark.passed && mark.share > 0)
        add_feedback(&mark, "It still earns %.3g%% of the points.", 100 * mark.share);
    if (!mark.passed)
        suggest_tool(&mark, answer);
    if (answer->note)
        add_feedback(&mark, "Note: %s.", answer->note);
    return mark;
}

void require_working_tools(void)
{
    const struct sandbox sandbox = open_sandbox(NULL);
    add_to_sandbox(&sandbox, "empty.cu", "int main() { return cudaFree(0); }\n");
    const struct path simcc = tool_path("bin/simcc");
    const char *const command[] = {simcc.text, "-run", "empty.cu", NULL};
    struct outcome outcome = run_in_sandbox(
        &sandbox, &(struct job){.kind = AS_COMPILER,
                                .command = command,
                                .settings = (const char *[]){"SIMCC_OPTIMISE=0", NULL}});
    close_sandbox(&sandbox);
    if (!succeeded(&outcome))
        give_up(STATUS_CANNOT_RUN, "even an empty program fails here%s:\n%s", doubt_about_user(),
                printable(outcome.errors).text);
    free_outcome(&outcome);
}
