/** @file
 *  Floating-point results that are not finite. They get a GPU's bits, and listeners hear of them.
 */
#pragma once
#include "core/grid.h"
#include "simcc/arithmetic.h"

#include <math.h>

struct sim_computation {
    /** An operator's sign, a function's name, or the 16-bit type to which a value is converted.
     *  It is null for a 16-bit NaN that is widened. */
    const char *name;
    double operands[3]; /**< A double holds a float's NaN whole. */
    unsigned operand_count;
    unsigned bytes; /**< Of the result. */
    double result;
    struct sim_call call;
};

/** The operation of the function in which this is written. The operands follow @p name. */
#define SIM_COMPUTATION(T, result, name, ...)                                                      \
    (&(struct sim_computation){name,                                                               \
                               {__VA_ARGS__},                                                      \
                               sizeof((double[]){__VA_ARGS__}) / sizeof(double),                   \
                               sizeof(T),                                                          \
                               result,                                                             \
                               SIM_CALLER()})

/** What that function must return for @p result, which is a variable. */
#define SIM_RESULT(T, result, ...)                                                                 \
    (isfinite(result) ? (result)                                                                   \
                      : (T)sim_finish_computation(SIM_COMPUTATION(T, result, __VA_ARGS__)))

/** Returns the result. In host code, and for a finite one, that is all that it does. */
double sim_finish_computation(struct sim_computation *operation);

/** The NaN that a GPU makes in a float, which is the only one there, or in a double. */
double sim_gpu_nan(size_t bytes);

/** Whether the running kernel was built with all of this set of simcc_arithmetic. */
static inline bool sim_computes_with(unsigned arithmetic)
{
    return sim_current && (sim_grid.launch->arithmetic & arithmetic) == arithmetic;
}

/** What atomicAdd stores at @p address, for two floats or doubles given as bits. */
uint64_t sim_atomic_sum(uint64_t old, uint64_t value, unsigned bytes, const void *address);
