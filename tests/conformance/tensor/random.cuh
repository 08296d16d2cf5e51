/** @file
 *  Random bits and floats that are the same everywhere, and a digest of many results. */
#pragma once
#include <stddef.h>
#include <stdint.h>

struct Random {
    uint64_t state;
};

static inline __host__ __device__ uint32_t next(Random *random)
{
    uint64_t z = random->state += 0x9e3779b97f4a7c15ULL;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9ULL;
    z = (z ^ z >> 27) * 0x94d049bb133111ebULL;
    return (uint32_t)(z >> 32);
}

enum Flavour { NEAR_ONE, SPREAD, TINY, HUGE_VALUES, CANCELLING, SPECIAL, FLAVOURS };

/** The bits of a float with fields of these widths. */
static inline __host__ __device__ uint64_t random_float(Random *random, int flavour,
                                                        int exponent_bits, int fraction_bits)
{
    const int top = (1 << exponent_bits) - 1, bias = top / 2;
    const uint32_t dice = next(random), pick = dice >> 8;
    const uint64_t high = next(random);
    uint64_t fraction = (high << 32 | next(random)) >> (64 - fraction_bits);
    int exponent = bias - 2 + pick % 4;
    if (flavour == SPREAD)
        exponent = bias - bias / 2 + pick % bias;
    if (flavour == TINY) // Subnormal values, and those whose products are.
        exponent = dice & 6 ? pick % 3 : bias / 2 - pick % (bias / 4 + 1);
    if (flavour == HUGE_VALUES)
        exponent = dice & 62 ? bias + bias / 2 - pick % 3 : top - 1;
    if (flavour == CANCELLING) {
        exponent = dice & 6 ? bias : 0;
        fraction = dice & 6 && dice & 8 ? fraction & 1 : 0;
    }
    if (flavour == SPECIAL && (dice & 126) == 0) {
        exponent = top;
        fraction = pick % 4 == 0 ? fraction >> pick / 4 % fraction_bits : 0;
    } else if (flavour == SPECIAL && (dice & 14) == 0) {
        exponent = 0;
        fraction = 0;
    }
    return ((uint64_t)(dice & 1) << exponent_bits | exponent) << fraction_bits | fraction;
}

static inline unsigned digest_of(const void *data, size_t bytes)
{
    unsigned digest = 2166136261U;
    for (size_t i = 0; i < bytes; i++)
        digest = (digest ^ ((const unsigned char *)data)[i]) * 16777619U;
    return digest;
}
