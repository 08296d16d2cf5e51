/** @file
 *  The grader in a browser: `grader grade|step|cost EXERCISE`, on the site's course and the folder
 *  `answers`. Marking is the same as anywhere else. `grade` prints its mark as JSON, and `grader
 *  list` the exercises. */
#include "base/json.h"
#include "grader/commands.h"
#include "grader/confinement/confinement.h"
#include "grader/confinement/toolchain.h"
#include "grader/course/hints.h"
#include "grader/marking/print_marks.h"
#include "grader/options.h"
#include "grader/student/grade.h"
#include "grader/text_files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define COURSE_FOLDER "/warpwise/course"

struct options options = {.answers = DEFAULT_ANSWERS,
                          .course = COURSE_FOLDER "/course.txt",
                          .library = COURSE_FOLDER,
                          .build = "build",
                          .seed = 1,
                          .in_browser = true};

const char *usual_course(void)
{
    return options.course;
}

/* The browser confines everything here. */

bool is_in_toolchain(const char *path)
{
    (void)path;
    return false;
}

const char *doubt_about_user(void)
{
    return "";
}

struct answer own_answer(const struct course *course, const struct exercise *exercise)
{
    (void)course;
    const struct path path = answer_path(options.answers, exercise);
    struct answer answer = {.exercise = exercise, .file = ww_format("%s.cu", exercise->name)};
    answer.text = read_text(path.text);
    answer.cause = errno;
    return answer;
}

static void print_field(const char *before, const char *name, const char *text)
{
    printf("%s\"%s\":", before, name);
    ww_write_json_string(stdout, text);
}

enum status grade(struct course *course)
{
    const struct answer answer = own_answer(course, &course->exercises[chosen_exercise(course)]);
    const struct mark mark = mark_answer(&answer);
    print_field("{", "verdict", verdict_of(&mark).text);
    print_field(",", "feedback", mark.feedback);
    printf(",\"passed\":%s}\n", mark.passed ? "true" : "false");
    return mark.passed ? STATUS_PASSED : STATUS_FAILED;
}

static void print_exercise(const struct exercise *exercise)
{
    char *starter = starter_text(exercise);
    char *hints = read_text(material_path(exercise, "hints", ".txt").text);
    print_field("{", "name", exercise->name);
    print_field(",", "title", exercise->title);
    print_field(",", "kind", exercise->kind);
    print_field(",", "starter", starter);
    printf(",\"number\":%d,\"hints\":[", exercise->number);
    const char *comma = "";
    for (char *rest = hints, *hint; rest && (hint = next_hint(&rest)); comma = ",") {
        fputs(comma, stdout);
        ww_write_json_string(stdout, hint);
    }
    fputs("]}", stdout);
    free(hints);
    free(starter);
}

enum status list_exercises(struct course *course)
{
    for (int i = 0; i < course->count; ++i) {
        putchar(i ? ',' : '[');
        print_exercise(&course->exercises[i]);
    }
    puts("]");
    return STATUS_PASSED;
}

int main(int argc, char **argv)
{
    if (argc < 2)
        give_up(STATUS_BAD_USAGE, "give a command");
    options.exercise = argv[2];
    static struct course course;
    read_course(&course);
    return (int)(strcmp(argv[1], "list") == 0   ? list_exercises
                 : strcmp(argv[1], "step") == 0 ? step
                 : strcmp(argv[1], "cost") == 0 ? cost
                                                : grade)(&course);
}
