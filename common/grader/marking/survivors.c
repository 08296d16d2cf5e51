#include "grader/marking/survivors.h"
#include "grader/marking/batch.h"
#include "grader/marking/mutants.h"
#include "grader/marking/print_marks.h"
#include "grader/printable.h"
#include "grader/text_files.h"

#include <stdlib.h>
#include <string.h>

/** The list has a changed line on each of its lines. Any others are the reasons. */
static bool is_listed(const char *list, const char *changed)
{
    for (const char *at = list; at && (at = strstr(at, changed)); ++at) {
        const char *before = at, *after = at + strlen(changed);
        while (before > list && strchr(" \t", before[-1]))
            --before;
        if ((before == list || before[-1] == '\n') && strchr("\n", after[strspn(after, " \t")]))
            return true;
    }
    return false;
}

static struct mark *mark_mutants(const struct exercise *exercise, struct mutants mutants)
{
    const struct path source = source_path(exercise);
    struct answer *answers = ww_new(mutants.count, sizeof *answers);
    for (size_t i = 0; i < mutants.count; ++i)
        answers[i] = (struct answer){exercise, source.text, .text = mutants.items[i].text};
    struct mark *marks = mark_batch(&(struct batch){answers, .count = (int)mutants.count});
    free(answers);
    return marks;
}

bool try_mutants(const struct exercise *exercise)
{
    char *solution = require_text(source_path(exercise).text);
    const struct mutants mutants = mutants_of(solution);
    struct mark *marks = mutants.count ? mark_mutants(exercise, mutants) : NULL;
    char *list = read_text(material_path(exercise, "harmless", ".txt").text);
    char *survivors = NULL;
    int failed = 0, harmless = 0, passed = 0;
    for (size_t i = 0; i < mutants.count; ++i) {
        const struct mutant *mutant = &mutants.items[i];
        if (!marks[i].passed)
            failed += strcmp(marks[i].reason, "compile-error") != 0;
        else if (is_listed(list, mutant->changed))
            ++harmless;
        else if (++passed)
            ww_append(&survivors, "%s:%d: %s\n", source_path(exercise).text, mutant->line,
                      printable(mutant->changed).text);
    }
    print_row(exercise,
              ww_phrase("mutants: %d fail, %d are listed as harmless, %d others pass", failed,
                        harmless, passed)
                  .text,
              passed == 0);
    fputs(survivors ? survivors : "", stdout);
    free(survivors);
    free(list);
    free(marks);
    free_mutants(mutants);
    free(solution);
    return passed == 0;
}
