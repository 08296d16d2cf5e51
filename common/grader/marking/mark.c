#include "grader/marking/mark.h"
#include "grader/check/check.h"
#include "grader/check/protocol.h"
#include "grader/confinement/confinement.h"
#include "grader/course/exercise_files.h"
#include "grader/marking/budgets.h"
#include "grader/marking/build.h"
#include "grader/marking/feedback.h"
#include "grader/marking/parts.h"
#include "grader/options.h"
#include "grader/printable.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/** With launches skipped, a right answer may wait for ever. */
enum { SECONDS_WITHOUT_KERNELS = 5 };
/** An answer that fails as a faulty machine would, again and again on a sound one, is to blame. */
enum { MOST_RETRIES = 2 };

struct trial {
    const struct answer *answer;
    struct driver driver;
    bool on_gpu;
    struct sandbox runner, judge;
    bool needs_kernel; /**< A case of the first round has said so. */
    bool holds_expected;
    struct parts parts;
    struct budgets budgets;
};

double points_for(const struct exercise *exercise, const struct mark *mark)
{
    return exercise->points * mark->share * (1 - mark->penalty);
}

/** Differs for each exercise and round, so that one that leaks tells little about the others. */
static unsigned long long data_seed(const struct exercise *exercise, int round, unsigned flags)
{
    uint64_t seed = 1;
    hash_text(&seed, ww_phrase("%llu %s %d %d", options.seed, exercise->name, round,
                               (flags & REQUEST_PRIVATE) != 0)
                         .text);
    return seed >> 16;
}

/** The caller frees it. */
static char *request_for(const struct trial *trial, int round, unsigned flags)
{
    const struct exercise *exercise = trial->answer->exercise;
    const struct terms *terms = &exercise->terms;
    char *request = ww_format(REQUEST_FORMAT, data_seed(exercise, round, flags), round, flags,
                              terms->over_budget);
    for (int i = 0; i < BUDGET_STEPS; ++i)
        ww_append(&request, STEP_FORMAT, terms->within[i].times, terms->within[i].share);
    char *failed = failed_parts(&trial->parts, flags & REQUEST_PRIVATE);
    ww_append(&request, "\n%s", failed);
    free(failed);
    return request;
}

/** Runs the program in @p sandbox, and reads what it logged. */
static struct round_log run_program(const struct trial *trial, const struct sandbox *sandbox,
                                    int round, unsigned flags, FILE *record)
{
    const struct exercise *exercise = trial->answer->exercise;
    const struct terms *terms = &exercise->terms;
    // The schedules are the same under every seed. One of them starts the blocks in reverse.
    const struct ww_phrase seed = ww_phrase("SIMCC_SEED=%d", round + 1);
    const struct ww_phrase steps = ww_phrase("SIMCC_STEPS=%llu", (unsigned long long)terms->steps);
    const struct ww_phrase memory =
        ww_phrase("SIMCC_MEMORY=%llu", (unsigned long long)terms->memory);
    const char *const report = "SIMCC_REPORT=" FINDINGS_FILE;
    const char *const settings[] = {"SIMCC_CHECK=all", report,      seed.text,
                                    steps.text,        memory.text, NULL};
    char *request = request_for(trial, round, flags);
    add_to_sandbox(sandbox, LOG_FILE, "");
    add_to_sandbox(sandbox, FINDINGS_FILE, "");
    const bool is_short = (flags & REQUEST_NO_KERNELS) && sandbox == &trial->runner;
    const struct outcome outcome =
        run_in_sandbox(sandbox, &(struct job){.kind = trial->on_gpu ? AS_GPU_TOOL : AS_ANSWER,
                                              .command = (const char *[]){"./program", NULL},
                                              .settings = settings,
                                              .input = request,
                                              .record = record,
                                              .seconds = is_short ? SECONDS_WITHOUT_KERNELS : 0});
    free(request);
    return read_round_log(exercise, outcome, read_from_sandbox(sandbox, LOG_FILE),
                          read_from_sandbox(sandbox, FINDINGS_FILE));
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

static void charge_partial_checks(struct trial *trial, const struct round_log *runner,
                                  const struct round_log *decider, bool is_private)
{
    for (const struct logged_part *logged = decider->parts;
         logged != decider->parts + decider->part_count; ++logged) {
        const struct mark mark =
            explain_partial(trial->answer, runner, decider, is_private, &logged->partial);
        lose_points(&trial->parts, find_part(&trial->parts, logged, is_private), &mark);
    }
}

/** Runs the runner and the judge once. The mark leaves out what was charged to a part. */
static struct mark run_once(struct trial *trial, int round, unsigned flags, enum progress *progress)
{
    FILE *record = open_memory_file();
    flags |= trial->driver.counts ? REQUEST_COUNT : 0;
    flags |= trial->answer->is_audited ? REQUEST_AUDIT : 0;
    // A run on a GPU changes no mark, and compares its own results.
    struct round_log runner = run_program(trial, &trial->runner, round,
                                          flags | (trial->on_gpu ? REQUEST_DECIDE : 0), record);
    struct round_log judge = {0};
    if (!trial->on_gpu) {
        lseek(fileno(record), 0, SEEK_SET);
        judge = run_program(trial, &trial->judge, round, flags | REQUEST_DECIDE, record);
    }
    fclose(record);
    const struct round_log *decider = trial->on_gpu ? &runner : &judge;
    trial->holds_expected |= runner.holds_expected;
    trial->needs_kernel |= decider->needs_kernel;
    const bool is_private = flags & REQUEST_PRIVATE;
    bool finished = false;
    const struct mark mark =
        flags & REQUEST_NO_KERNELS
            ? explain_run_without_kernels(trial->answer, decider)
            : explain_run(trial->answer, &runner, decider, is_private, &finished);
    note_parts(&trial->parts, decider, is_private);
    *progress =
        finished || mark.passed ? FINISHED : charge_failure(trial, decider, is_private, &mark);
    if (finished)
        charge_partial_checks(trial, &runner, decider, is_private);
    if (finished && !is_private)
        note_budgets(&trial->budgets, decider);
    free_round_log(&runner);
    free_round_log(&judge);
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
    if (!trial->needs_kernel || trial->on_gpu || (flags & REQUEST_PRIVATE))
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

static void add_data(const struct sandbox *sandbox, const struct exercise *exercise)
{
    copy_folder(material_path(exercise, "data", "").text, sandbox_path(sandbox, DATA_FOLDER).text);
    copy_folder(material_path(exercise, "private", "").text,
                sandbox_path(sandbox, PRIVATE_DATA_FOLDER).text);
}

static struct mark try_answer(const struct answer *answer, bool on_gpu)
{
    const struct exercise *exercise = answer->exercise;
    struct trial trial = {.answer = answer, .driver = prepare_driver(exercise), .on_gpu = on_gpu};
    trial.runner = open_sandbox(&exercise->terms);
    struct mark mark = on_gpu ? build_for_gpu(&trial.runner, answer)
                              : build_runner(&trial.runner, answer, &trial.driver);
    if (mark.passed) {
        trial.judge = open_sandbox(&exercise->terms);
        add_data(&trial.runner, exercise);
        add_data(&trial.judge, exercise);
        const struct path program = sandbox_path(&trial.judge, "program");
        copy_file(trial.driver.judge.text, program.text);
        require(chmod(program.text, 0755) == 0, "make the judge executable");
        mark = run_exercise(&trial);
        mark.holds_expected = trial.holds_expected;
        close_sandbox(&trial.judge);
    }
    close_sandbox(&trial.runner);
    free(trial.driver.names);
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
