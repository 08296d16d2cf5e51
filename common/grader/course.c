#include "course.h"
#include "commands.h"
#include "options.h"

#include <ctype.h>
#include <dirent.h>
#include <stdlib.h>
#include <string.h>

#define SEPARATORS " \t,;"

struct path answer_path(const char *folder, const struct exercise *exercise)
{
    return path_of("%s/%s.cu", folder, exercise->name);
}

char *starter_text(const struct exercise *exercise)
{
    return require_text(material_path("starters", exercise->name, ".cu").text);
}

/** Whether @p word is the name, the file name or the number of the exercise called @p name. */
static bool means(const char *word, const char *name)
{
    char *end;
    const long number = strtol(word, &end, 10);
    if (isdigit((unsigned char)*word) && !*end)
        return number == strtol(name, NULL, 10);
    return strcmp(word, name) == 0 || strcmp(word, path_of("%s.cu", name).text) == 0;
}

/** Fills in the name of the exercise that @p word means. Returns whether there is one. */
static bool find_starter(const char *word, struct exercise *exercise)
{
    DIR *starters = opendir(material_path("starters", "", "").text);
    if (!starters)
        give_up(STATUS_CANNOT_RUN, "the starters are not built: run `make grader`");
    bool found = false;
    for (const struct dirent *entry; !found && (entry = readdir(starters));)
        found = sscanf(entry->d_name, "%63[0-9a-z_]", exercise->name) == 1 &&
                means(word, exercise->name);
    closedir(starters);
    return found;
}

static void read_heading(struct exercise *exercise)
{
    exercise->number = (int)strtol(exercise->name, NULL, 10);
    char *starter = starter_text(exercise);
    if (sscanf(starter, "// Exercise %*d (%15[^,], %*[^)]): %79[^\n]", exercise->kind,
               exercise->title) != 2)
        give_up(STATUS_BAD_USAGE, "%s.cu must start \"// Exercise N (Kind, lesson NN): Title\"",
                exercise->name);
    free(starter);
}

static double parse_points(const char *place, const char *word)
{
    char *end;
    const double points = strtod(word, &end);
    if (*end || !(points >= 0 && points <= 10000))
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
            "%s: \"%s\" follows the points, where only visible, hidden, after_due_date or "
            "after_published may",
            place, word);
}

/** Adds the exercise on one line, "NAME [POINTS [VISIBILITY]]". @p place is for messages. */
static void read_line(struct course *course, const char *place, char *line)
{
    *strchrnul(line, '#') = '\0';
    const char *name = strtok(line, SEPARATORS);
    if (!name)
        return;
    const char *points = strtok(NULL, SEPARATORS);
    const char *visibility = strtok(NULL, SEPARATORS);
    if (strtok(NULL, SEPARATORS))
        give_up(STATUS_BAD_USAGE, "%s: a line holds an exercise, points and a visibility at most",
                place);

    struct exercise exercise = {0};
    if (!find_starter(name, &exercise))
        give_up(STATUS_BAD_USAGE, "%s: there is no exercise \"%s\"", place, name);
    read_heading(&exercise);
    exercise.points = points ? parse_points(place, points) : 1;
    exercise.visibility = parse_visibility(place, visibility ? visibility : "visible");
    for (int i = 0; i < course->count; ++i)
        if (course->exercises[i].number == exercise.number)
            give_up(STATUS_BAD_USAGE, "%s: exercise %d is listed twice", place, exercise.number);
    if (course->count == MAX_EXERCISES)
        give_up(STATUS_BAD_USAGE, "%s: a course has %d exercises at most", place, MAX_EXERCISES);
    course->exercises[course->count++] = exercise;
}

void read_course(struct course *course)
{
    char *text = require_text(options.course);
    course->count = 0;
    char *rest = text;
    for (int number = 1; rest; ++number)
        read_line(course, path_of("%s:%d", options.course, number).text, strsep(&rest, "\n"));
    free(text);
    if (course->count == 0)
        give_up(STATUS_BAD_USAGE, "%s lists no exercise", options.course);
}

int chosen_exercise(const struct course *course)
{
    if (!options.exercise)
        give_up(STATUS_BAD_USAGE, "say which exercise, as in EX=%d", course->exercises[0].number);
    for (int i = 0; i < course->count; ++i)
        if (means(options.exercise, course->exercises[i].name))
            return i;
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

enum status print_course(struct course *course)
{
    for (int i = 0; i < course->count; ++i) {
        const struct exercise *exercise = &course->exercises[i];
        printf("%-20s %-5.10g %s\n", exercise->name, exercise->points, exercise->visibility);
    }
    return STATUS_PASSED;
}
