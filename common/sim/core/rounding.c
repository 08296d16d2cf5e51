#include "core/rounding.h"
#include "core/arithmetic.h"
#include "core/events.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

enum { SIGN = 0x8000, NOT_A_NUMBER = 0x7fff };

static unsigned infinity_of(enum simcc_format format)
{
    return NOT_A_NUMBER >> format << format;
}

/** The exponent of the format's smallest normal number. */
static int least_exponent(enum simcc_format format)
{
    return 2 - (1 << (14 - format));
}

float sim_widen_quietly(enum simcc_format format, unsigned short bits)
{
    const unsigned magnitude = bits & ~SIGN;
    uint32_t wide = (uint32_t)bits << 16;
    if (format == SIMCC_HALF_FORMAT && magnitude < 1U << format) // A denormal half.
        return (bits & SIGN ? -0x1p-24F : 0x1p-24F) * (float)magnitude;
    if (format == SIMCC_HALF_FORMAT && magnitude >= infinity_of(format))
        wide = magnitude == infinity_of(format) ? wide | 0x7f800000 : 0x7fffffff;
    else if (format == SIMCC_HALF_FORMAT) // The two exponents' biases differ by 112.
        wide = (uint32_t)(bits & SIGN) << 16 | ((magnitude << 13) + (112 << 23));
    float value;
    memcpy(&value, &wide, sizeof value);
    return value;
}

float simcc_widen(enum simcc_format format, unsigned short bits)
{
    const float value = sim_widen_quietly(format, bits);
    if (bits != NOT_A_NUMBER || !sim_current)
        return value;
    struct sim_computation widening = {.bytes = sizeof value, .result = value};
    SIM_ANNOUNCE(not_finite, (&widening));
    return (float)widening.result;
}

static double whole(double value, enum simcc_rounding rounding)
{
    switch (rounding) {
    case simcc_round_rz:
        return trunc(value);
    case simcc_round_rd:
        return floor(value);
    case simcc_round_ru:
        return ceil(value);
    default:
        return rint(value);
    }
}

/** Announces that @p value has become a NaN or an infinity of the format. Returns what
 *  sim_finish_computation() does. */
static double announce(enum simcc_format format, double value, double result)
{
    const char *name = format == SIMCC_HALF_FORMAT ? "__half" : "__nv_bfloat16";
    return sim_finish_computation(SIM_COMPUTATION(uint16_t, result, name, value));
}

/** The bits of a finite @p value's magnitude, in a format that has no largest exponent. */
static unsigned magnitude_of(double value, int fraction_bits, int least,
                             enum simcc_rounding rounding)
{
    const int exponent = value != 0 && ilogb(value) > least ? ilogb(value) : least;
    // The leading 1, and any carry out of the fraction, add themselves to the exponent's field.
    const unsigned steps = (unsigned)fabs(whole(ldexp(value, fraction_bits - exponent), rounding));
    return ((unsigned)(exponent - least) << fraction_bits) + steps;
}

unsigned short sim_narrow_quietly(enum simcc_format format, double value,
                                  enum simcc_rounding rounding)
{
    const unsigned sign = signbit(value) ? SIGN : 0;
    if (!isfinite(value))
        return (unsigned short)(isnan(value) ? NOT_A_NUMBER : sign | infinity_of(format));
    const unsigned bits = magnitude_of(value, (int)format, least_exponent(format), rounding);
    if (bits < infinity_of(format))
        return (unsigned short)(sign | bits);
    const int stays_finite =
        rounding == simcc_round_rz || rounding == (sign ? simcc_round_ru : simcc_round_rd);
    return (unsigned short)(sign | (infinity_of(format) - stays_finite));
}

unsigned short simcc_narrow(enum simcc_format format, double value, enum simcc_rounding rounding)
{
    const unsigned short bits = sim_narrow_quietly(format, value, rounding);
    if ((bits & ~SIGN) >= infinity_of(format) && !isinf(value))
        announce(format, value, isnan(value) ? value : value * INFINITY);
    return bits;
}

unsigned short simcc_narrow_double(enum simcc_format format, double value,
                                   enum simcc_rounding rounding)
{
    if (!isnan(value))
        return simcc_narrow(format, value, rounding);
    const double heard = announce(format, value, value), plain = sim_gpu_nan(sizeof(float));
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): NaNs differ only in their bits.
    if (sim_current && memcmp(&heard, &plain, sizeof plain) != 0) // A listener follows this one.
        return NOT_A_NUMBER;
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    const unsigned fraction = (unsigned)(bits << 12 >> (64 - format)) | 1u << (format - 1);
    return (unsigned short)((bits >> 48 & SIGN) | infinity_of(format) | fraction);
}

/** Of the two doubles round @p nearest + @p error, the one whose last bit is 1. That bit records
 *  that something was lost, so a second rounding gives what a single one would have. */
static double to_odd(double nearest, double error)
{
    uint64_t bits;
    memcpy(&bits, &nearest, sizeof bits);
    if (error == 0 || !isfinite(nearest) || bits & 1)
        return nearest;
    return nextafter(nearest, error > 0 ? INFINITY : -INFINITY);
}

unsigned short simcc_narrow_long(enum simcc_format format, long double value,
                                 enum simcc_rounding rounding)
{
    const double nearest = (double)value;
    return simcc_narrow(format, to_odd(nearest, (double)(value - nearest)), rounding);
}

unsigned short simcc_narrow_fma(enum simcc_format format, float x, float y, float z)
{
    const double product = (double)x * y; // This is exact.
    const double sum = product + z;
    const double part_of_z = sum - product;
    const double error = (product - (sum - part_of_z)) + (z - part_of_z);
    const double result = to_odd(sum, error);
    return simcc_narrow(format, SIM_RESULT(double, result, "__hfma", x, y, z), simcc_round_rn);
}

unsigned long long simcc_to_integer(float value, enum simcc_rounding rounding, unsigned bytes,
                                    int is_signed)
{
    if (isnan(value))
        return bytes == 8 ? 1ULL << 63 : 0;
    const int digits = 8 * (int)bytes - is_signed;
    const unsigned long long largest = ~0ULL >> (64 - digits);
    const double rounded = whole(value, rounding);
    if (fabs(rounded) >= ldexp(1, digits))
        return rounded > 0 ? largest : is_signed ? ~largest : 0;
    if (rounded < 0)
        return is_signed ? (unsigned long long)(long long)rounded : 0;
    return (unsigned long long)rounded;
}

/* ---- 8-bit floats. E5M2 is the high byte of a half. E4M3 has no infinity, and one NaN. ---- */

enum { FP8_SIGN = 0x80, FP8_NAN = 0x7f, E5M2_INFINITY = 0x7c };

unsigned char simcc_to_fp8(double value, int is_e5m2, int saturates)
{
    const unsigned sign = signbit(value) ? FP8_SIGN : 0;
    const unsigned too_large = is_e5m2 ? E5M2_INFINITY : FP8_NAN;
    if (isnan(value))
        return FP8_NAN;
    const unsigned bits =
        isinf(value) ? too_large
                     : magnitude_of(value, is_e5m2 ? 2 : 3, is_e5m2 ? -14 : -6, simcc_round_rn);
    return (unsigned char)(sign | (bits < too_large ? bits : too_large - (saturates != 0)));
}

unsigned short simcc_fp8_to_half(unsigned char bits, int is_e5m2)
{
    const unsigned magnitude = bits & ~FP8_SIGN, sign = (bits & FP8_SIGN) << 8;
    if (is_e5m2 ? magnitude > E5M2_INFINITY : magnitude == FP8_NAN)
        return NOT_A_NUMBER;
    if (is_e5m2)
        return (unsigned short)(bits << 8);
    // As a half, these bits have an exponent whose bias is 8 too large.
    const float value =
        256 * sim_widen_quietly(SIMCC_HALF_FORMAT, (unsigned short)(magnitude << 7));
    return (unsigned short)(sign | sim_narrow_quietly(SIMCC_HALF_FORMAT, value, simcc_round_rn));
}
