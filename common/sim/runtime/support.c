#include "runtime/support.h"
#include <stdio.h>
#include <stdlib.h>

void sim_give_up(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fflush(stdout);
    fputs("simcc: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    _Exit(3);
}

static void *needed(void *memory)
{
    if (!memory)
        sim_give_up("out of host memory: checks need up to 12 times the device data. "
                    "Try a smaller input");
    return memory;
}

void *sim_new(size_t count, size_t item_bytes)
{
    return needed(calloc(count ? count : 1, item_bytes));
}

void *sim_grow(void *items, size_t count, size_t *capacity, size_t item_bytes)
{
    if (count < *capacity)
        return items;
    *capacity = 2 * count + 16;
    return needed(reallocarray(items, *capacity, item_bytes));
}

char *sim_format_list(const char *format, va_list arguments)
{
    char *text;
    return needed(vasprintf(&text, format, arguments) < 0 ? NULL : text);
}

char *sim_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = sim_format_list(format, arguments);
    va_end(arguments);
    return text;
}
