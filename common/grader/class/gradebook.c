/** @file
 *  `make gradebook`: marks a class. */
#include "grader/class/lateness.h"
#include "grader/class/reports.h"
#include "grader/class/uploads.h"
#include "grader/commands.h"
#include "grader/confinement/confinement.h"
#include "grader/folders.h"
#include "grader/marking/batch.h"
#include "grader/marking/sandbox.h"
#include "grader/options.h"
#include "grader/printable.h"
#include "grader/text_files.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static double started;

/** Prints a line for each student, as their last mark comes in. */
static void report_student(const struct batch *batch, int index, const struct mark *marks)
{
    const struct marked_class *marked = batch->context;
    const int count = marked->course->count;
    if (index % count < count - 1)
        return;
    int passed = 0;
    for (int i = 0; i < count; ++i)
        passed += marks[index - i].passed;
    const int done = index / count + 1;
    const int students = (int)marked->class->count;
    const double minutes = (seconds_now() - started) / done * (students - done) / 60;
    printf("  [%*d of %d] %2d/%d  %s%s\n", (int)strlen(ww_phrase("%d", students).text), done,
           students, passed, count, printable(marked->class->students[done - 1].name).text,
           minutes >= 1 && done % 10 == 0 ? ww_phrase("  (about %.0f min left)", minutes).text
                                          : "");
}

static void count_file(const char *path, const char *name, void *count)
{
    (void)path, (void)name;
    ++*(int *)count;
}

static void open_journal(const char *journal)
{
    int kept = 0;
    visit_files(journal, count_file, &kept);
    if (kept > 0)
        printf("Resuming: %d mark%s kept from a run that was cut short.\n", kept,
               kept == 1 ? " is" : "s are");
    make_folder(journal);
    chmod(journal, 0700); // RUN_AS must not write itself a mark.

    const struct path path = path_of("%s/.seed", journal);
    char *earlier = options.has_seed ? NULL : read_text(path.text);
    if (earlier && *earlier)
        set_seed(earlier);
    free(earlier);
    pick_private_seed();
    struct ww_page page;
    fprintf(ww_open_page(&page), "%llu", options.seed);
    save_page(&page, path.text);
}

/** The gradebook's path without `.csv`. What goes with a device, such as /dev/stdout, goes to
 *  BUILD. */
static struct path stem_of(const char *csv)
{
    struct stat status;
    if (ww_starts_with(csv, "/dev/") || (stat(csv, &status) == 0 && !S_ISREG(status.st_mode)))
        return path_of("%s/gradebook", options.build);
    return path_of("%.*s", (int)strlen(csv) - (matches_any(csv, "*.@(csv|CSV)") ? 4 : 0), csv);
}

static void write_all_feedback(const char *folder, const struct marked_class *marked)
{
    for (size_t student = 0; student < marked->class->count; ++student) {
        char name[200];
        copy_printable(name, sizeof name, marked->class->students[student].name);
        for (char *slash = name; (slash = strchr(slash, '/'));) // A roster's names may hold any.
            *slash = '_';
        struct ww_page page;
        write_feedback(ww_open_page(&page), marked, student);
        save_page(&page, path_of("%s/%s.txt", folder, name).text);
    }
}

static void write_uploads(const char *stem, const struct marked_class *marked)
{
    static const struct {
        enum platform platform;
        const char *suffix, *place;
    } uploads[] = {{CANVAS, "canvas", "Canvas's gradebook"},
                   {MOODLE, "moodle", "Moodle's assignment"}};
    for (size_t i = 0; i < sizeof uploads / sizeof *uploads; ++i) {
        if (!has_upload(marked, uploads[i].platform))
            continue;
        const struct path path = path_of("%s-%s.csv", stem, uploads[i].suffix);
        struct ww_page page;
        write_upload(ww_open_page(&page), marked, uploads[i].platform);
        save_page(&page, path.text);
        printf("Import %s into %s.\n", path.text, uploads[i].place);
    }
}

enum status gradebook(struct course *course)
{
    static struct course part;
    part = *course;
    narrow_course(&part);
    if (!options.submissions)
        give_up(STATUS_BAD_USAGE, "say where the hand-ins are, as in %s",
                options.from_make ? "SUBMISSIONS=path" : "--submissions PATH");
    const struct class_list class = read_class(course);
    if (!options.csv) {
        make_folder(options.build);
        options.csv = ww_format("%s/gradebook.csv", options.build);
    }
    require_writable(options.csv);
    require_confinement();
    require_working_tools();
    const struct path stem = stem_of(options.csv);
    const struct path summary_path = path_of("%s-summary.txt", stem.text);
    const struct path journal = path_of("%s-unfinished", stem.text);
    const struct path feedback =
        options.feedback ? path_of("%s", options.feedback) : path_of("%s-feedback", stem.text);
    make_folder(feedback.text);
    open_journal(journal.text);
    require_writable(summary_path.text);

    const int count = (int)class.count * part.count;
    struct answer *answers = ww_new(count, sizeof *answers);
    for (int i = 0; i < count; ++i) {
        const struct student *student = &class.students[i / part.count];
        answers[i] = pick_answer(course, student, &part.exercises[i % part.count]);
        answers[i].timing = timing_in_class(&class.roster, student, &answers[i]);
    }
    struct marked_class marked = {&part, &class, answers, NULL};
    started = seconds_now();
    struct mark *marks =
        mark_batch(&(struct batch){answers, count, journal.text, report_student, &marked});
    for (int i = 0; i < count; ++i)
        apply_lateness(&marks[i], &answers[i]);
    marked.marks = marks;

    struct ww_page page;
    write_gradebook(ww_open_page(&page), &marked);
    save_page(&page, options.csv);
    write_all_feedback(feedback.text, &marked);
    write_summary(ww_open_page(&page), &marked);
    save_page(&page, summary_path.text);
    putchar('\n');
    write_summary(stdout, &marked);
    printf("\nWrote %s, %s, and each student's feedback in %s.\n", options.csv, summary_path.text,
           feedback.text);
    write_uploads(stem.text, &marked);
    remove_folder(journal.text);
    free(marks);
    free(answers);
    return STATUS_PASSED;
}
