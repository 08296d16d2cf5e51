/** @file
 *  The instructions that nvcc makes of each operation and each function. The counts are of the
 *  usual way through what nvcc 13 makes for sm_90, as `cuobjdump -sass` lists it. */
#pragma once
#include "tools/cost/work.h"

struct sim_recipe {
    unsigned char instructions[SIM_PIPE_COUNT];
    unsigned char chain; /**< How many of them must follow each other, but for special ones. */
    unsigned char flops;
    enum sim_recipe_kind { SIM_SIMPLE, SIM_DIVISION, SIM_LIBRARY_CALL } kind;
};

/** For a float and for a double, where there are two. */
extern const struct sim_recipes {
    struct sim_recipe nothing, input, integer, multiply, long_multiply, special, branch, select,
        local;
    struct sim_recipe small_quotient, constant_quotient, reciprocal, quotient, long_quotient;
    struct sim_recipe add[2], multiply_reals[2], multiply_add[2], compare[2], divide[2], root[2];
    struct sim_recipe fast_divide, tensor;
} sim_recipes;

enum sim_callee_role {
    SIM_UNKNOWN_CALLEE,
    SIM_STEP_HOOK,
    SIM_FAILURE_HOOK, /**< Of a check that the compiler has added. */
    SIM_COPIES_BYTES,
    SIM_FILLS_BYTES,
    SIM_OPERATOR,
    SIM_CAREFUL_DIVISION, /**< After a branch it is a failure hook. Fast maths always calls it. */
    SIM_OF_REALS,         /**< A function with a recipe. */
    SIM_OF_INTEGER,       /**< Likewise. */
    SIM_WIDENS,           /**< These two are of 16-bit floats. */
    SIM_NARROWS,
    SIM_BARRIER,
    SIM_WARP_OPERATION,
    SIM_KEEPS_ADDRESS, /**< Between a pointer and PTX's address in shared memory. */
    SIM_MULTIPLIES_MATRICES,
    SIM_MOVES_FRAGMENT,
    SIM_MOVES_ROWS,
    SIM_COPIES_LATER, /**< `cp.async` */
    SIM_AWAITS_COPIES,
    SIM_ATOMIC
};

struct sim_callee {
    enum sim_callee_role role;
    unsigned char operands;
    bool stores;              /**< Of one that moves a fragment or rows. */
    unsigned char code, type; /**< Of an operator, as in a sim_primitive. */
    struct sim_recipe recipe;
    const struct sim_callee *fast; /**< What --use_fast_math calls instead, or null. */
};

/** Never null. */
const struct sim_callee *sim_callee_at(const void *function);
/** hooks.c names its own functions, since nothing below it may use them. */
void sim_name_hooks(void (*step)(void), void *(*copy)(void *, const void *, size_t),
                    void *(*fill)(void *, int, size_t));
/** So does cuda/timers.c, for those by which a kernel reads its clock. */
void sim_name_clocks(const void *const *functions, size_t count);
