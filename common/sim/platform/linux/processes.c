#include "platform/processes.h"
#include "base/fatal.h"
#include "base/memory.h"
#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

bool sim_is_copy;

/** A copy prints nothing, leaves no core file, and does not outlive the original. */
static void become_copy(void)
{
    sim_is_copy = true;
    closefrom(0);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

bool sim_fork_copy(void)
{
    const pid_t copy = fork();
    if (copy < 0)
        ww_fatal_now("simcc", WW_CANNOT_RUN, "cannot copy the process for the stepper's page: %s",
                     strerror(errno));
    if (copy == 0) {
        become_copy();
        return true;
    }
    while (waitpid(copy, NULL, 0) < 0 && errno == EINTR)
        continue;
    return false;
}

void sim_end_copy(void)
{
    _exit(0);
}

void *sim_share_with_copies(size_t bytes)
{
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    return ww_needed(memory == MAP_FAILED ? NULL : memory);
}

char *sim_current_folder(void)
{
    return getcwd(NULL, 0);
}

int sim_terminal_columns(void)
{
    if (!isatty(STDERR_FILENO))
        return 0;
    const pid_t foreground = tcgetpgrp(STDERR_FILENO);
    if (foreground >= 0 && foreground != getpgrp())
        return 0;
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    return window.ws_col ? window.ws_col : 80;
}
