/** @file
 *  What simcc makes compiled code call for `+`, `-`, `*` and `/` of floats and doubles, and before
 *  it converts one to an integer. Host code may call them too. */
#include "checks/arithmetic/truncation.h"

#include <float.h>

/** x times the reciprocal of y. Only if it @p keeps_range does that work for a huge y. */
static float rough_quotient(float x, float y, bool keeps_range)
{
    const bool is_huge = fabsf(y) > 0x1p126F;
    if (is_huge && !keeps_range)
        return x * copysignf(0, y);
    const float scale = is_huge ? 0.25F : fabsf(y) < FLT_MIN ? 0x1p24F : 1;
    return x * scale * (1 / (y * scale));
}

static float quotient(float x, float y)
{
    return sim_computes_with(SIMCC_ROUGH_DIVISION)
               ? rough_quotient(x, y, !sim_computes_with(SIMCC_FAST_MATH))
               : x / y;
}

float simcc_fast_divide(float x, float y)
{
    const float result = rough_quotient(x, y, false);
    return SIM_RESULT(float, result, "/", x, y);
}

__attribute__((noinline)) static double finish(struct sim_computation *operation)
{
    sim_follow_inexact(operation);
    return sim_finish_computation(operation);
}

#define OPERATOR(T, name, sign, value)                                                             \
    T simcc_##name##_##T(T x, T y)                                                                 \
    {                                                                                              \
        const T result = value;                                                                    \
        if (result < simcc_watched_##T && -result < simcc_watched_##T)                             \
            return result;                                                                         \
        return (T)finish(SIM_COMPUTATION(T, result, sign, x, y));                                  \
    }
#define OPERATORS(T, division)                                                                     \
    OPERATOR(T, add, "+", x + y)                                                                   \
    OPERATOR(T, subtract, "-", x - y)                                                              \
    OPERATOR(T, multiply, "*", (x * y))                                                            \
    OPERATOR(T, divide, "/", division)                                                             \
    void simcc_truncate_##T(T x)                                                                   \
    {                                                                                              \
        if (isnan(simcc_watched_##T))                                                              \
            sim_check_truncation(x, SIM_CALLER());                                                 \
    }
OPERATORS(float, quotient(x, y))
OPERATORS(double, x / y)
