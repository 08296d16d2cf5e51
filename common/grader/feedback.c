#include "feedback.h"
#include "check/protocol.h"
#include "options.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

enum { LINES_SHOWN = 10, LINE_WIDTH = 300 };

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

/** Starts a failed mark. Its reason is the word at the start of @p reason. */
static struct mark failure(const char *reason)
{
    struct mark mark = {.reason = "error"};
    sscanf(reason, "%31[a-z-]", mark.reason);
    return mark;
}

static const char *shown_path(const struct answer *answer)
{
    return answer->handed_in ? basename(answer->file.text) : answer->file.text;
}

/** Adds a message in compiler format, with the student's own file in place of the scratch copy. */
static void add_message(struct mark *mark, const struct answer *answer, const char *line)
{
    const struct path copy = path_of("%s.cu:", answer->exercise->name);
    const char *found = strstr(line, copy.text);
    if (found) {
        add_feedback(mark, "%s:%.*s", shown_path(answer), LINE_WIDTH, found + strlen(copy.text));
        return;
    }
    const char *ours = strstr(line, "/lib/warpwise/grader/");
    add_feedback(mark, "%s%.*s", ours ? "the grader's " : "", LINE_WIDTH,
                 ours ? ours + strlen("/lib/warpwise/grader/") : line);
}

struct mark explain_unreadable(const struct answer *answer, int cause)
{
    struct mark mark = failure(cause == ENOENT ? "missing" : "unreadable");
    if (cause == ENOENT)
        add_feedback(&mark, "There is no file %s.%s", shown_path(answer),
                     answer->handed_in ? "" : " `make exercises` lays out its starter.");
    else if (cause == EFBIG)
        add_feedback(&mark, "%s is over the limit of %d KB.", shown_path(answer), TEXT_LIMIT >> 10);
    else if (cause == ELOOP || cause == EINVAL)
        add_feedback(&mark, "%s is not an ordinary file.", shown_path(answer));
    else
        add_feedback(&mark, "Cannot read %s: %s.", shown_path(answer), strerror(cause));
    return mark;
}

static const char *const ending_reasons[] = {[EXITED] = "early-exit",
                                             [CRASHED] = "crash",
                                             [OUT_OF_TIME] = "time-limit",
                                             [OUT_OF_MEMORY] = "memory-limit",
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
        add_feedback(mark, "%s passed the limit of %d s of processor time, or %d s on the clock.",
                     subject, CPU_LIMIT_SECONDS, options.time_limit);
        break;
    case OUT_OF_MEMORY:
        add_feedback(mark, "%s used up its %d MB of memory.", subject, MEMORY_LIMIT_MB);
        break;
    case TOO_MUCH_OUTPUT:
        add_feedback(mark, "%s wrote more than the limit of %d MB.", subject, OUTPUT_LIMIT_MB);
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
    for (int shown = 0; text && *text && shown < LINES_SHOWN; ++shown) {
        const char *line = strsep(&text, "\n");
        if (shown > 0 && !strstr(line, ": note: ") && *line != ' ')
            return;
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
    if (unlinked) {
        add_feedback(&mark, "%s: error: %.*s", shown_path(answer), LINE_WIDTH,
                     strsep(&unlinked, ";\n"));
        add_feedback(&mark, "Keep the starter's functions, with their names and parameter types, "
                            "and add no main.");
        return mark;
    }
    char *error = strstr(build->errors, " error: ");
    add_first_message(&mark, answer, error ? start_of_line(build->errors, error) : build->errors);
    return mark;
}

/** Reading an absent lane is sound if the value is then dropped, and if it is not, the output is
 *  wrong. So that warning alone fails nobody. */
static bool is_advice(const char *line)
{
    return strstr(line, ": warning: bad-mask: ") != NULL;
}

/** The "KIND: text" of a line that fails the answer, or null. */
static const char *fault_in(const char *line)
{
    static const char *const signs[] = {FAILURE_PREFIX, ": error: ", ": warning: "};
    for (size_t i = 0; i < sizeof signs / sizeof *signs && !is_advice(line); ++i) {
        const char *found = strstr(line, signs[i]);
        if (found)
            return found + strlen(signs[i]);
    }
    return NULL;
}

/** What standard error holds up to the first fault. Each field is null if there was none. */
struct story {
    const char *last_case, *advice, *fault_line, *fault;
    char *rest;
};

static struct story read_story(char *errors)
{
    struct story story = {.rest = errors};
    while (story.rest && !story.fault) {
        const char *line = story.fault_line = strsep(&story.rest, "\n");
        story.fault = fault_in(line);
        if (strncmp(line, CASE_PREFIX, strlen(CASE_PREFIX)) == 0)
            story.last_case = line + strlen(CASE_PREFIX);
        else if (!story.advice && is_advice(line))
            story.advice = line;
    }
    return story;
}

static void add_fault(struct mark *mark, const struct answer *answer, struct story *story)
{
    if (strstr(story->fault_line, FAILURE_PREFIX)) {
        add_feedback(mark, "%s: error: %.*s", shown_path(answer), LINE_WIDTH, story->fault);
        if (story->advice && strcmp(mark->reason, "wrong-value") == 0)
            add_message(mark, answer, story->advice);
        return;
    }
    add_message(mark, answer, story->fault_line);
    for (int shown = 1; story->rest && shown < LINES_SHOWN; ++shown) {
        const char *line = strsep(&story->rest, "\n");
        if (!strstr(line, ": note: "))
            return;
        // The grader sets the seed, and the same command repeats the run.
        if (!strstr(line, "SIMCC_"))
            add_message(mark, answer, line);
    }
}

static void add_printed(struct mark *mark, char *printed)
{
    if (*printed)
        add_feedback(mark, "Your program printed:");
    for (int shown = 0; printed && *printed && shown < 4 * LINES_SHOWN; ++shown)
        add_feedback(mark, "  | %.*s", LINE_WIDTH, strsep(&printed, "\n"));
    if (printed && *printed)
        add_feedback(mark, "  and more.");
}

struct mark explain_run(const struct answer *answer, struct outcome *run, bool vouched)
{
    struct story story = read_story(run->errors);
    if (vouched && !story.fault)
        return (struct mark){.passed = true};

    struct mark mark = failure(story.fault ? story.fault : ending_reasons[run->ending]);
    if (story.last_case)
        add_feedback(&mark, "With %.*s:", LINE_WIDTH, story.last_case);
    if (story.fault)
        add_fault(&mark, answer, &story);
    else
        add_ending(&mark, "Your program", run);
    add_printed(&mark, run->printed);
    return mark;
}
