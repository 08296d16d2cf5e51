#include "grader/course/course.h"
#include "base/numbers.h"
#include "grader/commands.h"
#include "grader/course/exercise_files.h"
#include "grader/options.h"
#include "grader/printable.h"
#include "grader/text_files.h"

#include <ctype.h>
#include <dirent.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>

#define SEPARATORS " \t,;"

/** The value of @p word if it is all digits, or else -1. */
static long number_in(const char *word)
{
    uint64_t number;
    return ww_parse_whole(word, 0, LONG_MAX, &number) ? (long)number : -1;
}

static bool names(const char *word, const char *name)
{
    return strcmp(word, name) == 0 || strcmp(word, path_of("%s.cu", name).text) == 0;
}

/** Whether the full course in @p home lists @p name, as it does each exercise that we ship. */
static bool is_shipped(const char *home, const char *name)
{
    char *list = read_text(path_of("%s/full_course.txt", home).text);
    const bool listed = list && strstr(list, path_of("\n%s ", name).text);
    free(list);
    return listed;
}

/** Looks in @p home for the exercise that has @p word as its name, file name or number. An
 *  instructor's own exercise keeps its number, even if one of ours has come to share it. */
static bool find_in(const char *home, const char *word, struct exercise *exercise)
{
    struct dirent **entries = NULL;
    const int count = scandir(sources_folder(home).text, &entries, NULL, alphasort);
    bool found = false;
    for (int i = 0; i < count; ++i) {
        char name[sizeof exercise->name];
        if (matches_any(entries[i]->d_name, "+([0-9A-Za-z_-]).cu") &&
            strlen(entries[i]->d_name) < sizeof name &&
            sscanf(entries[i]->d_name, "%63[^.]", name) == 1 &&
            (names(word, name) ||
             (isdigit((unsigned char)*name) && number_in(word) == strtol(name, NULL, 10))) &&
            (!found || is_shipped(home, exercise->name))) {
            memcpy(exercise->name, name, sizeof name);
            found = true;
        }
        free(entries[i]);
    }
    free(entries);
    exercise->home = home;
    return found;
}

/** A first line "// Exercise N (Kind, anything): Title" gives these two. */
static void read_heading(struct exercise *exercise)
{
    char *source = require_text(source_path(exercise).text);
    char kind[sizeof exercise->kind] = "";
    char title[2 * sizeof exercise->title] = "";
    if (sscanf(source, "// Exercise%*[^(\n](%15[^,)\n]%*[^:\n]: %159[^\n]", kind, title) < 2)
        sscanf(source, "// Exercise%*[^:\n]: %159[^\n]", title);
    copy_printable(exercise->kind, sizeof exercise->kind, kind);
    copy_printable(exercise->title, sizeof exercise->title, *title ? title : exercise->name);
    free(source);
}

static double parse_points(const char *place, const char *word)
{
    double points;
    if (!ww_parse_real(word, &points) || !(points >= 0 && points <= 10000))
        give_up(STATUS_BAD_USAGE, "%s: the points are \"%s\", but must be a number from 0 to 10000",
                place, word);
    return points;
}

static const char *parse_visibility(const char *place, const char *word)
{
    static const char *const known[] = {"visible", "hidden", "after_due_date", "after_published"};
    for (size_t i = 0; i < sizeof known / sizeof *known; ++i)
        if (strcmp(word, known[i]) == 0)
            return known[i];
    give_up(STATUS_BAD_USAGE,
            "%s: \"%s\" follows the points, where only visible, hidden, after_due_date, "
            "after_published or a setting such as time=90 may",
            place, word);
}

/** Reads the words after an exercise's name, from strtok(). */
static void read_settings(const char *place, struct exercise *exercise)
{
    int plain_words = 0;
    for (const char *word; (word = strtok(NULL, SEPARATORS));)
        if (strchr(word, '='))
            parse_term(place, word, &exercise->terms);
        else if (++plain_words == 1)
            exercise->points = parse_points(place, word);
        else if (plain_words == 2)
            exercise->visibility = parse_visibility(place, word);
        else
            give_up(STATUS_BAD_USAGE,
                    "%s: \"%s\" follows the visibility, where only a setting such as time=90 may",
                    place, word);
}

/** Adds the exercise on one line, "NAME [POINTS [VISIBILITY]] [SETTING=VALUE]...". It is looked for
 *  in @p folder, and then among ours. A line of settings alone changes the @p defaults. @p place is
 * for messages. */
static void read_line(struct course *course, const char *folder, const char *place, char *line,
                      struct terms *defaults)
{
    *strchrnul(line, '#') = '\0';
    const char *name = strtok(line, SEPARATORS);
    if (!name)
        return;
    if (strchr(name, '=')) {
        for (const char *word = name; word; word = strtok(NULL, SEPARATORS))
            parse_term(place, word, defaults);
        return;
    }
    struct exercise exercise = {.points = 1, .visibility = "visible", .terms = *defaults};
    if (!find_in(folder, name, &exercise) && !find_in(options.library, name, &exercise))
        give_up(STATUS_BAD_USAGE, "%s: there is no exercise \"%s\" in %s, nor among Warpwise's",
                place, name, sources_folder(folder).text);
    read_settings(place, &exercise);
    read_heading(&exercise);
    exercise.number = isdigit((unsigned char)*exercise.name) ? (int)strtol(exercise.name, NULL, 10)
                                                             : course->count + 1;
    for (struct exercise *other = course->exercises; other < course->exercises + course->count;
         ++other) {
        if (strcasecmp(other->name, exercise.name) == 0)
            give_up(STATUS_BAD_USAGE, "%s: %s is listed twice", place, exercise.name);
        if (other->number == exercise.number)
            other->by_name = exercise.by_name = true;
    }
    if (course->count == MAX_EXERCISES)
        give_up(STATUS_BAD_USAGE, "%s: a course has %d exercises at most", place, MAX_EXERCISES);
    course->exercises[course->count++] = exercise;
}

/** With the usual course, EX may also name an exercise that it does not list. */
static void add_unlisted(struct course *course, const char *folder)
{
    struct exercise unlisted;
    if (!options.exercise || strcmp(options.course, usual_course()) != 0 ||
        !find_in(folder, options.exercise, &unlisted))
        return;
    for (int i = 0; i < course->count; ++i)
        if (strcmp(course->exercises[i].name, unlisted.name) == 0 ||
            course->exercises[i].number == number_in(options.exercise))
            return;
    struct terms defaults = usual_terms;
    read_line(course, folder, "EX", unlisted.name, &defaults);
}

void read_course(struct course *course)
{
    static struct path file;
    file = path_of(is_folder(options.course) ? "%s/course.txt" : "%s", options.course);
    const struct path shown = file;
    char *text = require_text(file.text);
    const char *folder = dirname(file.text);
    course->count = 0;
    char *rest = text;
    struct terms defaults = usual_terms;
    for (int number = 1; rest; ++number)
        read_line(course, folder, path_of("%s:%d", shown.text, number).text, strsep(&rest, "\n"),
                  &defaults);
    free(text);
    if (course->count == 0)
        give_up(STATUS_BAD_USAGE, "%s lists no exercise", shown.text);
    add_unlisted(course, folder);
}

int chosen_exercise(const struct course *course)
{
    if (!options.exercise)
        give_up(STATUS_BAD_USAGE, "say which exercise, as in EX=%d", course->exercises[0].number);
    for (int i = 0; i < course->count; ++i) {
        const struct exercise *exercise = &course->exercises[i];
        const bool by_number = number_in(options.exercise) == exercise->number;
        if (by_number && exercise->by_name)
            give_up(STATUS_BAD_USAGE,
                    "EX is \"%s\", but two exercises have that number: give a name, such as %s",
                    options.exercise, exercise->name);
        if (by_number || names(options.exercise, exercise->name))
            return i;
    }
    give_up(STATUS_BAD_USAGE, "EX is \"%s\", which is not one of the %d exercises in %s",
            options.exercise, course->count, options.course);
}

void narrow_course(struct course *course)
{
    if (!options.exercise)
        return;
    course->exercises[0] = course->exercises[chosen_exercise(course)];
    course->count = 1;
}

void write_course(FILE *file, const struct course *course)
{
    for (int i = 0; i < course->count; ++i) {
        const struct exercise *exercise = &course->exercises[i];
        fprintf(file, "%-20s %-5.10g %s%s\n", exercise->name, exercise->points,
                exercise->visibility, terms_text(&exercise->terms).text);
    }
}

enum status print_course(struct course *course)
{
    write_course(stdout, course);
    return STATUS_PASSED;
}
