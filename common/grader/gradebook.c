/** @file
 *  `make gradebook`: a folder for each student becomes one CSV file. */
#include "batch.h"
#include "commands.h"
#include "options.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/** The students' folders, by name. */
static struct dirent **students;

static int is_student(const struct dirent *entry)
{
    // Unpacking a zip that was made on a Mac leaves __MACOSX beside the real folders.
    if (entry->d_name[0] == '.' || strcmp(entry->d_name, "__MACOSX") == 0)
        return false;
    struct stat status;
    const struct path path = path_of("%s/%s", options.submissions, entry->d_name);
    if (stat(path.text, &status) == 0 && S_ISDIR(status.st_mode))
        return true;
    fprintf(stderr, "grader: left out %s, which is not a folder\n", path.text);
    return false;
}

static struct path student_name(int student)
{
    struct path name;
    copy_printable(name.text, sizeof name.text, students[student]->d_name);
    return name;
}

/** Prints a line for each student, as their last mark comes in. */
static void report_student(const struct batch *batch, int index, const struct mark *mark)
{
    static int passed;
    passed += mark->passed;
    const int count = batch->course->count;
    if (index % count < count - 1)
        return;
    printf("  %2d/%d  %s\n", passed, count, student_name(index / count).text);
    passed = 0;
}

static void write_name(FILE *file, const char *name)
{
    fputc('"', file);
    // Quotes do not stop a spreadsheet from running a formula, but an apostrophe does.
    const char first = name[strspn(name, " \t\n")];
    if (first && strchr("=+-@", first))
        fputc('\'', file);
    for (; *name; ++name) {
        if (*name == '"')
            fputc('"', file);
        fputc(*name, file);
    }
    fputc('"', file);
}

static void write_row(FILE *file, const char *name, const struct course *course,
                      const struct mark *marks)
{
    write_name(file, name);
    double total = 0;
    for (int i = 0; i < course->count; ++i) {
        const double points = marks[i].passed ? course->exercises[i].points : 0;
        fprintf(file, ",%.10g", points);
        total += points;
    }
    fprintf(file, ",%.10g,", total);
    const char *separator = "";
    for (int i = 0; i < course->count; ++i)
        if (!marks[i].passed) {
            fprintf(file, "%s%s %s", separator, course->exercises[i].name, marks[i].reason);
            separator = " | ";
        }
    fputs("\r\n", file);
}

static void write_table(FILE *file, const struct batch *batch, const struct mark *marks)
{
    // Without the byte order mark, Excel misreads every accent.
    fputs("\xef\xbb\xbfstudent", file);
    const struct course *course = batch->course;
    for (int i = 0; i < course->count; ++i)
        fprintf(file, ",%s", course->exercises[i].name);
    fputs(",total,failures\r\n", file);
    for (int student = 0; student < batch->students; ++student, marks += course->count)
        write_row(file, student_name(student).text, course, marks);
}

enum status gradebook(struct course *course)
{
    narrow_course(course);
    if (!options.submissions)
        give_up(STATUS_BAD_USAGE, "say where the students' folders are, as in SUBMISSIONS=dir");
    const int count = scandir(options.submissions, &students, is_student, alphasort);
    if (count <= 0)
        give_up(STATUS_BAD_USAGE, "cannot mark %s: %s", options.submissions,
                count < 0 ? strerror(errno) : "it must hold a folder for each student");
    struct output csv;
    begin_output(&csv, options.csv);
    require_working_tools();

    struct path *folders = calloc(count, sizeof *folders);
    if (!folders)
        give_up(STATUS_CANNOT_RUN, "too little memory for %d students", count);
    for (int i = 0; i < count; ++i)
        folders[i] =
            find_answers(path_of("%s/%s", options.submissions, students[i]->d_name).text, course);
    const struct batch batch = {course, folders, count, true, report_student};
    struct mark *marks = mark_batch(&batch);
    write_table(csv.file, &batch, marks);
    finish_output(&csv);
    printf("Wrote %s.\n", options.csv);
    free(marks);
    free(folders);
    return STATUS_PASSED;
}
