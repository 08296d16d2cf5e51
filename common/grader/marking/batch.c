#include "grader/marking/batch.h"
#include "base/files.h"
#include "grader/confinement/confinement.h"
#include "grader/course/exercise_files.h"
#include "grader/options.h"
#include "grader/printable.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/** Shared with the worker that fills it. */
struct slot {
    pid_t worker; /**< 0 once it has ended. */
    struct mark mark;
};

/** The file's name depends on all that the mark does, so a changed answer is marked afresh. */
static struct path journal_entry(const struct batch *batch, const struct answer *answer)
{
    uint64_t hash = mark_fingerprint(answer->exercise);
    hash_text(&hash, ww_phrase("%llu %d", options.seed, options.time_limit).text);
    hash_text(&hash, answer->file);
    hash_text(&hash, answer->note ? answer->note : "");
    hash_text(&hash, answer->text);
    return path_of("%s/%016llx", batch->journal, (unsigned long long)hash);
}

static struct mark recall_or_mark(const struct batch *batch, const struct answer *answer)
{
    if (!batch->journal || !answer->text)
        return mark_answer(answer);
    const struct path entry = journal_entry(batch, answer);
    struct mark mark;
    FILE *file = fopen(entry.text, "rb");
    const bool recalled = file && fread(&mark, sizeof mark, 1, file) == 1;
    if (file)
        fclose(file);
    if (recalled)
        return mark;
    mark = mark_answer(answer);
    require(ww_replace_file(entry.text, &mark, sizeof mark),
            path_of("keep a mark in %s", batch->journal).text);
    return mark;
}

static void start_worker(const struct batch *batch, int index, struct slot *slot)
{
    fflush(NULL);
    const pid_t worker = fork();
    require(worker >= 0, "start a process");
    if (worker > 0) {
        slot->worker = worker;
        return;
    }
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    slot->mark = recall_or_mark(batch, &batch->answers[index]);
    _exit(STATUS_PASSED);
}

/** A worker has given up or was killed: the machine or a driver is at fault, and not the answer. */
static __attribute__((noreturn)) void stop_batch(const struct batch *batch,
                                                 const struct answer *answer, int status)
{
    while (wait(NULL) > 0) {
    }
    if (WIFSIGNALED(status))
        fprintf(stderr, "grader: the marking was stopped from outside: %s\n",
                strsignal(WTERMSIG(status)));
    if (batch->journal)
        fprintf(stderr,
                "grader: stopped at %s's %s, and wrote no gradebook. Once the cause is put right, "
                "the same command resumes.\n",
                printable(answer->student).text, answer->exercise->name);
    exit(WIFEXITED(status) ? WEXITSTATUS(status) : STATUS_CANNOT_RUN);
}

static void await_worker(const struct batch *batch, struct slot *slots, int first, int last)
{
    int status;
    const pid_t ended = wait(&status);
    require(ended > 0, "wait for a process");
    int index = first;
    for (int i = first; i < last; ++i)
        if (slots[i].worker == ended)
            slots[index = i].worker = 0;
        else if (slots[i].worker && status != 0)
            kill(slots[i].worker, SIGTERM);
    if (status != 0)
        stop_batch(batch, &batch->answers[index], status);
}

struct mark *mark_batch(const struct batch *batch)
{
    choose_confinement();
    const int count = batch->count;
    const size_t bytes = count * sizeof(struct slot);
    struct slot *slots =
        mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    struct mark *marks = ww_new(count, sizeof *marks);
    if (slots == MAP_FAILED)
        give_up(STATUS_CANNOT_RUN, "too little memory for %d marks", count);

    for (int started = 0, running = 0, reported = 0; reported < count; --running) {
        for (; started < count && running < options.jobs; ++started, ++running)
            start_worker(batch, started, &slots[started]);
        await_worker(batch, slots, reported, started);
        for (; reported < started && !slots[reported].worker; ++reported) {
            marks[reported] = slots[reported].mark;
            if (batch->report)
                batch->report(batch, reported, marks);
        }
    }
    munmap(slots, bytes);
    return marks;
}
