/** @file
 *  How device code's floating-point arithmetic reaches the simulator. */
#pragma once

/** What nvcc's options ask of a file's kernels. */
enum simcc_arithmetic {
    SIMCC_FLUSH_TO_ZERO = 1,  /**< -ftz=true */
    SIMCC_ROUGH_DIVISION = 2, /**< -prec-div=false */
    SIMCC_FAST_MATH = 4       /**< --use_fast_math, which also implies the other two. */
};

/* simcc sends device code's calls of these functions of the C library, and of their forms for a
 * float, to `simcc_math_NAME`. */
#define SIMCC_PLAIN_FUNCTIONS(X)                                                                   \
    X(sqrt) X(exp2) X(expm1) X(log1p) X(sinh) X(cosh) X(asin) X(acos) X(acosh) X(atanh) X(tgamma)
#define SIMCC_FAST_FUNCTIONS(X) X(sin) X(cos) X(tan) X(exp) X(exp10) X(log) X(log2) X(log10)
#define SIMCC_ROUNDING_FUNCTIONS(X) X(round) X(rint) X(nearbyint) X(ceil)
#define SIMCC_MATH_FUNCTIONS(X)                                                                    \
    SIMCC_PLAIN_FUNCTIONS(X)                                                                       \
    SIMCC_FAST_FUNCTIONS(X)                                                                        \
    SIMCC_ROUNDING_FUNCTIONS(X)                                                                    \
    X(floor) X(trunc) X(pow) X(fmod) X(remainder) X(fmin) X(fmax) X(fma) X(sincos)

#ifdef __cplusplus
extern "C" {
#endif

#define SIMCC_DECLARE(name) float simcc_fast_##name##f(float x);
SIMCC_FAST_FUNCTIONS(SIMCC_DECLARE)
#undef SIMCC_DECLARE
float simcc_fast_powf(float x, float y);
float simcc_fast_divide(float x, float y);
float simcc_inverse_rootf(float x);
double simcc_inverse_root(double x);

double simcc_sine_of_half_turns(double x), simcc_cosine_of_half_turns(double x);
double simcc_erfcinv(double y), simcc_erfcx(double x), simcc_bessel_i(int order, double x);

/** The bits that a GPU has for a NaN, in which the simulator may have noted where it was made. */
unsigned simcc_float_nan_bits(float nan);
unsigned long long simcc_double_nan_bits(double nan);

#ifdef __cplusplus
}
#endif
