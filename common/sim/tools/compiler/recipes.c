#include "tools/compiler/recipes.h"
#include "core/lookup.h"
#include "platform/machine_code.h"
#include "simcc/arithmetic.h"
#include "simcc/core.h"
#include "simcc/ptx.h"
#include "simcc/rounding.h"

#include <math.h>

/** Floats, doubles, integer logic, integer products, special functions and branches. */
#define OF(f, d, i, m, s, b)                                                                       \
    {                                                                                              \
        [SIM_PIPE_FLOAT] = (f), [SIM_PIPE_DOUBLE] = (d), [SIM_PIPE_INTEGER] = (i),                 \
        [SIM_PIPE_MULTIPLY] = (m), [SIM_PIPE_SPECIAL] = (s), [SIM_PIPE_CONTROL] = (b)              \
    }
/** About two thirds of a function's instructions are on its longest chain. */
#define FUNCTION(f, d, i, m, s, b)                                                                 \
    {                                                                                              \
        OF(f, d, i, m, s, b), 2 * ((d) ? (d) : (f) + (i) + (m)) / 3, 1, SIM_LIBRARY_CALL           \
    }

const struct sim_recipes sim_recipes = {
    .input = {OF(0, 0, 0, 0, 0, 1), .chain = 0},
    .integer = {OF(0, 0, 1, 0, 0, 0), .chain = 1},
    .multiply = {OF(0, 0, 0, 1, 0, 0), .chain = 1},
    .long_multiply = {OF(0, 0, 1, 3, 0, 0), .chain = 3},
    .special = {OF(0, 0, 0, 0, 1, 0), .chain = 0},
    .branch = {OF(0, 0, 0, 0, 0, 1), .chain = 0},
    .select = {OF(0, 0, 1, 0, 0, 0), .chain = 1},
    .local = {.instructions[SIM_PIPE_MEMORY] = 1},
    .small_quotient = {OF(0, 0, 3, 0, 0, 0), .chain = 3},
    .constant_quotient = {OF(0, 0, 2, 2, 0, 0), .chain = 3},
    .reciprocal = {OF(0, 0, 3, 3, 3, 0), .chain = 4},
    .quotient = {OF(0, 0, 7, 3, 0, 0), 7, 0, SIM_DIVISION},
    .long_quotient = {OF(0, 0, 10, 6, 0, 3), 10, 0, SIM_DIVISION},
    .add = {{OF(1, 0, 0, 0, 0, 0), 1, .flops = 1}, {OF(0, 1, 0, 0, 0, 0), 1, .flops = 1}},
    .multiply_reals = {{OF(1, 0, 0, 0, 0, 0), 1, .flops = 1},
                       {OF(0, 1, 0, 0, 0, 0), 1, .flops = 1}},
    .multiply_add = {{OF(1, 0, 0, 0, 0, 0), 1, .flops = 2}, {OF(0, 1, 0, 0, 0, 0), 1, .flops = 2}},
    .compare = {{OF(0, 0, 1, 0, 0, 0), .chain = 1}, {OF(0, 1, 0, 0, 0, 0), .chain = 1}},
    .divide = {FUNCTION(5, 0, 0, 0, 2, 3), FUNCTION(1, 8, 2, 1, 1, 3)},
    .root = {FUNCTION(4, 0, 2, 0, 1, 3), FUNCTION(0, 8, 4, 2, 1, 3)},
    .tensor = {.instructions[SIM_PIPE_TENSOR] = 1},
    .fast_divide = {OF(1, 0, 0, 0, 1, 0), 1, .flops = 1},
};

/* ---- Functions. Only their addresses matter here, so one type serves for all. ---- */

/** The C library's that simcc redirects: for a float, and then for a double. */
#define REDIRECTED(X)                                                                              \
    X(sqrt, 1, (4, 0, 2, 0, 1, 3), (0, 8, 4, 2, 1, 3))                                             \
    X(exp, 1, (7, 0, 1, 0, 1, 0), (0, 16, 8, 4, 0, 3))                                             \
    X(exp2, 1, (2, 0, 1, 0, 1, 0), (0, 17, 8, 4, 0, 3))                                            \
    X(exp10, 1, (7, 0, 2, 0, 1, 0), (0, 18, 8, 4, 0, 3))                                           \
    X(expm1, 1, (17, 0, 10, 0, 2, 0), (0, 22, 12, 4, 0, 4))                                        \
    X(log, 1, (16, 0, 10, 0, 0, 0), (0, 30, 16, 8, 1, 3))                                          \
    X(log2, 1, (18, 0, 10, 0, 0, 0), (0, 32, 16, 8, 1, 3))                                         \
    X(log10, 1, (17, 0, 10, 0, 0, 0), (0, 32, 16, 8, 1, 3))                                        \
    X(log1p, 1, (17, 0, 11, 0, 0, 3), (0, 30, 16, 8, 1, 4))                                        \
    X(sin, 1, (12, 0, 10, 0, 1, 3), (0, 15, 10, 5, 2, 3))                                          \
    X(cos, 1, (12, 0, 11, 0, 1, 3), (0, 15, 11, 5, 2, 3))                                          \
    X(sincos, 1, (15, 0, 12, 0, 1, 3), (0, 20, 14, 5, 2, 3))                                       \
    X(tan, 1, (12, 0, 8, 0, 2, 3), (0, 27, 14, 4, 3, 6))                                           \
    X(asin, 1, (16, 0, 8, 0, 1, 0), (0, 27, 16, 5, 1, 4))                                          \
    X(acos, 1, (17, 0, 8, 0, 1, 0), (0, 26, 16, 5, 1, 4))                                          \
    X(sinh, 1, (15, 0, 7, 0, 3, 0), (0, 24, 15, 3, 1, 3))                                          \
    X(cosh, 1, (9, 0, 4, 0, 3, 0), (0, 21, 14, 5, 1, 3))                                           \
    X(acosh, 1, (22, 0, 16, 0, 2, 3), (0, 45, 24, 12, 2, 4))                                       \
    X(atanh, 1, (22, 0, 16, 0, 2, 3), (0, 45, 24, 12, 2, 4))                                       \
    X(tgamma, 1, (43, 0, 18, 0, 4, 3), (0, 70, 40, 12, 4, 6))                                      \
    X(pow, 2, (45, 0, 26, 0, 3, 5), (0, 85, 50, 20, 3, 15))                                        \
    X(fmod, 2, (13, 0, 12, 0, 2, 6), (0, 5, 50, 20, 0, 10))                                        \
    X(remainder, 2, (16, 0, 16, 0, 2, 6), (0, 8, 50, 20, 0, 10))                                   \
    X(round, 1, (2, 0, 1, 0, 1, 0), (0, 1, 2, 0, 1, 0))                                            \
    X(rint, 1, (0, 0, 0, 0, 1, 0), (0, 0, 0, 0, 1, 0))                                             \
    X(nearbyint, 1, (0, 0, 0, 0, 1, 0), (0, 0, 0, 0, 1, 0))                                        \
    X(ceil, 1, (0, 0, 0, 0, 1, 0), (0, 0, 0, 0, 1, 0))                                             \
    X(floor, 1, (0, 0, 0, 0, 1, 0), (0, 0, 0, 0, 1, 0))                                            \
    X(trunc, 1, (0, 0, 0, 0, 1, 0), (0, 0, 0, 0, 1, 0))

/** Likewise, those that it leaves to the C library. */
#define UNCHANGED(X)                                                                               \
    X(cbrt, 1, (9, 0, 5, 0, 2, 0), (2, 13, 15, 7, 6, 0))                                           \
    X(atan, 1, (12, 0, 6, 0, 1, 0), (0, 28, 18, 3, 1, 3))                                          \
    X(atan2, 2, (17, 0, 12, 3, 2, 5), (1, 39, 28, 6, 1, 8))                                        \
    X(tanh, 1, (10, 0, 5, 0, 2, 0), (1, 21, 16, 4, 3, 4))                                          \
    X(asinh, 1, (22, 0, 16, 0, 2, 3), (0, 45, 24, 12, 2, 4))                                       \
    X(erf, 1, (11, 0, 12, 4, 1, 0), (2, 42, 30, 2, 5, 0))                                          \
    X(erfc, 1, (36, 0, 8, 0, 4, 0), (2, 60, 30, 4, 4, 4))                                          \
    X(lgamma, 1, (30, 0, 18, 0, 2, 5), (0, 60, 30, 10, 2, 6))                                      \
    X(hypot, 2, (11, 0, 10, 0, 1, 3), (0, 15, 20, 8, 1, 0))

/** The fast intrinsics. */
#define FAST(X)                                                                                    \
    X(sin, 1, (1, 0, 0, 0, 1, 0))                                                                  \
    X(cos, 1, (1, 0, 0, 0, 1, 0))                                                                  \
    X(tan, 1, (4, 0, 1, 0, 3, 0))                                                                  \
    X(exp, 1, (3, 0, 1, 0, 1, 0))                                                                  \
    X(exp10, 1, (3, 0, 1, 0, 1, 0))                                                                \
    X(log, 1, (3, 0, 1, 0, 1, 0))                                                                  \
    X(log2, 1, (2, 0, 1, 0, 1, 0))                                                                 \
    X(log10, 1, (3, 0, 1, 0, 1, 0))                                                                \
    X(pow, 2, (5, 0, 2, 0, 2, 0))

#define OPERATORS(X)                                                                               \
    X(add, SIM_DO_ADD)                                                                             \
    X(subtract, SIM_DO_SUBTRACT) X(multiply, SIM_DO_MULTIPLY) X(divide, SIM_DO_DIVIDE)
#define FAILURES(X)                                                                                \
    X(alignment)                                                                                   \
    X(index) X(shift) X(add) X(subtract) X(multiply) X(divide) X(negate) X(conversion) X(pointer)

typedef void any_function(void);
#define DECLARE_REDIRECTED(name, ...) any_function simcc_math_##name, simcc_math_##name##f;
#define DECLARE_OPERATOR(name, code)                                                               \
    any_function simcc_##name##_float, simcc_##name##_double, simcc_careful_##name##_float,        \
        simcc_careful_##name##_double;
#define DECLARE_FAILURE(name) any_function simcc_##name##_failed;
REDIRECTED(DECLARE_REDIRECTED)
OPERATORS(DECLARE_OPERATOR)
FAILURES(DECLARE_FAILURE)
any_function simcc_math_fmin, simcc_math_fminf, simcc_math_fmax, simcc_math_fmaxf;
any_function simcc_math_fma, simcc_math_fmaf;
any_function simcc_careful_truncate_float, simcc_careful_truncate_double;
/** What gcc calls for `__popc` where the processor may lack the instruction. */
int count_bits(uint64_t bits) __asm__("__popcountdi2");

static struct sim_lookup callees;
static struct {
    const void *step, *copy, *fill;
    const void *const *clocks;
    size_t clock_count;
} hooks;

static struct sim_callee *name(const void *function, enum sim_callee_role role)
{
    struct sim_callee *callee = sim_lookup_item(&callees, (uintptr_t)function, sizeof *callee);
    callee->role = role;
    return callee;
}

static struct sim_callee *price(const void *function, unsigned operands, struct sim_recipe recipe)
{
    struct sim_callee *callee = name(function, SIM_OF_REALS);
    callee->operands = (unsigned char)operands;
    callee->recipe = recipe;
    return callee;
}

static void name_operator(const void *function, int code, int type)
{
    *name(function, SIM_OPERATOR) =
        (struct sim_callee){SIM_OPERATOR, .code = (unsigned char)code, .type = (unsigned char)type};
}

static void price_mathematics(void)
{
#define PRICE(function, operands, counts)                                                          \
    price(function, operands, (struct sim_recipe)FUNCTION counts)
#define PRICE_REDIRECTED(name, operands, single, twice)                                            \
    PRICE(simcc_math_##name##f, operands, single), PRICE(simcc_math_##name, operands, twice);
#define PRICE_UNCHANGED(name, operands, single, twice)                                             \
    PRICE(name##f, operands, single), PRICE(name, operands, twice);
#define PRICE_FAST(function, operands, counts)                                                     \
    name(simcc_math_##function##f, SIM_OF_REALS)->fast =                                           \
        PRICE(simcc_fast_##function##f, operands, counts);
    REDIRECTED(PRICE_REDIRECTED)
    UNCHANGED(PRICE_UNCHANGED)
    FAST(PRICE_FAST)
    name(simcc_math_sqrtf, SIM_OF_REALS)->fast = PRICE(simcc_inverse_rootf, 1, (2, 0, 1, 0, 1, 0));
    PRICE(simcc_inverse_root, 1, (0, 5, 3, 2, 1, 3));
    PRICE(simcc_sine_of_half_turns, 1, (15, 0, 5, 0, 3, 0));
    PRICE(simcc_cosine_of_half_turns, 1, (15, 0, 5, 0, 3, 0));
    PRICE(simcc_erfcinv, 1, (19, 0, 5, 0, 2, 3));
    price(simcc_fast_divide, 2, sim_recipes.fast_divide);
    price(simcc_math_fminf, 2, sim_recipes.select);
    price(simcc_math_fmaxf, 2, sim_recipes.select);
    PRICE(simcc_math_fmin, 2, (0, 1, 4, 2, 0, 0));
    PRICE(simcc_math_fmax, 2, (0, 1, 4, 2, 0, 0));
    price(simcc_math_fmaf, 3, sim_recipes.multiply_add[0]);
    price(simcc_math_fma, 3, sim_recipes.multiply_add[1]);
    price(simcc_narrow_fma, 3, (struct sim_recipe){{[SIM_PIPE_HALF] = 1}, 1, .flops = 2})->role =
        SIM_NARROWS;
}

static void price_integers(const void *function, unsigned operands, struct sim_recipe recipe)
{
    price(function, operands, recipe)->role = SIM_OF_INTEGER;
}

static void name_ptx(void)
{
    name(simcc_multiply, SIM_MULTIPLIES_MATRICES);
    name(simcc_load_fragment, SIM_MOVES_FRAGMENT);
    name(simcc_store_fragment, SIM_MOVES_FRAGMENT)->stores = true;
    name(simcc_load_rows, SIM_MOVES_ROWS);
    name(simcc_store_rows, SIM_MOVES_ROWS)->stores = true;
    name(simcc_async_copy, SIM_COPIES_LATER);
    name(simcc_async_wait, SIM_AWAITS_COPIES);
    name(simcc_named_barrier, SIM_BARRIER);
    name(simcc_to_shared, SIM_KEEPS_ADDRESS);
    name(simcc_from_shared, SIM_KEEPS_ADDRESS);
    price(simcc_to_tf32, 1, sim_recipes.integer);
    price(simcc_ptx_limit, 1, sim_recipes.nothing);
    price_integers(simcc_transpose, 1, sim_recipes.special);
    price_integers(simcc_ptx_convert, 2, sim_recipes.integer);
    price_integers(simcc_ptx_dot, 2, sim_recipes.multiply);
    price_integers(simcc_ptx_compute, 3, (struct sim_recipe){{[SIM_PIPE_HALF] = 1}, 1, .flops = 2});
}

static void name_all(void)
{
#define NAME_OPERATOR(function, code)                                                              \
    name(simcc_careful_##function##_float, SIM_FAILURE_HOOK);                                      \
    name(simcc_careful_##function##_double, SIM_FAILURE_HOOK);                                     \
    name_operator(simcc_##function##_float, code, SIM_FLOAT_NUMBER);                               \
    name_operator(simcc_##function##_double, code, SIM_DOUBLE_NUMBER);
#define NAME_FAILURE(check) name(simcc_##check##_failed, SIM_FAILURE_HOOK);
    OPERATORS(NAME_OPERATOR)
    FAILURES(NAME_FAILURE)
    price_mathematics();
    name_ptx();
    price_integers(count_bits, 1, sim_recipes.special);
    name(simcc_careful_truncate_float, SIM_FAILURE_HOOK);
    name(simcc_careful_truncate_double, SIM_FAILURE_HOOK);
    name(simcc_careful_divide_float, SIM_CAREFUL_DIVISION);
    name(simcc_widen, SIM_WIDENS);
    name(simcc_narrow, SIM_NARROWS)->operands = 1;
    name(simcc_narrow_double, SIM_NARROWS)->operands = 1;
    name(hooks.step, SIM_STEP_HOOK);
    name(hooks.copy, SIM_COPIES_BYTES);
    name(hooks.fill, SIM_FILLS_BYTES);
    name(simcc_block_barrier, SIM_BARRIER);
    name(simcc_tile_barrier, SIM_BARRIER);
    name(simcc_grid_barrier, SIM_BARRIER);
    name(simcc_ordered_fence, SIM_BARRIER);
    for (size_t i = 0; i < hooks.clock_count; i++)
        name(hooks.clocks[i], SIM_BARRIER); // Nothing is moved past a reading.
    name(simcc_warp, SIM_WARP_OPERATION);
    name(simcc_atomic, SIM_ATOMIC);
    name(simcc_ordered_atomic, SIM_ATOMIC);
}

const struct sim_callee *sim_callee_at(const void *function)
{
    static const struct sim_callee unknown;
    if (!callees.count)
        name_all();
    const struct sim_callee *callee = sim_lookup_get(&callees, (uintptr_t)function);
    return callee ? callee : &unknown;
}

void sim_name_hooks(void (*step)(void), void *(*copy)(void *, const void *, size_t),
                    void *(*fill)(void *, int, size_t))
{
    hooks.step = step;
    hooks.copy = copy;
    hooks.fill = fill;
}

void sim_name_clocks(const void *const *functions, size_t count)
{
    hooks.clocks = functions;
    hooks.clock_count = count;
}
