/** @file
 *  The grader: lays out, marks and scores the exercises. */
#include "commands.h"
#include "options.h"
#include "sandbox.h"

#include <locale.h>
#include <signal.h>
#include <string.h>

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        enum status (*run)(struct course *course);
    } commands[] = {{"exercises", list_exercises},
                    {"grade", grade},
                    {"watch", watch},
                    {"hint", hint},
                    {"reset", reset},
                    {"gradebook", gradebook},
                    {"course", print_course}};

    setlocale(LC_CTYPE, "C.UTF-8");
    setvbuf(stdout, NULL, _IOLBF, 0);
    signal(SIGCHLD, SIG_DFL);
    const char *command = parse_options(argc, argv);
    check_sandbox_user();
    static struct course course;
    read_course(&course);
    for (size_t i = 0; i < sizeof commands / sizeof *commands; ++i)
        if (strcmp(command, commands[i].name) == 0)
            return (int)commands[i].run(&course);
    give_up(STATUS_BAD_USAGE, "there is no command \"%s\"; see --help", command);
}
