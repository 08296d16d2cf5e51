#include "grader/marking/runs.h"

#include "grader/course/exercise_files.h"
#include "grader/options.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/** With launches skipped, a right answer may wait for ever. */
enum { SECONDS_WITHOUT_KERNELS = 5 };
/** The stepper's copies have this long, on top of running the cases twice. */
enum { SECONDS_FOR_STEPPER = 40 };

static void add_data(const struct sandbox *sandbox, const struct answer *answer)
{
    const struct exercise *exercise = answer->exercise;
    copy_folder(material_path(exercise, "data", "").text, sandbox_path(sandbox, DATA_FOLDER).text);
    if (!answer->is_public_only)
        copy_folder(material_path(exercise, "private", "").text,
                    sandbox_path(sandbox, PRIVATE_DATA_FOLDER).text);
}

struct mark open_programs(struct programs *programs, const struct answer *answer, bool on_gpu)
{
    const struct exercise *exercise = answer->exercise;
    *programs = (struct programs){answer, prepare_driver(exercise), .on_gpu = on_gpu};
    programs->runner = open_sandbox(&exercise->terms);
    const struct mark mark = on_gpu ? build_for_gpu(&programs->runner, answer)
                                    : build_runner(&programs->runner, answer, &programs->driver);
    programs->is_built = mark.passed;
    if (programs->is_built) {
        programs->judge = open_sandbox(&exercise->terms);
        add_data(&programs->runner, answer);
        add_data(&programs->judge, answer);
        const struct path program = sandbox_path(&programs->judge, "program");
        copy_file(programs->driver.judge.text, program.text);
        require(chmod(program.text, 0755) == 0, "make the judge executable");
    }
    return mark;
}

void close_programs(struct programs *programs)
{
    if (programs->is_built)
        close_sandbox(&programs->judge);
    close_sandbox(&programs->runner);
    free(programs->driver.names);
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

char *request_for(const struct programs *programs, const struct run *run)
{
    const struct exercise *exercise = programs->answer->exercise;
    const struct terms *terms = &exercise->terms;
    const unsigned flags = run->flags | (programs->driver.counts ? REQUEST_COUNT : 0) |
                           (programs->answer->is_audited ? REQUEST_AUDIT : 0);
    char *request = ww_format(REQUEST_FORMAT, data_seed(exercise, run->round, flags), run->round,
                              flags, terms->over_budget, run->focus);
    for (int i = 0; i < BUDGET_STEPS; ++i)
        ww_append(&request, STEP_FORMAT, terms->within[i].times, terms->within[i].share);
    ww_append(&request, "%s\n%s", run->less ? run->less : "",
              run->failed_parts ? run->failed_parts : "");
    return request;
}

struct simulator_settings settings_for(const struct exercise *exercise, int round)
{
    const struct terms *terms = &exercise->terms;
    // The schedules are the same under every seed. One of them starts the blocks in reverse.
    return (struct simulator_settings){
        {ww_phrase("SIMCC_CHECK=all"), ww_phrase("SIMCC_SEED=%d", round + 1),
         ww_phrase("SIMCC_STEPS=%llu", (unsigned long long)terms->steps),
         ww_phrase("SIMCC_MEMORY=%llu", (unsigned long long)terms->memory)}};
}

/** Runs the program in @p sandbox, and reads what it logged. */
static struct round_log run_program(const struct programs *programs, const struct sandbox *sandbox,
                                    const struct run *run, struct job job)
{
    const struct exercise *exercise = programs->answer->exercise;
    const struct simulator_settings own = settings_for(exercise, run->round);
    const char *const report = "SIMCC_REPORT=" FINDINGS_FILE;
    const char *const settings[] = {report,
                                    own.items[0].text,
                                    own.items[1].text,
                                    own.items[2].text,
                                    own.items[3].text,
                                    run->settings[0],
                                    run->settings[1],
                                    run->settings[2],
                                    NULL};
    char *request = request_for(programs, run);
    add_to_sandbox(sandbox, LOG_FILE, "");
    add_to_sandbox(sandbox, FINDINGS_FILE, "");
    job.command = (const char *[]){"./program", NULL};
    job.settings = settings;
    job.input = request;
    const struct outcome outcome = run_in_sandbox(sandbox, &job);
    free(request);
    return read_round_log(exercise, outcome, read_from_sandbox(sandbox, LOG_FILE),
                          read_from_sandbox(sandbox, FINDINGS_FILE));
}

struct round_log run_runner(const struct programs *programs, struct run run, FILE *record)
{
    struct job job = {.kind = programs->on_gpu ? AS_GPU_TOOL : AS_ANSWER, .record = record};
    if (run.flags & REQUEST_NO_KERNELS)
        job.seconds = SECONDS_WITHOUT_KERNELS;
    if (run.flags & REQUEST_PAGE) {
        job.kind = AS_STEPPED_ANSWER;
        job.seconds = 2 * (int)programs->answer->exercise->terms.seconds + SECONDS_FOR_STEPPER;
    }
    // A run on a GPU changes no mark, and compares its own results.
    run.flags |= programs->on_gpu ? REQUEST_DECIDE : 0;
    return run_program(programs, &programs->runner, &run, job);
}

struct round_log run_judge(const struct programs *programs, struct run run, FILE *record)
{
    lseek(fileno(record), 0, SEEK_SET);
    run.flags |= REQUEST_DECIDE;
    return run_program(programs, &programs->judge, &run,
                       (struct job){.kind = AS_ANSWER, .record = record});
}
