#include "grader/class/reports.h"
#include "grader/class/lateness.h"
#include "grader/marking/print_marks.h"
#include "grader/options.h"
#include "grader/printable.h"

#include <stdlib.h>
#include <string.h>

static size_t first_of(const struct marked_class *marked, size_t student)
{
    return student * marked->course->count;
}

double total_of(const struct marked_class *marked, size_t student)
{
    double total = 0;
    for (int i = 0; i < marked->course->count; ++i)
        total += points_for(&marked->course->exercises[i],
                            &marked->marks[first_of(marked, student) + i]);
    return total;
}

double most_points(const struct course *course)
{
    double most = 0;
    for (int i = 0; i < course->count; ++i)
        most += course->exercises[i].points;
    return most;
}

/** All that the instructor should know about a student's files, or null. The caller frees it. */
static char *notes_of(const struct marked_class *marked, size_t student)
{
    const struct student *who = &marked->class->students[student];
    char *notes = notes_on_files(who);
    if (!who->handed_in || (marked->class->roster.count > 0 && !who->enrolled))
        ww_append(&notes, "%s%s", notes ? " | " : "",
                  who->handed_in ? "not on the roster" : "handed in nothing");
    for (int i = 0; i < marked->course->count; ++i) {
        const struct answer *answer = &marked->answers[first_of(marked, student) + i];
        if (answer->note)
            ww_append(&notes, "%s%s: %s", notes ? " | " : "", answer->exercise->name, answer->note);
    }
    return notes;
}

/** Which of a student's answers were late, or null. The caller frees it. */
static char *lateness_of(const struct marked_class *marked, size_t student)
{
    char *list = NULL;
    for (int i = 0; i < marked->course->count; ++i) {
        const struct mark *mark = &marked->marks[first_of(marked, student) + i];
        if (*mark->late)
            ww_append(&list, "%s%s %s", list ? " | " : "", marked->course->exercises[i].name,
                      mark->late);
    }
    return list;
}

typedef char *remark(const struct marked_class *marked, size_t student);

static int students_with(remark *remark_on, const struct marked_class *marked)
{
    int count = 0;
    for (size_t student = 0; student < marked->class->count; ++student) {
        char *text = remark_on(marked, student);
        count += text != NULL;
        free(text);
    }
    return count;
}

/* ---- The gradebook ---- */

void write_cell(FILE *file, const char *text)
{
    fputc('"', file);
    // Quotes do not stop a spreadsheet from running a formula, but an apostrophe does.
    const char first = text[strspn(text, " \t\n")];
    if (first && strchr("=+-@", first))
        fputc('\'', file);
    for (; *text; ++text) {
        if (*text == '"')
            fputc('"', file);
        fputc(*text, file);
    }
    fputc('"', file);
}

/** Each is there only if some student needs it. */
struct last_columns {
    bool late, notes;
};

/** Takes @p text, which may be null. */
static void add_cell(FILE *file, char *text)
{
    fputc(',', file);
    if (text)
        write_cell(file, text);
    free(text);
}

static void write_row(FILE *file, const struct marked_class *marked, size_t student,
                      struct last_columns columns)
{
    const struct course *course = marked->course;
    const struct mark *marks = &marked->marks[first_of(marked, student)];
    write_cell(file, printable(marked->class->students[student].name).text);
    for (int i = 0; i < course->count; ++i)
        fprintf(file, ",%.10g", points_for(&course->exercises[i], &marks[i]));
    fprintf(file, ",%.10g,", total_of(marked, student));
    const char *separator = "";
    for (int i = 0; i < course->count; ++i)
        if (!marks[i].passed) {
            fprintf(file, "%s%s %s", separator, course->exercises[i].name, marks[i].reason);
            separator = " | ";
        }
    if (columns.late)
        add_cell(file, lateness_of(marked, student));
    if (columns.notes)
        add_cell(file, notes_of(marked, student));
    fputs("\r\n", file);
}

void write_gradebook(FILE *file, const struct marked_class *marked)
{
    // Without the byte order mark, Excel misreads every accent.
    fputs("\xef\xbb\xbfstudent", file);
    for (int i = 0; i < marked->course->count; ++i)
        fprintf(file, ",%s", marked->course->exercises[i].name);
    const struct last_columns columns = {students_with(lateness_of, marked) > 0,
                                         students_with(notes_of, marked) > 0};
    fprintf(file, ",total,failures%s%s\r\n", columns.late ? ",late" : "",
            columns.notes ? ",notes" : "");
    for (size_t student = 0; student < marked->class->count; ++student)
        write_row(file, marked, student, columns);
}

/* ---- One student's feedback ---- */

void write_feedback(FILE *file, const struct marked_class *marked, size_t student)
{
    const struct student *who = &marked->class->students[student];
    fprintf(file, "%s: %.10g of %.10g points\n", printable(who->name).text,
            total_of(marked, student), most_points(marked->course));
    char *notes = notes_on_files(who);
    if (notes)
        fprintf(file, "Note: %s.\n", notes);
    free(notes);
    for (int i = 0; i < marked->course->count; ++i) {
        const struct exercise *exercise = &marked->course->exercises[i];
        const struct mark *mark = &marked->marks[first_of(marked, student) + i];
        fprintf(file, "\n--- %s: %s\n%.10g of %.10g, %s\n%s", exercise->name, exercise->title,
                points_for(exercise, mark), exercise->points, verdict_of(mark).text,
                mark->feedback);
    }
}

/* ---- The summary ---- */

struct tally {
    const char *reason;
    int count;
};

static int commonest_first(const void *left, const void *right)
{
    const struct tally *one = left;
    const struct tally *other = right;
    return one->count != other->count ? other->count - one->count
                                      : strcmp(one->reason, other->reason);
}

static void summarise_exercise(FILE *file, const struct marked_class *marked, int exercise)
{
    const size_t students = marked->class->count;
    struct tally *tallies = ww_new(students, sizeof *tallies);
    size_t reasons = 0;
    int passed = 0;
    for (size_t student = 0; student < students; ++student) {
        const struct mark *mark = &marked->marks[first_of(marked, student) + exercise];
        passed += mark->passed;
        if (mark->passed)
            continue;
        size_t i = 0;
        while (i < reasons && strcmp(tallies[i].reason, mark->reason) != 0)
            ++i;
        reasons += i == reasons;
        tallies[i] = (struct tally){mark->reason, tallies[i].count + 1};
    }
    qsort(tallies, reasons, sizeof *tallies, commonest_first);
    fprintf(file, "  %-20s %6d %6d", marked->course->exercises[exercise].name, passed,
            (int)students - passed);
    for (size_t i = 0; i < reasons; ++i)
        fprintf(file, "%s%s %d", i > 0 ? ", " : "  ", tallies[i].reason, tallies[i].count);
    fputc('\n', file);
    free(tallies);
}

static void summarise_roster(FILE *file, const struct class_list *class)
{
    char *absent = NULL, *unknown = NULL;
    for (const struct student *who = class->students; who < class->students + class->count; ++who)
        if (!who->handed_in || !who->enrolled)
            ww_append(who->enrolled ? &absent : &unknown, "%s\n", printable(who->name).text);
    if (absent)
        fprintf(file, "\nHanded in nothing:\n%s", absent);
    if (unknown)
        fprintf(file, "\nNot on the roster:\n%s", unknown);
    free(absent);
    free(unknown);
}

static void summarise_lateness(FILE *file, const struct marked_class *marked)
{
    char *late = NULL, *untimed = NULL;
    for (size_t student = 0; student < marked->class->count; ++student) {
        bool is_late = false, is_untimed = false;
        for (size_t i = first_of(marked, student); i < first_of(marked, student + 1); ++i) {
            is_late |= *marked->marks[i].late != '\0';
            is_untimed |= lacks_a_time(&marked->answers[i]);
        }
        if (is_late || is_untimed)
            ww_append(is_late ? &late : &untimed, "%s\n",
                      printable(marked->class->students[student].name).text);
    }
    if (late)
        fprintf(file, "\nLate:\n%s", late);
    if (untimed)
        fprintf(file,
                "\nTaken as on time, as neither a name nor the roster's column Submitted says "
                "when:\n%s",
                untimed);
    free(late);
    free(untimed);
}

void write_summary(FILE *file, const struct marked_class *marked)
{
    const struct class_list *class = marked->class;
    double sum = 0;
    for (size_t student = 0; student < class->count; ++student)
        sum += total_of(marked, student);
    fprintf(file, "%zu student%s, with a mean of %.4g of %.10g points.\n\n", class->count,
            class->count == 1 ? "" : "s", sum / (double)class->count, most_points(marked->course));
    fprintf(file, "  %-20s %6s %6s  %s\n", "Exercise", "Passed", "Failed", "Reasons");
    for (int i = 0; i < marked->course->count; ++i)
        summarise_exercise(file, marked, i);
    const int noted = students_with(notes_of, marked);
    if (noted > 0)
        fprintf(file, "\nThe gradebook's notes are about the files of %d student%s.\n", noted,
                noted == 1 ? "" : "s");
    summarise_lateness(file, marked);
    if (class->roster.count > 0)
        summarise_roster(file, class);
    if (class->left_out)
        fprintf(file, "\nLeft out:\n%s", class->left_out);
    fprintf(file, "\n%s%llu repeats this run. Keep it from the students.\n",
            options.from_make ? "SEED=" : "--seed ", options.seed);
}
