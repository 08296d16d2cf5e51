/** @file
 *  What an answer may not hold. These rules keep it away from the checks, the simulator's controls
 *  and the system. Nothing that an answer to a CUDA exercise needs is among them. */
#pragma once
#include "grader/paths.h"

struct breach {
    char name[200]; /**< Empty if no rule is broken. */
    int line;       /**< 0 if it is not known. */
    const char *why;
};

/** Looks at the directives in the answer as it was written. */
struct breach check_source(const char *text);

/** Looks at the part of the @p preprocessed text that comes from the file called @p file.
 *  @p driver_names is what `nm -P` lists for the driver alone. It writes that part to @p own_text,
 *  with each token on its own line of the file. */
struct breach check_preprocessed(const char *preprocessed, const char *file,
                                 const char *driver_names, FILE *own_text);

/** Looks at the @p names that `nm -P` lists for the driver and the answer together. */
struct breach check_names(const char *names, const char *driver_names);

/** Why an answer may not refer to the linker's @p name, or null if it may. */
const char *objection_to(const char *name);

/** The letter that `nm -P` gives @p name among @p names, such as U for undefined, or 0. */
char symbol_type(const char *names, const char *name);

struct symbol {
    char name[1024];
    char type;
};
/** Reads the line of `nm -P` at @p names, and moves on. Returns false at the end. */
bool next_symbol(const char **names, struct symbol *symbol);
/** Whether the symbol is one that the object file needs from elsewhere. */
bool is_undefined(char type);
