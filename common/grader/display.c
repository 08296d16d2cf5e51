#include "display.h"
#include "options.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void print_row(const struct exercise *exercise, const char *state, bool passed)
{
    const char *no_colour = getenv("NO_COLOR");
    const bool coloured = isatty(STDOUT_FILENO) && !(no_colour && *no_colour);
    const char *colour = passed ? "\033[32m" : "\033[33m";
    printf("  %-20s %-5s %s%s%s\n", exercise->name, exercise->kind, coloured ? colour : "", state,
           coloured ? "\033[0m" : "");
}

void print_mark(const struct exercise *exercise, const struct mark *mark)
{
    print_row(exercise, mark->passed ? "passed" : path_of("failed: %s", mark->reason).text,
              mark->passed);
}

/** " NAME=value" as a shell needs it typed, or nothing for the @p usual value. */
static struct path setting(const char *name, const char *value, const char *usual)
{
    if (strcmp(value, usual) == 0)
        return path_of("%s", "");
    if (!strpbrk(value, " \t\"'$&()*;<>?[\\`|#!{"))
        return path_of(" %s=%s", name, value);
    struct path quoted = path_of(" %s='", name);
    for (; *value; ++value)
        quoted =
            *value == '\'' ? path_of("%s'\\''", quoted.text) : path_of("%s%c", quoted.text, *value);
    return path_of("%s'", quoted.text);
}

struct path make_command(const char *target, const struct exercise *exercise)
{
    return path_of("make %s EX=%d%s%s", target, exercise->number,
                   setting("ANSWERS", options.answers, DEFAULT_ANSWERS).text,
                   setting("COURSE", options.course, DEFAULT_COURSE).text);
}
