/** @file
 *  Integer and bit intrinsics, and the integer forms of `min` and `max`. */
#pragma once
#include "../vector_types.h"
#include "core.h"
#include "qualifiers.h"

/* ---- Bits ---- */

#define SIMCC_BIT_COUNTS(T, ll)                                                                    \
    SIMCC_DEFINE(int, __popc##ll(unsigned T x), __builtin_popcount##ll(x))                         \
    SIMCC_DEFINE(int, __ffs##ll(T x), __builtin_ffs##ll(x))                                        \
    SIMCC_DEFINE(int, __clz##ll(T x), x ? __builtin_clz##ll((unsigned T)x) : 8 * (int)sizeof x)
SIMCC_BIT_COUNTS(int, )
SIMCC_BIT_COUNTS(long long, ll)
#undef SIMCC_BIT_COUNTS

inline unsigned long long __brevll(unsigned long long x)
{
    x = (x & 0x5555555555555555) << 1 | (x >> 1 & 0x5555555555555555);
    x = (x & 0x3333333333333333) << 2 | (x >> 2 & 0x3333333333333333);
    x = (x & 0x0f0f0f0f0f0f0f0f) << 4 | (x >> 4 & 0x0f0f0f0f0f0f0f0f);
    return __builtin_bswap64(x);
}

SIMCC_DEFINE(unsigned, __brev(unsigned x), (unsigned)(__brevll(x) >> 32))

SIMCC_DEFINE(unsigned short, __nv_bswap16(unsigned short x), __builtin_bswap16(x))
SIMCC_DEFINE(unsigned, __nv_bswap32(unsigned x), __builtin_bswap32(x))
SIMCC_DEFINE(unsigned long long, __nv_bswap64(unsigned long long x), __builtin_bswap64(x))

SIMCC_DEFINE(unsigned, __fns(unsigned mask, unsigned base, int offset),
             simcc_find_set_bit(mask, base, offset))

SIMCC_DEFINE(unsigned long long, simcc_join(unsigned low, unsigned high),
             (unsigned long long)high << 32 | low)

inline unsigned __byte_perm(unsigned low, unsigned high, unsigned selector)
{
    unsigned result = 0;
    for (int byte = 0; byte < 4; byte++) {
        const unsigned source = selector >> 4 * byte & 7;
        result |= (unsigned)(simcc_join(low, high) >> 8 * source & 0xff) << 8 * byte;
    }
    return result;
}

SIMCC_DEFINE(unsigned, __funnelshift_lc(unsigned low, unsigned high, unsigned shift),
             (unsigned)(simcc_join(low, high) << (shift < 32 ? shift : 32) >> 32))
SIMCC_DEFINE(unsigned, __funnelshift_rc(unsigned low, unsigned high, unsigned shift),
             (unsigned)(simcc_join(low, high) >> (shift < 32 ? shift : 32)))
SIMCC_DEFINE(unsigned, __funnelshift_l(unsigned low, unsigned high, unsigned shift),
             __funnelshift_lc(low, high, shift & 31))
SIMCC_DEFINE(unsigned, __funnelshift_r(unsigned low, unsigned high, unsigned shift),
             __funnelshift_rc(low, high, shift & 31))

/* ---- Arithmetic ---- */

SIMCC_DEFINE(unsigned, __umul24(unsigned x, unsigned y), (x & 0xffffff) * (y & 0xffffff))
SIMCC_DEFINE(int, __mul24(int x, int y),
             (int)((long long)((int)((unsigned)x << 8) >> 8) * ((int)((unsigned)y << 8) >> 8)))

/** Each is worked out in a type of twice the width. */
#define SIMCC_WIDENED(u, sign, Widest)                                                             \
    SIMCC_DEFINE(sign int, __##u##mulhi(sign int x, sign int y),                                   \
                 (sign int)((sign long long)x * y >> 32))                                          \
    SIMCC_DEFINE(sign long long, __##u##mul64hi(sign long long x, sign long long y),               \
                 (sign long long)((Widest)x * y >> 64))                                            \
    SIMCC_DEFINE(sign int, __##u##hadd(sign int x, sign int y),                                    \
                 (sign int)(((long long)x + y) >> 1))                                              \
    SIMCC_DEFINE(sign int, __##u##rhadd(sign int x, sign int y),                                   \
                 (sign int)(((long long)x + y + 1) >> 1))                                          \
    SIMCC_DEFINE(unsigned, __##u##sad(sign int x, sign int y, unsigned sum),                       \
                 sum + (unsigned)(x > y ? (long long)x - y : (long long)y - x))
SIMCC_WIDENED(, signed, __int128_t)
SIMCC_WIDENED(u, unsigned, __uint128_t)
#undef SIMCC_WIDENED

/** Adds the products of the parts of @p x with the first bytes of @p y. */
template <class Part, class Byte>
unsigned simcc_dot(unsigned x, unsigned y, unsigned sum)
{
    for (unsigned i = 0; i < 4 / sizeof(Part); i++)
        sum += (unsigned)((Part)(x >> 8 * sizeof(Part) * i) * (Byte)(y >> 8 * i));
    return sum;
}

#define SIMCC_DOT(name, sign, Part, Parts, Bytes, first_bit)                                       \
    SIMCC_DEFINE(sign, name(sign x, sign y, sign sum),                                             \
                 (sign)simcc_dot<sign Part, sign char>((unsigned)x, (unsigned)y >> (first_bit),    \
                                                       (unsigned)sum))                             \
    SIMCC_DEFINE(sign, name(Parts x, Bytes y, sign sum),                                           \
                 name(__builtin_bit_cast(sign, x), __builtin_bit_cast(sign, y), sum))
#define SIMCC_DOTS(sign, u)                                                                        \
    SIMCC_DOT(__dp4a, sign, char, u##char4, u##char4, 0)                                           \
    SIMCC_DOT(__dp2a_lo, sign, short, u##short2, u##char4, 0)                                      \
    SIMCC_DOT(__dp2a_hi, sign, short, u##short2, u##char4, 16)
SIMCC_DOTS(signed, )
SIMCC_DOTS(unsigned, u)
#undef SIMCC_DOTS
#undef SIMCC_DOT

/* ---- min and max. A signed and an unsigned value are compared as unsigned. ---- */

#define SIMCC_EXTREMES(prefix, Result, X, Y)                                                       \
    SIMCC_DEFINE(Result, prefix##min(X x, Y y), (Result)y < (Result)x ? (Result)y : (Result)x)     \
    SIMCC_DEFINE(Result, prefix##max(X x, Y y), (Result)y > (Result)x ? (Result)y : (Result)x)
#define SIMCC_MIXED_EXTREMES(T)                                                                    \
    SIMCC_EXTREMES(, T, T, T)                                                                      \
    SIMCC_EXTREMES(, unsigned T, unsigned T, unsigned T)                                           \
    SIMCC_EXTREMES(, unsigned T, T, unsigned T)                                                    \
    SIMCC_EXTREMES(, unsigned T, unsigned T, T)
SIMCC_MIXED_EXTREMES(int)
SIMCC_MIXED_EXTREMES(long)
SIMCC_MIXED_EXTREMES(long long)
SIMCC_EXTREMES(u, unsigned, unsigned, unsigned)
SIMCC_EXTREMES(ll, long long, long long, long long)
SIMCC_EXTREMES(ull, unsigned long long, unsigned long long, unsigned long long)
#undef SIMCC_MIXED_EXTREMES
#undef SIMCC_EXTREMES
