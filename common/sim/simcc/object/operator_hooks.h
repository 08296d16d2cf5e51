/** @file
 *  Has the code that gcc makes call cuda/arithmetic/operators.c. */
#pragma once
#include "simcc/base/list.h"

/** Which floating-point operations a pass hands to the simulator. */
struct operator_hooks {
    bool watches;      /**< Each whose result is watched for, and each truncation of one. */
    bool takes_divide; /**< Every division of floats. */
};

/** Adds to the @p prelude of the program @p text, and returns the flags that gcc then needs.
 *  @p users_flags are those of -Xcompiler. */
struct list hook_operators(struct operator_hooks hooks, char **prelude, const char *text,
                           const struct list *users_flags);
