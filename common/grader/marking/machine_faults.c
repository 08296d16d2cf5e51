#include "grader/marking/machine_faults.h"
#include "grader/printable.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/statvfs.h>
#include <unistd.h>

/** With less than this free, a tool may have met a full disk and then removed its own files. */
enum { LEAST_FREE_MB = 8 };

/* What tools say. They run with no locale, so it is in English. */
static const char *const disk_words[] = {"No space left", "quota exceeded", "Input/output error",
                                         "Read-only file system", NULL};
static const char *const memory_words[] = {"Cannot allocate memory",
                                           "out of memory",
                                           "out of host memory",
                                           "memory exhausted",
                                           "bad_alloc",
                                           "failed to map",
                                           NULL};
static const char *const process_words[] = {": Killed",
                                            ": Terminated",
                                            "signal 9 [",
                                            "signal 15 [",
                                            "Resource temporarily unavailable",
                                            "Too many open files",
                                            "error: cannot run ",
                                            "cannot execute ",
                                            NULL};

bool is_from_outside(int signal)
{
    return signal == SIGKILL || signal == SIGTERM || signal == SIGINT || signal == SIGHUP;
}

/** The first line of @p text that holds one of the @p words, or an empty one. */
static struct path line_with(const char *text, const char *const *words)
{
    for (; *words; ++words) {
        const char *found = strstr(text, *words);
        const char *start = found ? memrchr(text, '\n', found - text) : NULL;
        start = start ? start + 1 : text;
        if (found)
            return printable(path_of("%.*s", (int)strcspn(start, "\n") % 2048, start).text);
    }
    return (struct path){""};
}

/** The digits of a name such as `g++-12` are no line number. */
static bool follows_line_number(const char *text, const char *place)
{
    const char *start = place;
    while (start > text && isdigit((unsigned char)start[-1]))
        --start;
    return start < place && start > text && start[-1] == ':';
}

/** Whether a compiler has found an error at FILE:LINE, after which it may quote anything. */
static bool blames_a_line(const char *errors)
{
    static const char *const kinds[] = {
        ": error: ", ": fatal error: ", ": internal compiler error"};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; ++i)
        for (const char *at = errors; (at = strstr(at, kinds[i])); ++at)
            if (follows_line_number(errors, at))
                return true;
    return false;
}

static __attribute__((noreturn)) void lack_room(const char *folder, int cause)
{
    give_up(STATUS_CANNOT_RUN, "too little room in %.*s (TMPDIR names another folder): %s",
            (int)(strrchr(folder, '/') - folder), folder, strerror(cause));
}

static void require_free_space(const char *folder)
{
    struct statvfs disk;
    require(statvfs(folder, &disk) == 0, "find the temporary folder");
    if (disk.f_blocks > 0 && disk.f_bavail * disk.f_frsize < (size_t)LEAST_FREE_MB << 20)
        lack_room(folder, ENOSPC);
}

/** Unlike the free space, this also shows a quota. */
static void try_disk(struct allowance allowance)
{
    struct path path = path_of("%s/room-XXXXXX", allowance.folder);
    const int file = mkstemp(path.text);
    const int cause = file < 0 ? errno : posix_fallocate(file, 0, (off_t)allowance.file_bytes);
    if (cause)
        lack_room(allowance.folder, cause);
    close(file);
    unlink(path.text);
}

static void try_memory(size_t bytes, int protection)
{
    void *memory = mmap(NULL, bytes, protection, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        give_up(STATUS_CANNOT_RUN,
                "too little memory: an answer may ask for %zu MB, and that is refused here (see "
                "ulimit -v, or use fewer JOBS)",
                bytes >> 20);
    munmap(memory, bytes);
}

bool examine_failure(const struct job *job, const struct outcome *outcome,
                     struct allowance allowance)
{
    const bool is_compiler = job->kind == AS_COMPILER;
    if (outcome->ending == CRASHED && is_from_outside(outcome->code))
        give_up(STATUS_CANNOT_RUN, "%s was stopped from outside, perhaps for lack of memory: %s",
                is_compiler ? "the compiler" : "an answer's program", strsignal(outcome->code));
    if (outcome->ending != CRASHED && outcome->ending != EXITED)
        return false; // It exceeded a limit of its own.
    const struct path disk = line_with(outcome->errors, disk_words);
    const struct path memory = line_with(outcome->errors, memory_words);
    const struct path process = line_with(outcome->errors, process_words);
    if (is_compiler && (*disk.text || *process.text) && !blames_a_line(outcome->errors))
        give_up(STATUS_CANNOT_RUN, "the compiler could not work: %s",
                *disk.text ? disk.text : process.text);
    require_free_space(allowance.folder);
    if (*disk.text)
        try_disk(allowance);
    if (*memory.text || outcome->ending == CRASHED)
        try_memory(allowance.memory_bytes, PROT_READ | PROT_WRITE);
    if (*memory.text)
        try_memory(allowance.address_bytes, PROT_NONE);
    return *disk.text || *memory.text || *process.text;
}
