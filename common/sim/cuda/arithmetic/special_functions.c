/** @file
 *  The functions that CUDA has and the C library lacks. */
#include "simcc/arithmetic.h"

#include <math.h>

double simcc_erfcinv(double y)
{
    if (!(y > 0 && y < 2))
        return y == 0 ? INFINITY : y == 2 ? -INFINITY : NAN;
    if (y > 1)
        return -simcc_erfcinv(2 - y);
    // Newton's method on log(erfc(x)), which is concave, closes in from this bound above the root.
    double x = sqrt(-log(y));
    for (int step = 0; step < 8; step++)
        x += log(erfc(x) / y) * erfc(x) * exp(x * x / 2) * exp(x * x / 2) / M_2_SQRTPI;
    return x;
}

double simcc_erfcx(double x)
{
    if (x < 25)
        return (double)(expl((long double)x * x) * erfcl(x));
    double fraction = x; // Laplace's continued fraction.
    for (int depth = 10; depth > 0; depth--)
        fraction = x + depth / (2 * fraction);
    return M_2_SQRTPI / 2 / fraction;
}

/** By its power series, whose terms all have one sign. */
double simcc_bessel_i(int order, double x)
{
    long double term = order ? x / 2 : 1, sum = term;
    for (int k = 1; isfinite(sum) && fabsl(term) > fabsl(sum) * 0x1p-64L; k++)
        sum += term *= (long double)x * x / (4.0L * k * (k + order));
    return isnan(x) ? x : (double)sum;
}

/** Exact at the whole numbers, as sin(x * M_PI) is not. */
double simcc_sine_of_half_turns(double x)
{
    const double part = remainder(x, 2);
    const double near_zero = fabs(part) > 0.5 ? copysign(1, part) - part : part;
    return near_zero == 0 ? copysign(0, x) : sin(near_zero * M_PI);
}

double simcc_cosine_of_half_turns(double x)
{
    return sin((0.5 - fabs(remainder(x, 2))) * M_PI);
}
