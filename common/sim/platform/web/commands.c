#include "platform/commands.h"

#include "base/fatal.h"
#include "base/text.h"
#include "platform/web/host.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define fail(...) ww_fatal("simcc: error", 1, __VA_ARGS__)

static bool results[3]; /* By job. */
static int job_count;

char *sim_own_executable(void)
{
    return ww_format("/warpwise/bin/simcc");
}

/** One simcc runs at a time, and the page empties /tmp before each task. */
const char *sim_scratch_folder(void)
{
    static const char folder[] = "/tmp/simcc";
    mkdir(folder, 0700);
    return folder;
}

bool sim_run_command(char *const *command, const char *error_path)
{
    const int errors = error_path ? open(error_path, O_WRONLY | O_CREAT | O_TRUNC) : STDERR_FILENO;
    if (errors < 0)
        fail("cannot write %s: %s", error_path, strerror(errno));
    const int status = sim_host_run((const char *const *)command, (const char *const *)environ, ".",
                                    (int[]){STDIN_FILENO, STDOUT_FILENO, errors, -1});
    if (error_path)
        close(errors);
    if (status < 0)
        fail("%s has crashed, perhaps for lack of memory", command[0]);
    return status == 0;
}

/** A job runs at once, in this process. */
int sim_start_job(bool (*work)(const void *), const void *argument)
{
    const int job = 1 + job_count++ % 2;
    results[job] = work(argument);
    return job;
}

bool sim_finish_job(int job)
{
    return results[job];
}

int sim_own_job(void)
{
    return 0;
}

void sim_become(char *const *command)
{
    exit(!sim_run_command(command, NULL));
}
