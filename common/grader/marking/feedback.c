#include "grader/marking/feedback.h"
#include "grader/marking/print_marks.h"
#include "grader/options.h"
#include "grader/printable.h"
#include "grader/text_files.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { LINES_SHOWN = 10, PRINTED_LINES_SHOWN = 40, LINE_WIDTH = 300 };

struct mark full_marks(void)
{
    return (struct mark){.passed = true, .share = 1};
}

void add_feedback(struct mark *mark, const char *format, ...)
{
    char line[sizeof mark->feedback];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    const size_t used = strlen(mark->feedback);
    if (used + 2 >= sizeof mark->feedback)
        return;
    copy_printable(mark->feedback + used, sizeof mark->feedback - used - 1, line);
    char *end = strchr(mark->feedback + used, '\0');
    if (end == mark->feedback + used || end[-1] != '\n')
        memcpy(end, "\n", 2);
}

void put_first(struct mark *mark, const char *lines)
{
    const struct mark before = *mark;
    *mark->feedback = '\0';
    add_feedback(mark, "%s", lines);
    if (*before.feedback)
        add_feedback(mark, "%s", before.feedback);
}

/** Starts a failed mark. Its reason is the word at the start of @p reason. */
static struct mark failure(const char *reason)
{
    struct mark mark = {.reason = "error"};
    sscanf(reason, "%31[a-z-]", mark.reason);
    return mark;
}

/** Adds a message in compiler format, with the student's own file in place of the scratch copy. */
static void add_message(struct mark *mark, const struct answer *answer, const char *line)
{
    const struct path copy = path_of("%s.cu:", answer->exercise->name);
    const char *found = strstr(line, copy.text);
    if (found) {
        add_feedback(mark, "%s:%.*s", answer->file, LINE_WIDTH, found + strlen(copy.text));
        return;
    }
    const char *ours = NULL;
    static const char *const folders[] = {"drivers/", "private/", "check/"};
    for (size_t i = 0; !ours && *line != ' ' && i < sizeof folders / sizeof *folders; ++i)
        ours = memmem(line, strcspn(line, ":"), folders[i], strlen(folders[i]));
    add_feedback(mark, "%s%.*s", ours ? "the grader's " : "", LINE_WIDTH, ours ? ours : line);
}

struct mark explain_unreadable(const struct answer *answer)
{
    const int cause = answer->cause;
    const bool refused = cause == EPERM && answer->handed_in;
    struct mark mark = failure(cause == ENOENT ? "missing" : refused ? "refused" : "unreadable");
    if (cause == ENOENT && !answer->handed_in)
        add_feedback(&mark, "There is no file %s. `%s` lays out its starter.", answer->file,
                     command_to_type("exercises", options.exercise ? answer->exercise : NULL).text);
    else if (cause == ENOENT)
        add_feedback(&mark, "There is no file %s.", answer->file);
    else if (refused)
        add_feedback(&mark, "There is no file %s in what could be opened.", answer->file);
    else if (cause == EFBIG)
        add_feedback(&mark, "%s is over the limit of %d KB.", answer->file, TEXT_LIMIT >> 10);
    else if (cause == EINVAL)
        add_feedback(&mark, "%s is not an ordinary file.", answer->file);
    else
        add_feedback(&mark, "Cannot read %s: %s.", answer->file, strerror(cause));
    return mark;
}

struct mark explain_breach(const struct answer *answer, const struct breach *breach)
{
    struct mark mark = failure("not-allowed");
    add_feedback(&mark, "%s%s: error: not-allowed: `%s` is not allowed: %s", answer->file,
                 breach->line ? ww_phrase(":%d", breach->line).text : "", breach->name,
                 breach->why);
    return mark;
}

struct mark explain_unqualified(const struct answer *answer, const struct function *function)
{
    struct mark mark = failure("compile-error");
    add_feedback(&mark, "%s:%d: error: %s lacks %s, so nvcc would take it for host code",
                 answer->file, function->line, function->name, function->qualifier);
    return mark;
}

static const char *const ending_reasons[] = {
    [EXITED] = "early-exit",           [CRASHED] = "crash",
    [OUT_OF_TIME] = "time-limit",      [OUT_OF_TOTAL_TIME] = "time-limit",
    [ASLEEP] = "time-limit",           [OUT_OF_MEMORY] = "memory-limit",
    [TOO_MUCH_OUTPUT] = "output-limit"};

static void add_ending(struct mark *mark, const char *subject, const struct outcome *outcome)
{
    switch (outcome->ending) {
    case EXITED:
        add_feedback(mark, "%s ended, with status %d, before the checks were done.", subject,
                     outcome->code);
        break;
    case CRASHED:
        add_feedback(mark, "%s crashed: %s.", subject, strsignal(outcome->code));
        break;
    case OUT_OF_TIME:
        add_feedback(mark, "%s exceeded the limit of %d s of processor time.", subject,
                     outcome->limit);
        break;
    case OUT_OF_TOTAL_TIME:
        add_feedback(
            mark, "Building and running the answer exceeded the limit of %d s of processor time.",
            outcome->limit);
        break;
    case ASLEEP:
        add_feedback(mark, "%s was still waiting for something after %d s.", subject,
                     outcome->limit);
        break;
    case OUT_OF_MEMORY:
        add_feedback(mark, "%s used up its %d MB of memory.", subject, outcome->limit);
        break;
    case TOO_MUCH_OUTPUT:
        add_feedback(mark, "%s wrote more than the limit of %d MB.", subject, outcome->limit);
    }
}

static char *start_of_line(const char *text, char *place)
{
    while (place > text && place[-1] != '\n')
        --place;
    return place;
}

/** Adds the message that starts @p text and its notes, up to the next message. */
static void add_first_message(struct mark *mark, const struct answer *answer, char *text)
{
    bool in_private = false;
    for (int shown = 0; text && *text && shown < LINES_SHOWN; ++shown) {
        const char *line = strsep(&text, "\n");
        if (shown > 0 && !strstr(line, ": note: ") && *line != ' ')
            return;
        // A compiler quotes the source under each message, and private cases stay private.
        const bool is_heading = matches_any(line, "+([![:space:]]):[0-9]*");
        in_private = is_heading ? matches_any(line, "?(./)private/*") : in_private;
        if (is_heading || !in_private)
            add_message(mark, answer, line);
    }
}

struct mark explain_build(const struct answer *answer, struct outcome *build)
{
    if (build->ending != EXITED) {
        struct mark mark = failure(ending_reasons[build->ending]);
        add_ending(&mark, "The compiler", build);
        return mark;
    }
    struct mark mark = failure("compile-error");
    char *unlinked = strstr(build->errors, "undefined reference to ");
    if (!unlinked)
        unlinked = strstr(build->errors, "multiple definition of ");
    // A missing device function is found before the linker runs.
    if (!unlinked && strstr(build->errors, ", which this file does not define"))
        unlinked = strstr(build->errors, "device code calls ");
    if (unlinked) {
        add_feedback(&mark, "%s: error: %.*s", answer->file, LINE_WIDTH, strsep(&unlinked, ";\n"));
        add_feedback(&mark, "Keep the starter's functions, with their names and parameter types, "
                            "and add no main.");
        return mark;
    }
    char *error = strstr(build->errors, " error: ");
    add_first_message(&mark, answer, error ? start_of_line(build->errors, error) : build->errors);
    return mark;
}

/** What a feedback is about. */
struct scene {
    const struct answer *answer;
    const struct round_log *runner;
    bool is_private; /**< Nothing may be shown that the answer could hide the data in. */
};

static struct mark start_failure(const struct scene *scene, const char *reason,
                                 const struct round_log *log, int in_case)
{
    struct mark mark = failure(reason);
    mark.in_case = in_case;
    mark.is_private = scene->is_private;
    if (scene->is_private)
        add_feedback(&mark, "With one of the private cases, whose data is not shown:");
    else if (in_case > 0)
        add_feedback(&mark, "With %.*s:", LINE_WIDTH, log->cases[in_case - 1].text);
    return mark;
}

static void add_finding(struct mark *mark, const struct scene *scene, const struct event *finding)
{
    char *text = scene->is_private ? ww_format("%s: error: %s\n", finding->place, finding->kind)
                                   : ww_format("%s", finding->text);
    char *rest = text;
    for (int shown = 0; rest && *rest && shown < LINES_SHOWN; ++shown)
        add_message(mark, scene->answer, strsep(&rest, "\n"));
    free(text);
}

/** Adds what the runner printed in the case that failed, or if nothing, before it. */
static void add_printed(struct mark *mark, const struct scene *scene, int in_case)
{
    const struct round_log *runner = scene->runner;
    const size_t length = strlen(runner->outcome.printed);
    size_t end = in_case < runner->case_count ? runner->cases[in_case].printed_before : length;
    end = end < length ? end : length;
    const size_t start = in_case > 0 && in_case <= runner->case_count
                             ? runner->cases[in_case - 1].printed_before
                             : 0;
    const char *line = runner->outcome.printed + (start < end ? start : 0);
    const char *last = runner->outcome.printed + end;
    if (scene->is_private || line == last)
        return;
    add_feedback(mark, "Your program printed:");
    for (int shown = 0; line < last && shown < PRINTED_LINES_SHOWN; ++shown) {
        const char *newline = memchr(line, '\n', last - line);
        const int width = (int)((newline ? newline : last) - line);
        add_feedback(mark, "  | %.*s", width < LINE_WIDTH ? width : LINE_WIDTH, line);
        line += width + 1;
    }
    if (line < last)
        add_feedback(mark, "  and more.");
}

/** Adds the line of standard error that says why a program stopped, if there is one. */
static void add_last_words(struct mark *mark, const struct scene *scene)
{
    char *errors = scene->runner->outcome.errors;
    char *found = strstr(errors, "Assertion `");
    found = found ? found : strstr(errors, "simcc: out of ");
    found = found ? found : strstr(errors, "error: the simulator cannot run ");
    if (!found || scene->is_private)
        return;
    const char *line = start_of_line(errors, found);
    add_message(mark, scene->answer, path_of("%.*s", (int)strcspn(line, "\n") % 2048, line).text);
}

static struct mark explain_check(const struct scene *scene, const struct round_log *log,
                                 const struct event *check)
{
    struct mark mark = start_failure(scene, check->kind, log, check->in_case);
    add_feedback(&mark, "%s: error: %.*s", scene->answer->file, LINE_WIDTH,
                 scene->is_private && strcmp(check->kind, "driver") != 0 ? check->kind
                                                                         : check->text);
    const struct event *advice = &scene->runner->advice;
    if (advice->text && advice->in_case <= check->in_case && !scene->is_private &&
        strcmp(mark.reason, "wrong-value") == 0)
        add_finding(&mark, scene, advice);
    if (strcmp(mark.reason, "cuda-error") == 0)
        add_last_words(&mark, scene);
    add_printed(&mark, scene, check->in_case);
    return mark;
}

static struct mark explain_ending(const struct scene *scene, const struct round_log *judge)
{
    const struct round_log *runner = scene->runner;
    const bool runner_ended = runner->done && runner->outcome.ending == EXITED;
    const struct round_log *log = runner_ended ? judge : runner;
    const bool disagree = runner_ended && judge->outcome.ending <= CRASHED;
    struct mark mark =
        start_failure(scene, disagree ? "unconfirmed" : ending_reasons[log->outcome.ending], log,
                      log->case_count);
    if (disagree)
        add_feedback(&mark, "The results that your program gave are not those that the checks "
                            "asked for. If it does nothing unusual, tell your instructor: the "
                            "driver may lack a check_observe().");
    else
        add_ending(&mark, runner_ended ? "Checking the results" : "Your program", &log->outcome);
    add_last_words(&mark, scene);
    add_printed(&mark, scene, log->case_count);
    return mark;
}

struct mark explain_run(const struct answer *answer, const struct round_log *runner,
                        const struct round_log *judge, bool is_private, bool *finished)
{
    const struct scene scene = {answer, runner, is_private};
    *finished = false;
    // A runner does not know that a value was wrong, and goes on to later cases.
    const struct event *finding = &runner->finding;
    if (finding->text && (!judge->failure.text || finding->in_case <= judge->failure.in_case)) {
        struct mark mark = start_failure(&scene, finding->kind, runner, finding->in_case);
        add_finding(&mark, &scene, finding);
        add_printed(&mark, &scene, finding->in_case);
        return mark;
    }
    if (judge->failure.text)
        return explain_check(&scene, judge, &judge->failure);
    if (runner->failure.text)
        return explain_check(&scene, runner, &runner->failure);
    if (!judge->done || !runner->done || !succeeded(&runner->outcome))
        return explain_ending(&scene, judge);
    *finished = true;
    const bool runner_found_less =
        runner->partial.text &&
        (!judge->partial.text || runner->partial.share < judge->partial.share);
    return explain_partial(answer, runner, judge, is_private,
                           runner_found_less ? &runner->partial : &judge->partial);
}

struct mark explain_partial(const struct answer *answer, const struct round_log *runner,
                            const struct round_log *judge, bool is_private,
                            const struct event *partial)
{
    if (!partial->text)
        return full_marks();
    struct mark mark = explain_check(&(struct scene){answer, runner, is_private}, judge, partial);
    mark.share = partial->share;
    return mark;
}

struct mark explain_run_without_kernels(const struct answer *answer, const struct round_log *judge)
{
    if (!judge->without_kernel)
        return full_marks();
    struct mark mark = start_failure(&(struct scene){.answer = answer}, "wrong-method", judge,
                                     judge->without_kernel);
    add_feedback(&mark,
                 "%s: error: wrong-method: the results are right even when no kernel runs, so they "
                 "come from the host: compute them in a kernel",
                 answer->file);
    return mark;
}

void suggest_tool(struct mark *mark, const struct answer *answer)
{
    static const struct {
        const char *reasons, *command, *purpose;
    } tools[] = {
        {"over-budget", "cost", "To see what each line costs"},
        {"crash cuda-error bad-call bad-launch host-pointer early-exit *-limit", "debug",
         "To run it under gdb"},
        {"wrong-method unconfirmed driver", NULL, NULL},
        {"*", "step", "To watch it step by step"},
    };
    size_t i = 0;
    while (!matches_any(mark->reason, tools[i].reasons))
        ++i;
    if (!tools[i].command || mark->in_case == 0 || mark->is_private || options.in_browser)
        return;
    // Whoever handed it in has a handout, and knows nothing of this machine's folders.
    const struct path command =
        answer->handed_in ? path_of("make %s EX=%s", tools[i].command, answer->exercise->name)
                          : command_to_type(tools[i].command, answer->exercise);
    add_feedback(mark, "%s: %s", tools[i].purpose, command.text);
}
