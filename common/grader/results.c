#include "results.h"

/** @p text is valid UTF-8. */
static void write_string(FILE *file, const char *text)
{
    fputc('"', file);
    for (; *text; ++text)
        if (*text == '\n')
            fputs("\\n", file);
        else if (*text == '"' || *text == '\\' || (unsigned char)*text < ' ')
            fprintf(file, "\\u%04x", (unsigned)*text);
        else
            fputc(*text, file);
    fputc('"', file);
}

static void write_test(FILE *file, const struct exercise *exercise, const struct mark *mark)
{
    fputs("  {\"name\": ", file);
    write_string(file, path_of("%s: %s", exercise->name, exercise->title).text);
    fprintf(file, ", \"number\": \"%d\",\n   \"score\": %.10g, \"max_score\": %.10g,",
            exercise->number, mark->passed ? exercise->points : 0, exercise->points);
    fprintf(file, " \"status\": \"%s\", \"visibility\": \"%s\",\n",
            mark->passed ? "passed" : "failed", exercise->visibility);
    fprintf(file, "   \"extra_data\": {\"reason\": \"%s\"},\n", mark->reason);
    // As plain text, nothing that an answer prints can become markup on the marker's page.
    fputs("   \"output_format\": \"text\", \"output\": ", file);
    write_string(file, *mark->feedback ? mark->feedback : "Passed.\n");
    fputc('}', file);
}

void write_results(FILE *file, const struct course *course, const struct mark *marks)
{
    double score = 0;
    for (int i = 0; i < course->count; ++i)
        score += marks[i].passed ? course->exercises[i].points : 0;
    fprintf(file, "{\"score\": %.10g, \"stdout_visibility\": \"hidden\", \"tests\": [\n", score);
    for (int i = 0; i < course->count; ++i) {
        write_test(file, &course->exercises[i], &marks[i]);
        fputs(i + 1 < course->count ? ",\n" : "\n", file);
    }
    fputs("]}\n", file);
}
