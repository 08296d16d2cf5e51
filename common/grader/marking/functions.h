/** @file
 *  The functions that a driver leaves to the answer, and how the answer declares them.
 *
 *  Both are compiled as one file, so C++ merges their declarations. That must neither supply what
 *  an answer lacks, nor refuse what it may have. */
#pragma once
#include "grader/course/exercise_files.h"

/** One declaration of a function, outside any class or body. */
struct function {
    char name[200];
    int line;
    const char *qualifier; /**< `__device__`, `__global__`, or null for a host function. */
    bool has_body, is_static;
    bool is_simple; /**< No template, default argument, namespace or `extern` belongs to it. */
};

struct functions {
    struct function *items; /**< The caller frees them. */
    size_t count;
};

struct functions functions_in(const char *text);

/** All that the driver of @p exercise is made of, in no order. The caller frees it. */
char *driver_text(const struct exercise *exercise);
/** The functions that it declares and does not define. */
struct functions left_to_answer(const struct exercise *exercise);

/** The first definition in the preprocessed @p answer that lacks the qualifier which @p wanted
 * gives it. The result has that qualifier, or none if all is well. */
struct function find_unqualified(const char *answer, struct functions wanted);

/** Blanks each `extern "C"` in @p answer that applies to one of the @p wanted functions. */
void drop_c_linkage(char *answer, struct functions wanted);
