/** @file
 *  The grader in a browser: `grader grade|step|cost EXERCISE`, on the site's course and the folder
 *  `answers`. Marking is the same as anywhere else. `grade` prints its mark as JSON. */
#include "base/json.h"
#include "grader/commands.h"
#include "grader/confinement/confinement.h"
#include "grader/confinement/toolchain.h"
#include "grader/marking/print_marks.h"
#include "grader/options.h"
#include "grader/student/grade.h"
#include "grader/text_files.h"

#include <errno.h>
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

enum status grade(struct course *course)
{
    const struct answer answer = own_answer(course, &course->exercises[chosen_exercise(course)]);
    const struct mark mark = mark_answer(&answer);
    printf("{\"passed\":%s,\"verdict\":", mark.passed ? "true" : "false");
    ww_write_json_string(stdout, verdict_of(&mark).text);
    fputs(",\"feedback\":", stdout);
    ww_write_json_string(stdout, mark.feedback);
    puts("}");
    return mark.passed ? STATUS_PASSED : STATUS_FAILED;
}

int main(int argc, char **argv)
{
    if (argc != 3)
        give_up(STATUS_BAD_USAGE, "give a command and an exercise");
    options.exercise = argv[2];
    static struct course course;
    read_course(&course);
    return (int)(strcmp(argv[1], "step") == 0   ? step
                 : strcmp(argv[1], "cost") == 0 ? cost
                                                : grade)(&course);
}
