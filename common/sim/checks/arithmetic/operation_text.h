/** @file
 *  A floating-point operation as a program would write it. */
#pragma once
#include "base/text.h"
#include "core/arithmetic.h"

/** `inf - inf`, `sqrtf(-1)` or `__half(70000)`. */
static inline struct ww_phrase sim_operation_text(const struct sim_computation *operation)
{
    const char *name = operation->name;
    const double *x = operation->operands;
    if (operation->operand_count == 1)
        return ww_phrase("%s(%g)", name, x[0]);
    if (operation->operand_count == 3)
        return ww_phrase("%s(%g, %g, %g)", name, x[0], x[1], x[2]);
    return name[1] ? ww_phrase("%s(%g, %g)", name, x[0], x[1])
                   : ww_phrase("%g %s %g", x[0], name, x[1]);
}
