/** @file
 *  Strings and lists that grow. Running out of memory ends the program. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

/** Prints `simcc: error: ...` and exits with status 1. */
__attribute__((noreturn, format(printf, 1, 2))) void fail(const char *format, ...);

void *resize(void *memory, size_t count, size_t item_bytes);
/** A new string, which the caller frees. */
__attribute__((format(printf, 1, 2))) char *format_text(const char *format, ...);
/** Adds to the end of @p text, which may start as null. */
__attribute__((format(printf, 2, 3))) void append(char **text, const char *format, ...);

bool starts_with(const char *text, const char *prefix);
/** Whether the first @p length characters of @p word are one of the space-separated @p words. */
bool is_listed(const char *word, size_t length, const char *words);

/** Its items end with a null pointer, as a command's arguments do. It owns copies of them. */
struct list {
    char **items;
    int count;
};

void add(struct list *list, const char *item);
/** Adds each part of @p text that lies between characters of @p separators. */
void add_split(struct list *list, const char *text, const char *separators);
void add_all(struct list *list, const struct list *more);
bool contains(const struct list *list, const char *item);
void free_list(struct list *list);
