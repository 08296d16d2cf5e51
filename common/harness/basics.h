/** @file
 *  What the harness's other headers build on. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

/** Lets the compiler check a printf-style format against its arguments. */
#define HARNESS_FORMAT(position) __attribute__((format(printf, position, (position) + 1)))

enum element_kind { ELEMENT_SIGNED, ELEMENT_UNSIGNED, ELEMENT_FLOAT, ELEMENT_STRUCT };

/** An array in host memory. driver.cuh makes one from a typed pointer. */
struct array_view {
    const void *items;
    size_t count;
    size_t item_bytes;
    enum element_kind kind; /**< Structs are compared byte by byte, so they must have no padding. */
};
