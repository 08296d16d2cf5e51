/** @file
 *  The C library's mathematics as device code gets it, and the fast intrinsics. Where a GPU's
 *  method shows in more than the last bits of a result, the same method is used. */
#include "checks/arithmetic/truncation.h"

/** The C library reads a float's bits, and so would not see that it has been flushed to zero. */
static float operand(float x)
{
    return x == 0 ? copysignf(0, x) : x;
}

/* ---- The fast intrinsics. A GPU has 2^x, log2(x), and the sine and cosine of a turn. ---- */

/** The part of a whole turn that is left of an angle, to the precision that a GPU keeps. */
static double half_turns(float radians)
{
    const double turns = (double)radians * (float)(M_1_PI / 2);
    const float nearest = (float)turns;
    const float cut = fabsf(nearest) > fabs(turns) ? nextafterf(nearest, 0) : nearest;
    return trunc(cut * 0x1p25) * 0x1p-24;
}

#define FAST(name, value)                                                                          \
    float simcc_fast_##name(float x)                                                               \
    {                                                                                              \
        const float result = (float)(value);                                                       \
        return SIM_RESULT(float, result, "__" #name, x);                                           \
    }
FAST(sinf, simcc_sine_of_half_turns(half_turns(x)))
FAST(cosf, simcc_cosine_of_half_turns(half_turns(x)))
FAST(tanf, simcc_sine_of_half_turns(half_turns(x)) / simcc_cosine_of_half_turns(half_turns(x)))
FAST(expf, exp2f((float)M_LOG2E *x))
FAST(exp10f, exp2f((float)(M_LN10 / M_LN2) * x))
FAST(log2f, log2f(operand(x)))
FAST(logf, log2f(operand(x)) * (float)M_LN2)
FAST(log10f, log2f(operand(x)) * (float)(M_LN2 / M_LN10))

/** Whether it is a whole number that a function may miss. 0 and 1 are always exact. */
static bool is_whole(double value)
{
    return fabs(value) > 1 && fabs(value) < 0x1p63 && value == (double)(int64_t)value;
}

float simcc_fast_powf(float x, float y)
{
    const float logarithm = log2f(operand(x)), result = exp2f(y * logarithm);
    if (is_whole(x) && is_whole(y) && !(logarithm == truncf(logarithm)) && result < 0x1p31F)
        sim_note_inexact(SIM_COMPUTATION(float, result, "__powf", x, y));
    return SIM_RESULT(float, result, "__powf", x, y);
}

float simcc_inverse_rootf(float x)
{
    const float result = (float)(1 / sqrt(x));
    return SIM_RESULT(float, result, "rsqrtf", x);
}

double simcc_inverse_root(double x)
{
    const double result = 1 / sqrt(x);
    return SIM_RESULT(double, result, "rsqrt", x);
}

/* ---- Where a GPU misses a whole number ---- */

double simcc_math_pow(double x, double y)
{
    double result = pow(x, y);
    if (is_whole(result) && x > 0) {
        // A GPU takes exp(y * log(x)), and then corrects for the bits that the product lost.
        const long double exponent = y * logl(x);
        const double rough = exp((double)exponent);
        result = fma(rough, (double)(exponent - (double)exponent), rough);
        sim_note_inexact(SIM_COMPUTATION(double, result, "pow", x, y));
    }
    return SIM_RESULT(double, result, "pow", x, y);
}

double simcc_math_log2(double x)
{
    double result = log2(x);
    if (is_whole(result)) { // A GPU scales the natural logarithm, which is already rounded.
        result = (double)(log(x) * M_LOG2El);
        sim_note_inexact(SIM_COMPUTATION(double, result, "log2", x));
    }
    return SIM_RESULT(double, result, "log2", x);
}

/* ---- The rest ---- */

#define WATCHED(T, name, parameters, value, ...)                                                   \
    T simcc_math_##name parameters                                                                 \
    {                                                                                              \
        const T result = value;                                                                    \
        return SIM_RESULT(T, result, #name, __VA_ARGS__);                                          \
    }
#define OR_FAST(name, arguments, precise)                                                          \
    sim_computes_with(SIMCC_FAST_MATH) ? simcc_fast_##name arguments : precise

#define OF_DOUBLE(name) WATCHED(double, name, (double x), name(x), x)
#define PLAIN(name) OF_DOUBLE(name) WATCHED(float, name##f, (float x), name##f(operand(x)), x)
SIMCC_PLAIN_FUNCTIONS(PLAIN)

#define MAY_BE_FAST(name)                                                                          \
    static float precise_##name(float x)                                                           \
    {                                                                                              \
        const float result = name##f(operand(x));                                                  \
        return SIM_RESULT(float, result, #name "f", x);                                            \
    }                                                                                              \
    float simcc_math_##name##f(float x)                                                            \
    {                                                                                              \
        return OR_FAST(name##f, (x), precise_##name(x));                                           \
    }
SIMCC_FAST_FUNCTIONS(MAY_BE_FAST)
OF_DOUBLE(sin)
OF_DOUBLE(cos)
OF_DOUBLE(tan)
OF_DOUBLE(exp)
OF_DOUBLE(exp10)
OF_DOUBLE(log)
OF_DOUBLE(log10)

float simcc_math_powf(float x, float y)
{
    if (sim_computes_with(SIMCC_FAST_MATH))
        return simcc_fast_powf(x, y);
    const float result = powf(operand(x), y);
    return SIM_RESULT(float, result, "powf", x, y);
}

#define ROUNDING(T, name)                                                                          \
    T simcc_math_##name(T x)                                                                       \
    {                                                                                              \
        if (isnan(simcc_watched_##T))                                                              \
            sim_forget_inexact();                                                                  \
        return name(x);                                                                            \
    }
#define BOTH_ROUNDINGS(name) ROUNDING(double, name) ROUNDING(float, name##f)
SIMCC_ROUNDING_FUNCTIONS(BOTH_ROUNDINGS)

#define CUTTING(T, name)                                                                           \
    T simcc_math_##name(T x)                                                                       \
    {                                                                                              \
        if (isnan(simcc_watched_##T))                                                              \
            sim_check_truncation(x, SIM_CALLER());                                                 \
        return name(x);                                                                            \
    }
CUTTING(double, floor)
CUTTING(double, trunc)
CUTTING(float, floorf)
CUTTING(float, truncf)

/* -0 counts as less than +0. */
#define EXTREME(T, name, is_first, zero_is_first)                                                  \
    T simcc_math_##name(T x, T y)                                                                  \
    {                                                                                              \
        return (x == y ? (zero_is_first) : (is_first) || isnan(y)) ? x : y;                        \
    }
#define OF_SEVERAL(T, f)                                                                           \
    WATCHED(T, fmod##f, (T x, T y), fmod##f(x, y), x, y)                                           \
    WATCHED(T, remainder##f, (T x, T y), remainder##f(x, y), x, y)                                 \
    WATCHED(T, fma##f, (T x, T y, T z), fma##f(x, y, z), x, y, z)                                  \
    EXTREME(T, fmin##f, x < y, signbit(x))                                                         \
    EXTREME(T, fmax##f, x > y, signbit(y))                                                         \
    void simcc_math_sincos##f(T x, T(*sine), T(*cosine))                                           \
    {                                                                                              \
        *sine = simcc_math_sin##f(x);                                                              \
        *cosine = simcc_math_cos##f(x);                                                            \
    }
OF_SEVERAL(float, f)
OF_SEVERAL(double, )
