#include "core/tensor/sums.h"
#include "core/rounding.h"

#include <math.h>
#include <string.h>

/** Each term keeps this many bits below the largest exponent's. */
enum { KEPT_BITS = 25 };
/** A product with a zero is below all others, and one with an infinity or a NaN above them. */
enum { OF_ZERO = -1000, OF_NOT_FINITE = 3000, LEAST_NOT_FINITE = 1000 };
enum { FLOAT_BIAS = 127, FLOAT_FRACTION = 23, FLOAT_NAN = 0x7fffffff };

union single {
    float value;
    uint32_t bits;
};

static inline struct sim_factor split(uint32_t bits, int exponent_bits, int fraction_bits)
{
    const uint32_t top = (1U << exponent_bits) - 1, field = bits >> fraction_bits & top;
    const uint32_t fraction = bits & ((1U << fraction_bits) - 1);
    const float sign = bits >> (exponent_bits + fraction_bits) & 1 ? -1 : 1;
    if (field == top)
        return (struct sim_factor){fraction ? NAN : sign * INFINITY, OF_NOT_FINITE};
    const int32_t whole = (int32_t)(fraction | (uint32_t)(field != 0) << fraction_bits);
    return (struct sim_factor){sign * (float)whole / (float)(1 << fraction_bits),
                               whole ? (int32_t)(field + !field - top / 2) : OF_ZERO};
}

struct sim_factor sim_factor_of(enum simcc_element element, uint32_t bits)
{
    return element == SIMCC_F16    ? split(bits, 5, 10)
           : element == SIMCC_BF16 ? split(bits, 8, 7)
           : element == SIMCC_TF32 ? split(bits >> 13, 8, 10)
                                   : split(bits, 8, FLOAT_FRACTION);
}

static inline sim_four_ints larger(sim_four_ints a, sim_four_ints b)
{
    return b ^ ((a ^ b) & (a > b));
}

/** Each term as a whole number of the units that @p largest leaves it, cut toward zero. */
static inline sim_four_ints aligned(sim_four_floats terms, sim_four_ints exponents,
                                    sim_four_ints largest)
{
    const sim_four_ints field = exponents - largest + (KEPT_BITS + FLOAT_BIAS);
    const sim_four_floats scale = (sim_four_floats)((field & (field > 64)) << FLOAT_FRACTION);
    return __builtin_convertvector(terms * scale, sim_four_ints);
}

static uint32_t cut_to_float(double value)
{
    union single nearest = {(float)value};
    if (fabs(value) < 0x1p128)
        nearest.bits -= fabs((double)nearest.value) > fabs(value);
    return nearest.value == 0 ? 0 : nearest.bits;
}

static uint32_t finish(double value, bool in_half)
{
    if (!in_half)
        return isnan(value) ? FLOAT_NAN : cut_to_float(value);
    const uint32_t bits = sim_narrow_quietly(SIMCC_HALF_FORMAT, value, simcc_round_rn);
    return bits == 0x8000 ? 0 : bits;
}

/** Where any term is not finite, the others' sizes do not matter. */
static double sum_of_significands(float sum, const struct sim_factor *row,
                                  const struct sim_factors *columns, unsigned count, int column)
{
    for (unsigned k = 0; k < count; k++)
        sum += row[k].significand * columns[k].significands[column];
    return sum;
}

static double power_of_two(int exponent)
{
    const uint64_t bits = exponent < -1022 ? 0 : (uint64_t)(exponent + 1023) << 52;
    double power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

void sim_add_products(uint32_t sums[4], const struct sim_factor *row,
                      const struct sim_factors *columns, unsigned count, bool in_half)
{
    struct sim_factors old;
    for (int j = 0; j < 4; j++) {
        const struct sim_factor sum = sim_factor_of(in_half ? SIMCC_F16 : SIMCC_F32, sums[j]);
        old.significands[j] = sum.significand;
        old.exponents[j] = sum.exponent;
    }
    sim_four_ints largest = old.exponents, total = {0};
    for (unsigned k = 0; k < count; k++)
        largest = larger(largest, row[k].exponent + columns[k].exponents);
    // 16 products just fit in 32 bits. A column with a term that is not finite is left out.
    const sim_four_ints is_finite = largest < LEAST_NOT_FINITE;
    for (unsigned k = 0; k < count; k++) {
        const sim_four_floats terms = row[k].significand * columns[k].significands;
        total += aligned((sim_four_floats)((sim_four_ints)terms & is_finite),
                         row[k].exponent + columns[k].exponents, largest);
    }
    const sim_four_ints before = aligned(
        (sim_four_floats)((sim_four_ints)old.significands & is_finite), old.exponents, largest);
    for (int j = 0; j < 4; j++)
        sums[j] = finish(is_finite[j]
                             ? ((double)total[j] + before[j]) * power_of_two(largest[j] - KEPT_BITS)
                             : sum_of_significands(old.significands[j], row, columns, count, j),
                         in_half);
}

float simcc_to_tf32(float value)
{
    enum { DROPPED = (1 << 13) - 1 };
    union single single = {value};
    single.bits = (single.bits + (isfinite(value) ? DROPPED / 2 + 1 : 0)) & ~DROPPED;
    return single.value;
}
