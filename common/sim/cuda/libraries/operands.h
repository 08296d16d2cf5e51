/** @file
 *  What a library's call shares with a kernel. It runs as host code, so it declares the memory that
 *  it uses, for the checks of bounds, unwritten memory and stream order. */
#pragma once
#include "cuda/calls.h"

/** @p count lines of @p bytes, each @p pitch after the one before. */
struct sim_operand {
    const char *name;
    const char *start;
    size_t element_bytes, bytes, pitch, count;
    const char *shape;  /**< Such as "3 x 4 floats". */
    const char *advice; /**< For when it does not fit. */
};

/** Each is about the current work, and returns false if that cannot go on. */
bool sim_library_reads(const struct sim_operand *operand);
bool sim_library_writes(const struct sim_operand *operand);

/** The current work would take a GPU so long, in so many @p launches. */
void sim_library_takes(double microseconds, int launches);
