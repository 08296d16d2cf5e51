/** @file
 *  `make debug`: one case of the student's answer under gdb. The answer stays confined. */
#include "grader/commands.h"
#include "grader/confinement/confinement.h"
#include "grader/marking/functions.h"
#include "grader/student/focus.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define SCRIPT_FILE "start.gdb"
#define REQUEST_FILE "request"
#define GRADER_VARIABLE "GRADER_PROGRAM"

enum { NOT_FOUND = 127 }; // A shell's status for that.

/** What gdb does before the student takes over. The caller frees it. */
static char *script_for(const struct focus *focus)
{
    // Where the answer runs, the libraries have the same names as here.
    char *script = ww_format("set sysroot /\n"
                             "set confirm off\n"
                             "set print thread-events off\n"
                             "set exec-wrapper \"$" GRADER_VARIABLE "\" confined\n"
                             "set args <" REQUEST_FILE " %d>/dev/null\n"
                             "break check_begin_focus\n"
                             "commands\n"
                             "silent\n",
                             RECORD_DESCRIPTOR);
    const struct functions wanted = left_to_answer(focus->programs.answer->exercise);
    const struct functions written = functions_in(focus->programs.answer->text);
    for (size_t i = 0; i < wanted.count; ++i) {
        bool is_defined = false;
        for (size_t k = 0; k < written.count; ++k)
            is_defined |= strcmp(written.items[k].name, wanted.items[i].name) == 0;
        // A kernel's name also stands for the host's function that launches it.
        if (is_defined)
            ww_append(&script, "tbreak %s%s\n", wanted.items[i].name,
                      wanted.items[i].qualifier ? " if sim_current" : "");
    }
    free(wanted.items);
    free(written.items);
    ww_append(&script, "continue\nend\ncatch-faults\nrun\n");
    return script;
}

static __attribute__((noreturn)) void start_gdb(const struct focus *focus)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGINT, SIG_DFL);
    for (char **setting = environ; *setting;) {
        if (!ww_starts_with(*setting, "SIMCC_") ||
            unsetenv(path_of("%.*s", (int)strcspn(*setting, "="), *setting).text) != 0)
            ++setting;
    }
    struct simulator_settings settings =
        settings_for(focus->programs.answer->exercise, focus->run.round);
    for (size_t i = 0; i < sizeof settings.items / sizeof *settings.items; ++i)
        putenv(settings.items[i].text);
    setenv(GRADER_VARIABLE, tool_path("bin/grader").text, 1);
    setenv("SHELL", "/bin/sh", 1); // gdb has it read the script's redirections.
    const struct path gdb = tool_path("bin/simcc-gdb");
    if (chdir(focus->programs.runner.folder.text) == 0)
        execl(gdb.text, gdb.text, "-x", SCRIPT_FILE, "./program", (char *)NULL);
    _exit(NOT_FOUND);
}

static enum status run_gdb(struct focus *focus)
{
    const struct sandbox *sandbox = &focus->programs.runner;
    char *request = request_for(&focus->programs, &focus->run), *script = script_for(focus);
    add_to_sandbox(sandbox, REQUEST_FILE, request);
    add_to_sandbox(sandbox, SCRIPT_FILE, script);
    free(request);
    free(script);

    printf("gdb stops as this case enters your code. Some things to type:\n"
           "  next, print NAME, info locals   go one line on, or look at variables\n"
           "  break 12 if threadIdx.x == 3    stop at line 12, in one thread\n"
           "  continue                        go on to a breakpoint, or to a fault\n"
           "  info cuda threads               list where each thread of the block waits\n"
           "  run, quit                       start the case again, or leave\n\n");
    signal(SIGINT, SIG_IGN); // It is meant for gdb.
    const pid_t child = fork();
    if (child == 0)
        start_gdb(focus);
    int status = 0;
    require(child > 0 && waitpid(child, &status, 0) == child, "start gdb");
    signal(SIGINT, SIG_IGN); // This drops one that is pending.
    if (WIFEXITED(status) && WEXITSTATUS(status) == NOT_FOUND)
        give_up(STATUS_CANNOT_RUN, "this needs gdb, which `make setup` installs");
    return STATUS_PASSED;
}

enum status debug(struct course *course)
{
    return look_into_answer(course, run_gdb);
}

enum status run_confined(const char *program)
{
    choose_confinement();
    hand_over(".");
    hand_over(LOG_FILE);
    const struct path folder = absolute_path("."), path = absolute_path(program);
    // An answer sees none of the user's secrets.
    char *settings[8] = {0};
    size_t count = 0;
    for (char **setting = environ; *setting && count + 1 < sizeof settings / sizeof *settings;
         ++setting)
        if (ww_starts_with(*setting, "SIMCC_"))
            settings[count++] = *setting;
    confine(folder.text, path.text);
    execle(path.text, path.text, (char *)NULL, settings);
    give_up(STATUS_CANNOT_RUN, "cannot start %s: %s", path.text, strerror(errno));
}
