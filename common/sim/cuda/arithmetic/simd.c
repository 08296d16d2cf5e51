#include "simcc/simd.h"

static int saturated(int value, int lowest, int highest)
{
    return value < lowest ? lowest : value > highest ? highest : value;
}

#define FOR_EACH_PART(name, Part, result)                                                          \
    unsigned name(unsigned left, unsigned right)                                                   \
    {                                                                                              \
        enum { BITS = 8 * sizeof(Part), MASK = (1 << BITS) - 1 };                                  \
        enum { lowest = (Part)MASK == MASK ? 0 : -MASK / 2 - 1, highest = lowest + MASK };         \
        unsigned parts = 0;                                                                        \
        for (unsigned shift = 0; shift < 32; shift += BITS) {                                      \
            const int a = (int)(Part)(left >> shift), b = (int)(Part)(right >> shift);             \
            parts |= ((unsigned)(result)&MASK) << shift;                                           \
        }                                                                                          \
        return parts;                                                                              \
    }
// NOLINTBEGIN(bugprone-macro-parentheses): sign is part of a type.
#define BOTH_SIZES(name, sign, result)                                                             \
    FOR_EACH_PART(name##2, sign short, result) FOR_EACH_PART(name##4, sign char, result)
// NOLINTEND(bugprone-macro-parentheses)
SIMCC_SIMD_OF_TWO(BOTH_SIZES)

static unsigned sum_of_parts(unsigned parts, unsigned count)
{
    unsigned sum = 0;
    for (const unsigned bits = 32 / count; parts; parts >>= bits)
        sum += parts & ((1U << bits) - 1);
    return sum;
}

/* ---- The rest are made of those ---- */

#define OF_ONE(name, result) DEFINE(unsigned, name(unsigned a), result)
#define OF_TWO(T, name, result) DEFINE(T, name(T a, T b), result)
#define OF_THREE(T, name, result) DEFINE(T, name(T a, T b, T c), result)
#define DEFINE(T, heading, result)                                                                 \
    T heading                                                                                      \
    {                                                                                              \
        return result;                                                                             \
    }

#define DERIVED(count)                                                                             \
    OF_ONE(__vneg##count, __vsub##count(0, a))                                                     \
    OF_ONE(__vnegss##count, __vsubss##count(0, a))                                                 \
    OF_ONE(__vabs##count, __vabsdiffs##count(a, 0))                                                \
    OF_ONE(__vabsss##count, __vmaxs##count(a, __vnegss##count(a)))                                 \
    OF_TWO(unsigned, __vsads##count, sum_of_parts(__vabsdiffs##count(a, b), count))                \
    OF_TWO(unsigned, __vsadu##count, sum_of_parts(__vabsdiffu##count(a, b), count))
DERIVED(2)
DERIVED(4)

#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#define WRAPPING_SUM(a, b) (int)((unsigned)(a) + (unsigned)(b))

/** Each first combines a with b, in a way that depends on the type. */
#define COMBINED(name, which, s32, u32, s16x2, u16x2)                                              \
    OF_THREE(int, name##_s32, which(s32, c))                                                       \
    OF_THREE(unsigned, name##_u32, which(u32, c))                                                  \
    OF_THREE(unsigned, name##_s16x2, __v##which##s2(s16x2(a, b), c))                               \
    OF_THREE(unsigned, name##_u16x2, __v##which##u2(u16x2(a, b), c))                               \
    OF_THREE(int, name##_s32_relu, __vimax_s32_relu(name##_s32(a, b, c), 0))                       \
    OF_THREE(unsigned, name##_s16x2_relu, __vmaxs2(name##_s16x2(a, b, c), 0))
#define EXTREMES(which)                                                                            \
    OF_TWO(int, __vi##which##_s32_relu, max(which(a, b), 0))                                       \
    OF_TWO(unsigned, __vi##which##_s16x2_relu, __vmaxs2(__v##which##s2(a, b), 0))                  \
    COMBINED(__vi##which##3, which, which(a, b), which(a, b), __v##which##s2, __v##which##u2)      \
    COMBINED(__viadd##which, which, WRAPPING_SUM(a, b), a + b, __vadd2, __vadd2)
EXTREMES(min)
EXTREMES(max)
