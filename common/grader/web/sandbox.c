/** @file
 *  marking/sandbox.h in a browser. A job cannot be stopped from outside, so its limits are applied
 *  once it has ended, and the reader stops one that never does. */
#include "grader/marking/sandbox.h"

#include "base/files.h"
#include "grader/folders.h"
#include "grader/text_files.h"
#include "platform/web/host.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

enum { MB = 1 << 20 };

char *__cxa_demangle(const char *name, char *buffer, size_t *length, int *status);

double seconds_now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static struct path new_name(void)
{
    static int count;
    return path_of("/tmp/warpwise-%d", ++count);
}

struct sandbox open_sandbox(const struct terms *terms)
{
    const struct sandbox sandbox = {.folder = new_name(), .terms = terms ? terms : &usual_terms};
    make_folder(sandbox.folder.text);
    return sandbox;
}

void close_sandbox(const struct sandbox *sandbox)
{
    remove_folder(sandbox->folder.text);
}

bool is_interrupted(void)
{
    return false;
}

void add_to_sandbox(const struct sandbox *sandbox, const char *name, const char *text)
{
    const struct path path = sandbox_path(sandbox, name);
    remove(path.text);
    require(create_text(path.text, text), "write a temporary file");
}

static char *read_all(int descriptor)
{
    const off_t size = lseek(descriptor, 0, SEEK_END);
    char *text = ww_new(size > 0 ? (size_t)size + 1 : 1, 1);
    return blank_nuls(text, size > 0 ? (size_t)pread(descriptor, text, (size_t)size, 0) : 0);
}

char *read_from_sandbox(const struct sandbox *sandbox, const char *name)
{
    const int descriptor = open(sandbox_path(sandbox, name).text, O_RDONLY);
    char *text = read_all(descriptor);
    close(descriptor);
    return text;
}

FILE *open_memory_file(void)
{
    const struct path name = new_name();
    FILE *file = fopen(name.text, "w+");
    require(file, "make a file in memory");
    remove(name.text);
    return file;
}

/** What `c++filt --no-params -- NAME` would do. */
static struct outcome demangle(const char *name)
{
    char *plain = __cxa_demangle(name, NULL, NULL, NULL);
    if (plain)
        *strchrnul(plain, '(') = '\0';
    return (struct outcome){.printed = plain ? plain : ww_format("%s", name),
                            .errors = ww_new(1, 1)};
}

static void apply_limits(struct outcome *outcome, const struct sandbox *sandbox,
                         const struct job *job, double seconds)
{
    const int most_seconds = job->seconds ? job->seconds : (int)sandbox->terms->seconds;
    if (job->kind == AS_COMPILER)
        return;
    if (seconds > most_seconds) {
        outcome->ending = OUT_OF_TIME;
        outcome->limit = most_seconds;
    } else if (sim_host_latest_memory() > megabytes_for(sandbox->terms)) {
        outcome->ending = OUT_OF_MEMORY;
        outcome->limit = megabytes_for(sandbox->terms);
    } else if (strlen(outcome->printed) > OUTPUT_LIMIT_MB * MB ||
               strlen(outcome->errors) > OUTPUT_LIMIT_MB * MB) {
        outcome->ending = TOO_MUCH_OUTPUT;
        outcome->limit = OUTPUT_LIMIT_MB;
    }
}

struct outcome run_in_sandbox(const struct sandbox *sandbox, const struct job *job)
{
    if (strcmp(job->command[0], "c++filt") == 0)
        return demangle(job->command[3]);
    FILE *input = open_memory_file(), *printed = open_memory_file(), *errors = open_memory_file();
    fputs(job->input ? job->input : "", input);
    rewind(input);
    const double start = seconds_now();
    const int status = sim_host_run(
        job->command, job->settings ? job->settings : (const char *[]){NULL}, sandbox->folder.text,
        (int[]){fileno(input), fileno(printed), fileno(errors),
                fileno(job->record ? job->record : input)});
    struct outcome outcome = {status < 0 ? CRASHED : EXITED, abs(status),
                              .printed = read_all(fileno(printed)),
                              .errors = read_all(fileno(errors))};
    apply_limits(&outcome, sandbox, job, seconds_now() - start);
    fclose(input);
    fclose(printed);
    fclose(errors);
    return outcome;
}

double pause_total_time(void)
{
    return 0;
}

void resume_total_time(double spent)
{
    (void)spent;
}

bool take_doubt(void)
{
    return false;
}
