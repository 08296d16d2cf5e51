/** @file
 *  The grader: lays out, marks and scores the exercises. */
#include "grader/commands.h"
#include "grader/confinement/confinement.h"
#include "grader/options.h"

#include <locale.h>
#include <signal.h>
#include <string.h>

static const struct command {
    const char *name;
    enum status (*on_course)(struct course *course);
    enum status (*on_path)(const char *path);
} commands[] = {
    {"exercises", .on_course = list_exercises},
    {"grade", .on_course = grade},
    {"watch", .on_course = watch},
    {"hint", .on_course = hint},
    {"reset", .on_course = reset},
    {"step", .on_course = step},
    {"cost", .on_course = cost},
    {"debug", .on_course = debug},
    {"verify", .on_course = verify},
    {"handout", .on_course = handout},
    {"gradescope", .on_course = gradescope},
    {"gradebook", .on_course = gradebook},
    {"course", .on_course = print_course},
    {"prepare", .on_course = prepare},
    {"new", .on_path = new_course},
    {"starter", .on_path = print_starter},
    {"confined", .on_path = run_confined},
};

static enum status run(const struct command *command)
{
    if (command->on_path && !options.operand)
        give_up(STATUS_BAD_USAGE, "%s needs a path after it; see --help", command->name);
    if (command->on_path)
        return command->on_path(options.operand);
    if (options.operand)
        give_up(STATUS_BAD_USAGE, "give one command; see --help");
    static struct course course;
    read_course(&course);
    return command->on_course(&course);
}

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    setvbuf(stdout, NULL, _IOLBF, 0);
    signal(SIGCHLD, SIG_DFL);
    signal(SIGXFSZ, SIG_IGN); // A write past `ulimit -f` then fails with a message.
    const char *name = parse_options(argc, argv);
    if (options.run_as)
        choose_confinement();
    for (size_t i = 0; i < sizeof commands / sizeof *commands; ++i)
        if (strcmp(name, commands[i].name) == 0)
            return (int)run(&commands[i]);
    give_up(STATUS_BAD_USAGE, "there is no command \"%s\"; see --help", name);
}
