#include "grader/marking/round_log.h"
#include "grader/check/protocol.h"
#include "grader/marking/json_reader.h"

#include <stdlib.h>
#include <string.h>

static void free_event(struct event *event)
{
    free(event->text);
    free(event->place);
}

static void set_check(struct event *event, const struct round_log *log, const char *text)
{
    free_event(event);
    *event = (struct event){"error", ww_format("%s", text), NULL, log->case_count, 0};
    sscanf(text, "%31[a-z-]", event->kind);
}

static void read_partial(struct round_log *log, char *text)
{
    struct event *lowest =
        log->part_count ? &log->parts[log->part_count - 1].partial : &log->partial;
    const double share = strtod(text, &text);
    if (share >= 0 && share < (lowest->text ? lowest->share : 1)) {
        set_check(lowest, log, text + (*text == ' '));
        lowest->share = share;
    }
}

static struct logged_part read_part(const struct round_log *log, char *text)
{
    const double points = strtod(text, &text);
    return (struct logged_part){text + (*text == ' '), points, .first_case = log->case_count + 1};
}

static struct logged_budget read_budget(const struct round_log *log, char *text)
{
    struct logged_budget budget = {.in_case = log->case_count};
    budget.used = strtoull(text, &text, 10);
    budget.limit = strtoull(text, &text, 10);
    snprintf(budget.what, sizeof budget.what, "%s", text + (*text == ' '));
    return budget;
}

static void read_lines(struct round_log *log)
{
    size_t capacity = 0, part_capacity = 0, budget_capacity = 0, spender_capacity = 0;
    for (char *rest = log->lines, *line; (line = strsep(&rest, "\n"));) {
        char *text = strchrnul(line, ' ');
        if (ww_starts_with(line, LOG_CASE)) {
            log->cases = ww_grow(log->cases, log->case_count, &capacity, sizeof *log->cases);
            struct logged_case *next = &log->cases[log->case_count++];
            next->printed_before = strtoull(text, &text, 10);
            next->findings_before = strtoull(text, &text, 10);
            next->text = text + (*text == ' ');
            next->threads = 0;
        } else if (ww_starts_with(line, LOG_LAUNCH) && log->case_count > 0) {
            log->cases[log->case_count - 1].threads = strtod(text, NULL);
        } else if (ww_starts_with(line, LOG_LINE)) {
            WW_PUSH(log->spenders, log->spender_count, spender_capacity, text);
        } else if (ww_starts_with(line, LOG_FAILED) && !log->failure.text) {
            set_check(&log->failure, log, text + 1);
        } else if (ww_starts_with(line, LOG_PARTIAL)) {
            read_partial(log, text);
        } else if (ww_starts_with(line, LOG_PART)) {
            WW_PUSH(log->parts, log->part_count, part_capacity, read_part(log, text));
        } else if (ww_starts_with(line, LOG_BUDGET)) {
            WW_PUSH(log->budgets, log->budget_count, budget_capacity, read_budget(log, text));
        } else if (ww_starts_with(line, LOG_ADVICE)) {
            char *earlier = log->tips;
            log->tips = ww_format("\n%.1000s%.8000s", text + 1, earlier ? earlier : "");
            free(earlier);
        } else if (strcmp(line, LOG_NO_KERNEL) == 0 && !log->without_kernel) {
            log->without_kernel = log->case_count;
        }
        log->needs_kernel |= strcmp(line, LOG_NEEDS_KERNEL) == 0;
        log->holds_expected |= strcmp(line, LOG_HOLDS_EXPECTED) == 0;
        log->done |= strcmp(line, LOG_DONE) == 0;
    }
}

/** FILE:LINE of a finding or a note. */
static struct path place_of(const char *object)
{
    return path_of("%.2000s:%ld", json_text(object, "file").text, json_number(object, "line"));
}

/** The grader picks the seed and the limits, so a student can do nothing with their variables. */
static void add_note(struct event *event, const char *place, const char *text)
{
    if (*text && !strstr(text, "SIMCC_"))
        ww_append(&event->text, "%s: note: %s\n", place, text);
}

static struct path advice_on(const char *finding, const char *kind, const char *tips)
{
    const struct ww_phrase heading = ww_phrase("\n%s: ", kind);
    const char *tip = tips ? strstr(tips, heading.text) : NULL;
    if (!tip)
        return json_text(finding, "advice");
    tip += strlen(heading.text);
    return path_of("%.*s", (int)strcspn(tip, "\n"), tip);
}

static void set_finding(struct event *event, const struct exercise *exercise, const char *finding,
                        const char *tips)
{
    const bool too_long = json_is_true(finding, "step_limit");
    sscanf(too_long ? "step-limit" : json_text(finding, "kind").text, "%31[a-z-]", event->kind);
    event->place = ww_format("%s", place_of(finding).text);
    if (too_long) {
        event->text = ww_format("%s: error: step-limit: this loop was still running when no thread "
                                "had finished for %llu steps, which is this exercise's limit\n",
                                event->place, (unsigned long long)exercise->terms.steps);
        add_note(event, event->place,
                 "check that the loop can end, and that it waits for no block that has yet to "
                 "start; if it is only long, share its work among more threads");
        return;
    }
    event->text = ww_format("%s: %s: %s: %s\n", event->place, json_text(finding, "severity").text,
                            event->kind, json_text(finding, "message").text);
    for (const char *note = json_first(json_member(finding, "notes")); note; note = json_next(note))
        add_note(event, place_of(note).text, json_text(note, "message").text);
    add_note(event, event->place, advice_on(finding, event->kind, tips).text);
}

/** Right answers do some things that the simulator warns of. They overflow a sum and then drop it;
 *  if they did not, the output would be wrong. And no answer is to blame for an index in its
 *  driver. */
static bool is_only_advice(const struct exercise *exercise, const char *finding)
{
    const struct path kind = json_text(finding, "kind");
    const bool in_answer = strcmp(basename(json_text(finding, "file").text),
                                  path_of("%s.cu", exercise->name).text) == 0;
    return strcmp(json_text(finding, "severity").text, "warning") == 0 &&
           !matches_any(kind.text, "race divergent-barrier") &&
           !(in_answer && strcmp(kind.text, "out-of-bounds") == 0);
}

/** The report has a line for each finding, so it can be read even if its program was killed. */
static void read_findings(struct round_log *log, const struct exercise *exercise, char *report)
{
    int in_case = 0;
    for (char *rest = report, *line; !log->finding.text && (line = strsep(&rest, "\n"));) {
        const char *finding = line + strspn(line, " ,");
        if (!json_member(finding, "kind"))
            continue;
        const size_t end = (size_t)(strchr(line, '\0') - report);
        while (in_case < log->case_count && log->cases[in_case].findings_before < end)
            ++in_case;
        struct event *event = is_only_advice(exercise, finding) ? &log->advice : &log->finding;
        if (!event->text) {
            set_finding(event, exercise, finding, log->tips);
            event->in_case = in_case;
        }
    }
}

struct round_log read_round_log(const struct exercise *exercise, struct outcome outcome,
                                char *lines, char *findings)
{
    struct round_log log = {.outcome = outcome};
    log.lines = lines;
    read_lines(&log);
    read_findings(&log, exercise, findings);
    free(findings);
    return log;
}

const struct logged_part *part_with_case(const struct round_log *log, int in_case)
{
    for (int i = log->part_count; i-- > 0;)
        if (log->parts[i].first_case <= in_case)
            return &log->parts[i];
    return NULL;
}

void free_round_log(struct round_log *log)
{
    free_outcome(&log->outcome);
    free(log->lines);
    free(log->cases);
    for (int i = 0; i < log->part_count; ++i)
        free_event(&log->parts[i].partial);
    free(log->parts);
    free(log->budgets);
    free(log->spenders);
    free(log->tips);
    free_event(&log->failure);
    free_event(&log->finding);
    free_event(&log->advice);
    free_event(&log->partial);
}
