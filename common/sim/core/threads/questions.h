/** @file
 *  What the questions about a read have in common: values worth supposing in its word, and how
 *  often to ask. */
#pragma once
#include "core/lookup.h"
#include "core/memory/access.h"

/** A word that is about to be read. Of a wider access, it is the first 8 bytes. */
struct sim_word {
    char *address;
    size_t bytes;
    uint64_t now;
    uint64_t first,
        latest; /**< Values that it has probably held. They are `now` if none is known. */
};

struct sim_word sim_word_of(const struct sim_access *read);
/** Call before a volatile or atomic write that changes its word. */
void sim_note_old_value(const struct sim_access *write);
/** Whether the last such write was probably a compare-and-swap. */
bool sim_was_swapped(const struct sim_access *read);

/** The answer to one question, for one read in the program and the calls that lead to it. */
struct sim_answer {
    uint64_t times, next_asking;
    bool yes;
    unsigned long_rehearsals;
};

struct sim_answer *sim_answer_for(struct sim_lookup *answers, const struct sim_access *read);
/** A "yes" stands. But threads differ, so after a "no" it is time to ask again, ever more rarely.
 */
bool sim_is_time_to_ask(struct sim_answer *answer);
