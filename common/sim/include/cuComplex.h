/** @file
 *  Complex numbers as pairs, in single and double precision. */
#pragma once
#include "vector_types.h"

#include <math.h>

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define SIMCC_COMPLEX(Complex, T, f)                                                               \
    typedef T##2 Complex;                                                                          \
    SIMCC_DEFINE(static Complex, make_##Complex(T real, T imaginary),                              \
                 make_##T##2(real, imaginary))                                                     \
    SIMCC_DEFINE(static T, cuCreal##f(Complex z), z.x)                                             \
    SIMCC_DEFINE(static T, cuCimag##f(Complex z), z.y)                                             \
    SIMCC_DEFINE(static T, cuCabs##f(Complex z), hypot##f(z.x, z.y))                               \
    SIMCC_DEFINE(static Complex, cuConj##f(Complex z), make_##Complex(z.x, -z.y))                  \
    SIMCC_DEFINE(static Complex, cuCadd##f(Complex a, Complex b),                                  \
                 make_##Complex(a.x + b.x, a.y + b.y))                                             \
    SIMCC_DEFINE(static Complex, cuCsub##f(Complex a, Complex b),                                  \
                 make_##Complex(a.x - b.x, a.y - b.y))                                             \
    SIMCC_DEFINE(static Complex, cuCmul##f(Complex a, Complex b),                                  \
                 make_##Complex((a.x * b.x) - (a.y * b.y), (a.x * b.y) + (a.y * b.x)))             \
    SIMCC_DEFINE(static Complex, cuCfma##f(Complex a, Complex b, Complex c),                       \
                 cuCadd##f(cuCmul##f(a, b), c))                                                    \
    static SIMCC_INLINE Complex cuCdiv##f(Complex a, Complex b)                                    \
    {                                                                                              \
        const long double x = b.x, y = b.y, norm = x * x + y * y;                                  \
        return make_##Complex((T)((a.x * x + a.y * y) / norm), (T)((a.y * x - a.x * y) / norm));   \
    }
SIMCC_COMPLEX(cuFloatComplex, float, f)
SIMCC_COMPLEX(cuDoubleComplex, double, )
#undef SIMCC_COMPLEX
// NOLINTEND(bugprone-macro-parentheses)

typedef cuFloatComplex cuComplex;
#define make_cuComplex make_cuFloatComplex

SIMCC_DEFINE(static cuDoubleComplex, cuComplexFloatToDouble(cuFloatComplex z),
             make_cuDoubleComplex(z.x, z.y))
SIMCC_DEFINE(static cuFloatComplex, cuComplexDoubleToFloat(cuDoubleComplex z),
             make_cuFloatComplex((float)z.x, (float)z.y))
