#include "batch.h"
#include "options.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/** Shared with the worker that fills it. */
struct slot {
    pid_t worker; /**< 0 once it has ended. */
    struct mark mark;
};

static void start_worker(const struct batch *batch, int index, struct slot *slot)
{
    slot->mark = (struct mark){.reason = "crash", .feedback = "Marking this answer was stopped.\n"};
    fflush(NULL);
    const pid_t worker = fork();
    if (worker < 0)
        give_up(STATUS_CANNOT_RUN, "cannot start a process: %s", strerror(errno));
    if (worker > 0) {
        slot->worker = worker;
        return;
    }
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    const struct exercise *exercise = &batch->course->exercises[index % batch->course->count];
    const char *folder = batch->folders[index / batch->course->count].text;
    slot->mark =
        mark_answer(&(struct answer){exercise, answer_path(folder, exercise), batch->handed_in});
    _exit(STATUS_PASSED);
}

static void await_worker(struct slot *slots, int first, int last)
{
    int status;
    const pid_t ended = wait(&status);
    // A worker that gives up has said why: the machine is at fault, and not the answer.
    if (ended < 0 || (WIFEXITED(status) && WEXITSTATUS(status) != STATUS_PASSED))
        exit(STATUS_CANNOT_RUN);
    for (int i = first; i < last; ++i)
        if (slots[i].worker == ended)
            slots[i].worker = 0;
}

struct mark *mark_batch(const struct batch *batch)
{
    const int count = batch->students * batch->course->count;
    const size_t bytes = count * sizeof(struct slot);
    struct slot *slots =
        mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    struct mark *marks = calloc(count, sizeof *marks);
    if (slots == MAP_FAILED || !marks)
        give_up(STATUS_CANNOT_RUN, "too little memory for %d marks", count);

    for (int started = 0, running = 0, reported = 0; reported < count; --running) {
        for (; started < count && running < options.jobs; ++started, ++running)
            start_worker(batch, started, &slots[started]);
        await_worker(slots, reported, started);
        for (; reported < started && !slots[reported].worker; ++reported) {
            marks[reported] = slots[reported].mark;
            if (batch->report)
                batch->report(batch, reported, &marks[reported]);
        }
    }
    munmap(slots, bytes);
    return marks;
}

struct search {
    const struct course *course;
    struct path best;
    int most;
};

static int is_candidate(const struct dirent *entry)
{
    // A whole checkout may be handed in, and its starters are not the student's answers.
    return entry->d_name[0] != '.' && strcmp(entry->d_name, "build") != 0 &&
           strcmp(entry->d_name, "samples") != 0;
}

static void search_folder(struct search *search, const char *folder, int levels)
{
    struct stat status;
    int held = 0;
    for (int i = 0; i < search->course->count; ++i)
        held += lstat(answer_path(folder, &search->course->exercises[i]).text, &status) == 0;
    if (held > search->most) {
        search->most = held;
        search->best = path_of("%s", folder);
    }
    struct dirent **entries = NULL;
    const int count = levels > 0 ? scandir(folder, &entries, is_candidate, alphasort) : 0;
    for (int i = 0; i < count; ++i) {
        const struct path inner = path_of("%s/%s", folder, entries[i]->d_name);
        if (lstat(inner.text, &status) == 0 && S_ISDIR(status.st_mode))
            search_folder(search, inner.text, levels - 1);
        free(entries[i]);
    }
    free(entries);
}

struct path find_answers(const char *folder, const struct course *course)
{
    struct search search = {course, path_of("%s", folder), 0};
    search_folder(&search, folder, 3);
    return search.best;
}
