/** @file
 *  Floating-point intrinsics and the functions that CUDA adds to math.h. */
#pragma once
#include "arithmetic.h"
#include "directed.h"
#include "integers.h"

#include <limits.h>
#include <math.h>

#define SIMCC_EXTREMES(Result, X, Y, f)                                                            \
    SIMCC_DEFINE(Result, min(X x, Y y), fmin##f((Result)x, (Result)y))                             \
    SIMCC_DEFINE(Result, max(X x, Y y), fmax##f((Result)x, (Result)y))
SIMCC_EXTREMES(float, float, float, f)
SIMCC_EXTREMES(double, double, double, )
SIMCC_EXTREMES(double, float, double, )
SIMCC_EXTREMES(double, double, float, )
#undef SIMCC_EXTREMES

/* The C library declares these names, in some or all of its versions, so they must be macros. The
 * fast forms have a namespace, so that simcc can tell that only device code may call them. */
namespace simcc_fast {
#define SIMCC_FAST(name) SIMCC_DEFINE(float, __##name##f(float x), simcc_fast_##name##f(x))
SIMCC_FAST_FUNCTIONS(SIMCC_FAST)
#undef SIMCC_FAST
SIMCC_DEFINE(float, __tanhf(float x), tanhf(x))
SIMCC_DEFINE(float, __powf(float x, float y), simcc_fast_powf(x, y))
SIMCC_INLINE void __sincosf(float x, float *sine, float *cosine)
{
    *sine = __sinf(x);
    *cosine = __cosf(x);
}
} // namespace simcc_fast
#define __sinf simcc_fast::__sinf
#define __cosf simcc_fast::__cosf
#define __tanf simcc_fast::__tanf
#define __tanhf simcc_fast::__tanhf
#define __expf simcc_fast::__expf
#define __exp10f simcc_fast::__exp10f
#define __logf simcc_fast::__logf
#define __log2f simcc_fast::__log2f
#define __log10f simcc_fast::__log10f
#define __powf simcc_fast::__powf
#define __sincosf simcc_fast::__sincosf
#define rsqrt simcc_rsqrt
#define rsqrtf simcc_rsqrtf
#define sinpi simcc_sinpi
#define sinpif simcc_sinpif
#define cospi simcc_cospi
#define cospif simcc_cospif

/** The forms for a float are the one for a double, rounded. An integer picks no template. */
#define SIMCC_BOTH(name, result)                                                                   \
    SIMCC_DEFINE(double, name(double x), result)                                                   \
    SIMCC_DEFINE(float, name##f(float x), (float)name((double)x))                                  \
    template <class = void>                                                                        \
    SIMCC_DEFINE(float, name(float x), name##f(x))
SIMCC_BOTH(rcbrt, 1 / cbrt(x))
SIMCC_BOTH(sinpi, simcc_sine_of_half_turns(x))
SIMCC_BOTH(cospi, simcc_cosine_of_half_turns(x))
SIMCC_BOTH(normcdf, erfc(-x / M_SQRT2) / 2)
SIMCC_BOTH(erfcinv, simcc_erfcinv(x))
SIMCC_BOTH(erfinv, fabs(x) < 1e-5 ? x / M_2_SQRTPI : simcc_erfcinv(1 - x))
SIMCC_BOTH(normcdfinv, simcc_erfcinv(2 * x) * -M_SQRT2)
#undef SIMCC_BOTH

SIMCC_DEFINE(double, rsqrt(double x), simcc_inverse_root(x))
SIMCC_DEFINE(float, rsqrtf(float x), simcc_inverse_rootf(x))
template <class = void>
SIMCC_DEFINE(float, rsqrt(float x), rsqrtf(x))

SIMCC_DEFINE(float, __fdividef(float x, float y), simcc_fast_divide(x, y))
    SIMCC_DEFINE(float, __saturatef(float x),
                 x > 0 ? fminf(x, 1) : 0) SIMCC_DEFINE(float, __frsqrt_rn(float x), rsqrtf(x))

/* Only a division of doubles is exact under every option. */
#define SIMCC_ARITHMETIC(letter, T, f)                                                             \
    SIMCC_DEFINE(T, __##letter##add_rn(T x, T y), x + y)                                           \
    SIMCC_DEFINE(T, __##letter##sub_rn(T x, T y), x - y)                                           \
    SIMCC_DEFINE(T, __##letter##mul_rn(T x, T y), (x * y))                                         \
    SIMCC_DEFINE(T, __##letter##div_rn(T x, T y), (T)((double)x / y))                              \
    SIMCC_DEFINE(T, __fma##f##_rn(T x, T y, T z), fma##f(x, y, z))                                 \
    SIMCC_DEFINE(T, __##letter##rcp_rn(T x), (T)(1.0 / x))                                         \
    SIMCC_DEFINE(T, __##letter##sqrt_rn(T x), sqrt(x))
        SIMCC_ARITHMETIC(f, float, f) SIMCC_ARITHMETIC(d, double, )
#undef SIMCC_ARITHMETIC
            SIMCC_DEFINE(float, __fmaf_ieee_rn(float x, float y, float z), fmaf(x, y, z))

/* ---- The same bits as another type ---- */

#define SIMCC_REINTERPRET(Real, Whole, whole)                                                      \
    SIMCC_DEFINE(Real, __##whole##_as_##Real(Whole x), __builtin_bit_cast(Real, x))                \
    SIMCC_DEFINE(Whole, __##Real##_as_##whole(Real x),                                             \
                 __builtin_isnan(x) ? (Whole)simcc_##Real##_nan_bits(x)                            \
                                    : __builtin_bit_cast(Whole, x))
                SIMCC_REINTERPRET(float, int, int) SIMCC_REINTERPRET(float, unsigned, uint)
                    SIMCC_REINTERPRET(double, long long, longlong)
#undef SIMCC_REINTERPRET

                        SIMCC_DEFINE(int, __double2hiint(double x),
                                     (int)(__double_as_longlong(x) >> 32))
                            SIMCC_DEFINE(int, __double2loint(double x),
                                         (int)__double_as_longlong(x))
                                SIMCC_DEFINE(double, __hiloint2double(int high, int low),
                                             __builtin_bit_cast(double, simcc_join((unsigned)low,
                                                                                   (unsigned)high)))

    /* ---- The same value as another type ---- */

    /** A GPU clamps a value that does not fit, where C leaves the result undefined. A NaN gives
     *  only the top bit, or 0 if both types have 32 bits. */
    template <class T, class Real>
    T simcc_clamp(Real x, T lowest, T highest)
{
    if (isnan(x))
        return sizeof(T) == 4 && sizeof(Real) == 4 ? 0 : (T)(1ull << (8 * sizeof(T) - 1));
    return x <= (Real)lowest ? lowest : x >= (Real)highest ? highest : (T)x;
}

#define SIMCC_ROUNDINGS(name, To, From, lowest, highest)                                           \
    SIMCC_DEFINE(To, name##_rn(From x), simcc_clamp<To>(rint(x), lowest, highest))                 \
    SIMCC_DEFINE(To, name##_rz(From x), simcc_clamp<To>(trunc(x), lowest, highest))                \
    SIMCC_DEFINE(To, name##_ru(From x), simcc_clamp<To>(ceil(x), lowest, highest))                 \
    SIMCC_DEFINE(To, name##_rd(From x), simcc_clamp<To>(floor(x), lowest, highest))
#define SIMCC_CONVERSIONS(name, T, lowest, highest)                                                \
    SIMCC_ROUNDINGS(__float2##name, T, float, lowest, highest)                                     \
    SIMCC_ROUNDINGS(__double2##name, T, double, lowest, highest)                                   \
    SIMCC_DEFINE(float, __##name##2float_rn(T x), (float)x)                                        \
    SIMCC_DEFINE(double, __##name##2double_rn(T x), (double)x)
SIMCC_CONVERSIONS(int, int, INT_MIN, INT_MAX)
SIMCC_CONVERSIONS(uint, unsigned, 0, UINT_MAX)
SIMCC_CONVERSIONS(ll, long long, LLONG_MIN, LLONG_MAX)
SIMCC_CONVERSIONS(ull, unsigned long long, 0, ULLONG_MAX)
#undef SIMCC_CONVERSIONS
#undef SIMCC_ROUNDINGS

SIMCC_DEFINE(float, __double2float_rn(double x), (float)x)
