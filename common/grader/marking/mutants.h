/** @file
 *  Small changes to a solution, each of which a sound driver should notice unless it is harmless.
 */
#pragma once
#include <stddef.h>

struct mutant {
    char *text;    /**< The whole changed file. */
    char *changed; /**< Its changed line, without the spaces round it. */
    int line;
};

struct mutants {
    struct mutant *items;
    size_t count, room;
};

struct mutants mutants_of(const char *solution);
void free_mutants(struct mutants mutants);
