#include "grader/marking/spenders.h"

#include "grader/check/request.h"
#include "grader/marking/feedback.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LINES = 32, LINES_NAMED = 4 };

struct spender {
    long line;
    union check_counts spent;
    unsigned long long part;
};

/** Sums the runner's log for each of the answer's lines. Returns how many there are. */
static int read_spenders(const struct round_log *runner, const struct exercise *exercise,
                         struct spender *spenders)
{
    int count = 0;
    for (int i = 0; i < runner->spender_count; ++i) {
        char *text = runner->spenders[i];
        struct spender read = {.line = strtol(text, &text, 10)};
        for (size_t k = 0; k < CHECK_COUNTS; ++k)
            read.spent.counts[k] = strtoull(text, &text, 10);
        if (strcmp(basename(text + (*text == ' ')), path_of("%s.cu", exercise->name).text) != 0)
            continue;
        int place = 0;
        while (place < count && spenders[place].line != read.line)
            ++place;
        // Every line is visited, so that alone is no reason to ask the judge about one.
        union check_counts telling = read.spent;
        telling.cost.warp_visits = telling.cost.lane_visits = 0;
        if (place < count)
            for (size_t k = 0; k < CHECK_COUNTS; ++k)
                spenders[place].spent.counts[k] += read.spent.counts[k];
        else if (count < MOST_LINES &&
                 memcmp(&telling, &(union check_counts){0}, sizeof telling) != 0)
            spenders[count++] = read;
    }
    return count;
}

/** The budget of the case that @p mark tells of. */
static const struct logged_budget *exceeded_budget(const struct mark *mark,
                                                   const struct round_log *judge)
{
    for (const struct logged_budget *budget = judge->budgets;
         budget != judge->budgets + judge->budget_count; ++budget)
        if (budget->in_case == mark->in_case && budget->used > budget->limit &&
            strstr(mark->feedback, path_of("%s: %llu,", budget->what, budget->used).text))
            return budget;
    return NULL;
}

static unsigned long long part_of(const struct spender *spender, const struct programs *programs,
                                  struct run run, const struct logged_budget *exceeded,
                                  FILE *record)
{
    char *less = NULL;
    for (size_t k = 0; k < CHECK_COUNTS; ++k)
        ww_append(&less, " %llu", spender->spent.counts[k]);
    run.less = less;
    run.flags |= REQUEST_LESS;
    struct round_log judge = run_judge(programs, run, record);
    unsigned long long used = exceeded->used;
    for (int i = 0; i < judge.budget_count; ++i)
        if (judge.budgets[i].in_case == run.focus &&
            strcmp(judge.budgets[i].what, exceeded->what) == 0)
            used = judge.budgets[i].used;
    free_round_log(&judge);
    free(less);
    return used < exceeded->used ? exceeded->used - used : 0;
}

static int compare_parts(const void *first, const void *second)
{
    const struct spender *a = first, *b = second;
    return a->part != b->part ? (a->part < b->part ? 1 : -1) : (int)(a->line - b->line);
}

void add_spenders(struct mark *mark, const struct programs *programs, struct run run,
                  const struct round_log *judge)
{
    const struct logged_budget *exceeded = exceeded_budget(mark, judge);
    if (!exceeded)
        return;
    const double spent = pause_total_time();
    run.focus = mark->in_case;
    run.flags |= REQUEST_LINES;
    FILE *record = open_memory_file();
    struct round_log runner = run_runner(programs, run, record);
    struct spender spenders[MOST_LINES];
    const int count = read_spenders(&runner, programs->answer->exercise, spenders);
    free_round_log(&runner);
    for (int i = 0; i < count; ++i)
        spenders[i].part = part_of(&spenders[i], programs, run, exceeded, record);
    fclose(record);
    resume_total_time(spent);

    qsort(spenders, count, sizeof *spenders, compare_parts);
    for (int i = 0; i < count && i < LINES_NAMED && spenders[i].part > 0; ++i)
        add_feedback(mark, "%s:%ld: note: this line spends %llu of the %llu",
                     programs->answer->file, spenders[i].line, spenders[i].part, exceeded->used);
}
