#include "text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("simcc: error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(1);
}

void *resize(void *memory, size_t count, size_t item_bytes)
{
    memory = reallocarray(memory, count, item_bytes);
    if (!memory)
        fail("out of memory");
    return memory;
}

static char *format_list(const char *format, va_list arguments)
{
    char *text;
    if (vasprintf(&text, format, arguments) < 0)
        fail("out of memory");
    return text;
}

char *format_text(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = format_list(format, arguments);
    va_end(arguments);
    return text;
}

void append(char **text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *more = format_list(format, arguments);
    va_end(arguments);
    const size_t length = *text ? strlen(*text) : 0;
    const size_t more_bytes = strlen(more) + 1;
    *text = resize(*text, length + more_bytes, 1);
    memcpy(*text + length, more, more_bytes);
    free(more);
}

bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool is_listed(const char *word, size_t length, const char *words)
{
    while (*words) {
        const size_t listed_length = (size_t)(strchrnul(words, ' ') - words);
        if (listed_length == length && memcmp(words, word, length) == 0)
            return true;
        words += listed_length + (words[listed_length] == ' ');
    }
    return false;
}

static void add_part(struct list *list, const char *text, size_t length)
{
    list->items = resize(list->items, (size_t)list->count + 2, sizeof *list->items);
    list->items[list->count++] = format_text("%.*s", (int)length, text);
    list->items[list->count] = NULL;
}

void add(struct list *list, const char *item)
{
    add_part(list, item, strlen(item));
}

void add_split(struct list *list, const char *text, const char *separators)
{
    for (text += strspn(text, separators); *text; text += strspn(text, separators)) {
        const size_t length = strcspn(text, separators);
        add_part(list, text, length);
        text += length;
    }
}

void add_all(struct list *list, const struct list *more)
{
    for (int i = 0; i < more->count; i++)
        add(list, more->items[i]);
}

bool contains(const struct list *list, const char *item)
{
    for (int i = 0; i < list->count; i++) {
        if (strcmp(list->items[i], item) == 0)
            return true;
    }
    return false;
}

void free_list(struct list *list)
{
    for (int i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (struct list){0};
}
