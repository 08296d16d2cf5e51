#include "grader/course/hints.h"

#include <string.h>

static char *skip_blank_lines(char *text)
{
    for (char *end; *(end = text + strspn(text, " \t")) == '\n';)
        text = end + 1;
    return text[strspn(text, " \t")] ? text : strchr(text, '\0');
}

char *next_hint(char **rest)
{
    char *hint = skip_blank_lines(*rest);
    char *end = strchrnul(hint, '\n');
    while (*end && end[1] && skip_blank_lines(end + 1) == end + 1)
        end = strchrnul(end + 1, '\n');
    *rest = end + (*end != '\0');
    *end = '\0';
    return *hint ? hint : NULL;
}
