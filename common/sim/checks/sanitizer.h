/** @file
 *  What gcc and clang pass to the handlers of UndefinedBehaviorSanitizer. simcc renames those
 *  handlers, and the checks define them. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

struct sim_location {
    const char *file;
    uint32_t line, column;
};

struct sim_type {
    uint16_t kind, width; /**< An integer's width is twice log2 of its bits, plus 1 if signed. */
    char name[];          /**< In single quotes. */
};

static inline unsigned sim_integer_bits(const struct sim_type *type)
{
    return 1U << (type->width >> 1);
}

/** A value of up to 64 bits is passed as its bits, or by its address if it is wider than that. */
static inline uint64_t sim_passed_bits(uintptr_t passed, unsigned width)
{
    return width == 64 && sizeof passed < sizeof(uint64_t) ? *(const uint64_t *)passed : passed;
}

static inline int64_t sim_integer_value(const struct sim_type *type, uintptr_t passed)
{
    const uint64_t bits = sim_passed_bits(passed, sim_integer_bits(type));
    const unsigned spare = sim_integer_bits(type) < 64 ? 64 - sim_integer_bits(type) : 0;
    return type->width & 1 ? (int64_t)(bits << spare) >> spare : (int64_t)(bits << spare >> spare);
}
