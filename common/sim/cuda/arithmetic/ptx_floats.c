#include "simcc/ptx_floats.h"
#include "core/arithmetic.h"
#include "simcc/rounding.h"
#include "simcc/tensor.h"

#include <float.h>

typedef unsigned long long bits64;

enum { ROUNDING = 3, TF32_STEP = 1 << 13 };

union number {
    bits64 bits;
    float single;
    double twice;
};

static bool is_integer(enum simcc_ptx_type type)
{
    return type <= simcc_ptx_s64;
}

static bool is_8_bit(enum simcc_ptx_type type)
{
    return type == simcc_ptx_e4m3x2 || type == simcc_ptx_e5m2x2;
}

/** The size of each half of a pair, or 0 if the type is no pair. */
static unsigned half_bits(enum simcc_ptx_type type)
{
    return is_8_bit(type) ? 8 : type == simcc_ptx_f16x2 || type == simcc_ptx_bf16x2 ? 16 : 0;
}

static enum simcc_format format_of(enum simcc_ptx_type type)
{
    return type <= simcc_ptx_f16x2 ? SIMCC_HALF_FORMAT : SIMCC_BFLOAT16_FORMAT;
}

static double limited(double value, unsigned modifiers, double least_normal)
{
    if ((modifiers & simcc_ptx_ftz) && fabs(value) < least_normal)
        value = copysign(0, value);
    if (modifiers & simcc_ptx_sat)
        return value > 1 ? 1 : value > 0 ? value : 0;
    return (modifiers & simcc_ptx_relu) && value <= 0 ? 0 : value;
}

float simcc_ptx_limit(float value, unsigned modifiers)
{
    return (float)limited(value, modifiers, FLT_MIN);
}

/* ---- Conversions. A long double holds every value whole. ---- */

static long double value_of(bits64 bits, enum simcc_ptx_type type)
{
    const int spare = 64 - (8 << type % 4);
    if (is_integer(type))
        return type < simcc_ptx_s8 ? (long double)(bits << spare >> spare)
                                   : (long double)((long long)(bits << spare) >> spare);
    if (is_8_bit(type))
        return simcc_widen(SIMCC_HALF_FORMAT,
                           simcc_fp8_to_half((unsigned char)bits, type == simcc_ptx_e5m2x2));
    if (type <= simcc_ptx_bf16x2)
        return simcc_widen(format_of(type), (unsigned short)bits);
    return type == simcc_ptx_f64 ? (union number){bits}.twice : (union number){bits}.single;
}

static bits64 to_integer(long double value, enum simcc_ptx_type type, bool saturates)
{
    const bool is_signed = type >= simcc_ptx_s8;
    const int bits = 8 << type % 4;
    const long double end = ldexpl(1, bits - is_signed), start = is_signed ? -end : 0;
    if (isnan(value))
        return bits == 64 ? 1ULL << 63 : 0;
    if (saturates)
        value = value >= end ? end - 1 : value < start ? start : value;
    const bits64 whole = value < 0 ? (bits64)(long long)value : (bits64)value;
    return is_signed ? whole : whole & ~0ULL >> (64 - bits);
}

/** Which way @p nearest must move to be rounded as asked: to this value, or nowhere if it is 0. */
static double correction(long double value, long double nearest, unsigned rounding)
{
    const bool is_down = rounding == simcc_ptx_rm || (rounding == simcc_ptx_rz && value > 0);
    if (!rounding || !(is_down ? nearest > value : nearest < value))
        return 0;
    return is_down ? -INFINITY : INFINITY;
}

static bits64 to_tf32(float value, unsigned modifiers)
{
    union number number = {0};
    number.single = modifiers & simcc_ptx_rna ? simcc_to_tf32(value) : value;
    if (isnan(number.single))
        return modifiers & simcc_ptx_rna ? number.bits : 0x7fffe000;
    if (!(modifiers & ROUNDING))
        number.bits += TF32_STEP / 2 - 1 + (number.bits / TF32_STEP & 1);
    number.bits &= ~(TF32_STEP - 1ULL);
    return number.bits - TF32_STEP * (isinf(number.single) && modifiers & simcc_ptx_satfinite);
}

static bits64 bits_of(long double value, enum simcc_ptx_type type, unsigned modifiers)
{
    const unsigned rounding = modifiers & ROUNDING;
    if (is_8_bit(type))
        return simcc_to_fp8((double)value, type == simcc_ptx_e5m2x2, true);
    if (type <= simcc_ptx_bf16x2) {
        const double largest = type <= simcc_ptx_f16x2 ? 65504 : 0x1.fep127;
        if ((modifiers & simcc_ptx_satfinite) && fabsl(value) > largest)
            value = copysignl(largest, value);
        return simcc_narrow_long(format_of(type), value, rounding);
    }
    union number number = {0};
    if (type == simcc_ptx_f64) {
        const double way = correction(value, (double)value, rounding);
        number.twice = way ? nextafter((double)value, way) : (double)value;
    } else {
        const float way = (float)correction(value, (float)value, rounding);
        number.single = way ? nextafterf((float)value, way) : (float)value;
    }
    return number.bits;
}

static long double whole(long double value, unsigned rounding)
{
    return rounding == simcc_ptx_rz   ? truncl(value)
           : rounding == simcc_ptx_rm ? floorl(value)
           : rounding == simcc_ptx_rp ? ceill(value)
                                      : rintl(value);
}

static bits64 convert_one(bits64 bits, enum simcc_ptx_type to, enum simcc_ptx_type from,
                          unsigned modifiers)
{
    if (to == simcc_ptx_tf32)
        return to_tf32((union number){bits}.single, modifiers);
    if (from == simcc_ptx_bf16 && to == simcc_ptx_f32)
        return (bits & 0xffff) << 16;
    long double value = value_of(bits, from);
    if (from == simcc_ptx_f32)
        value = limited((double)value, modifiers & simcc_ptx_ftz, FLT_MIN);
    if (modifiers & simcc_ptx_rni)
        value = whole(value, modifiers & ROUNDING);
    if (is_integer(to))
        return to_integer(value, to, !is_integer(from) || (modifiers & simcc_ptx_sat));
    if (!is_integer(from) || (modifiers & simcc_ptx_sat))
        value = limited((double)value, modifiers & ~simcc_ptx_ftz, 0);
    if (isnan(value) && to == simcc_ptx_f32 && from == to)
        value = sim_gpu_nan(sizeof(float));
    return bits_of(value, to, modifiers);
}

bits64 simcc_ptx_convert(bits64 a, bits64 b, enum simcc_ptx_type to, enum simcc_ptx_type from,
                         unsigned modifiers)
{
    if (!half_bits(to))
        return convert_one(a, to, from, modifiers);
    return convert_one(a >> half_bits(from), to, from, modifiers) << half_bits(to) |
           convert_one(half_bits(from) ? a : b, to, from, modifiers);
}

/* ---- Arithmetic ---- */

static float extreme(float a, float b, bool is_max, unsigned modifiers)
{
    if (isnan(a) || isnan(b))
        return modifiers & simcc_ptx_NaN ? a + b : isnan(a) ? b : a;
    return (a == b ? signbit(a) != 0 : a < b) == is_max ? b : a;
}

static unsigned short rounded_result(const float *x, enum simcc_ptx_operation operation,
                                     enum simcc_format format, unsigned modifiers)
{
    switch (operation) {
    case simcc_ptx_add:
    case simcc_ptx_sub:
        return simcc_narrow_fma(format, x[1], operation == simcc_ptx_add ? 1 : -1, x[0]);
    case simcc_ptx_mul:
    case simcc_ptx_fma:
        return simcc_narrow_fma(format, x[0], x[1], operation == simcc_ptx_mul ? -0.0F : x[2]);
    case simcc_ptx_min:
    case simcc_ptx_max:
        return simcc_narrow(format, extreme(x[0], x[1], operation == simcc_ptx_max, modifiers),
                            simcc_round_rn);
    default:
        return simcc_narrow(format,
                            operation == simcc_ptx_neg   ? -x[0]
                            : operation == simcc_ptx_abs ? fabsf(x[0])
                            : operation == simcc_ptx_ex2 ? exp2f(x[0])
                                                         : tanhf(x[0]),
                            simcc_round_rn);
    }
}

static unsigned compute_one(const unsigned operands[3], int shift,
                            enum simcc_ptx_operation operation, enum simcc_format format,
                            unsigned modifiers)
{
    const double least = format == SIMCC_HALF_FORMAT ? 0x1p-14 : FLT_MIN;
    float x[3];
    for (int i = 0; i < 3; i++)
        x[i] = (float)limited(simcc_widen(format, (unsigned short)(operands[i] >> shift)),
                              modifiers & simcc_ptx_ftz, least);
    const unsigned short bits = rounded_result(x, operation, format, modifiers);
    if (!(modifiers & (simcc_ptx_ftz | simcc_ptx_sat | simcc_ptx_relu)))
        return bits;
    return simcc_narrow(format, limited(simcc_widen(format, bits), modifiers, least),
                        simcc_round_rn);
}

unsigned simcc_ptx_compute(unsigned a, unsigned b, unsigned c, enum simcc_ptx_operation operation,
                           enum simcc_ptx_type type, unsigned modifiers)
{
    const unsigned operands[] = {a, b, c};
    unsigned result = 0;
    for (int shift = 0; shift <= (int)half_bits(type); shift += 16)
        result |= compute_one(operands, shift, operation, format_of(type), modifiers) << shift;
    return result;
}
