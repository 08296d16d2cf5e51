/** @file
 *  The intrinsics that treat an `unsigned` as two or four small integers, and those for dynamic
 *  programming. They are in cuda/arithmetic, so that a program that does not use them builds
 * quickly.
 */
#pragma once
#include "qualifiers.h"

/* Each X has a name, the type of a part, and the result for the parts a and b. */
#define SIMCC_SIMD_COMPARISON(X, name, Part, test)                                                 \
    X(__vcmp##name, Part, -(a test b)) X(__vset##name, Part, a test b)
#define SIMCC_SIMD_SIGN(X, s, Part)                                                                \
    X(__vabsdiff##s, Part, a < b ? b - a : a - b)                                                  \
    X(__vavg##s, Part, (a + b + (a + b >= 0)) >> 1)                                                \
    X(__vmin##s, Part, a < b ? a : b)                                                              \
    X(__vmax##s, Part, a > b ? a : b)                                                              \
    SIMCC_SIMD_COMPARISON(X, lt##s, Part, <)                                                       \
    SIMCC_SIMD_COMPARISON(X, le##s, Part, <=)                                                      \
    SIMCC_SIMD_COMPARISON(X, gt##s, Part, >)                                                       \
    SIMCC_SIMD_COMPARISON(X, ge##s, Part, >=)
#define SIMCC_SIMD_OF_TWO(X)                                                                       \
    X(__vadd, unsigned, a + b)                                                                     \
    X(__vsub, unsigned, a - b)                                                                     \
    X(__vaddss, signed, saturated(a + b, lowest, highest))                                         \
    X(__vaddus, unsigned, saturated(a + b, lowest, highest))                                       \
    X(__vsubss, signed, saturated(a - b, lowest, highest))                                         \
    X(__vsubus, unsigned, saturated(a - b, lowest, highest))                                       \
    X(__vhaddu, unsigned, (a + b) >> 1)                                                            \
    SIMCC_SIMD_COMPARISON(X, eq, unsigned, ==)                                                     \
    SIMCC_SIMD_COMPARISON(X, ne, unsigned, !=)                                                     \
    SIMCC_SIMD_SIGN(X, s, signed)                                                                  \
    SIMCC_SIMD_SIGN(X, u, unsigned)

#ifdef __cplusplus
extern "C" {
#endif

#define SIMCC_OF_ONE(name) unsigned name##2(unsigned), name##4(unsigned);
#define SIMCC_OF_TWO(name, ...) unsigned name##2(unsigned, unsigned), name##4(unsigned, unsigned);
SIMCC_OF_ONE(__vabs)
SIMCC_OF_ONE(__vabsss)
SIMCC_OF_ONE(__vneg)
SIMCC_OF_ONE(__vnegss)
SIMCC_SIMD_OF_TWO(SIMCC_OF_TWO)
SIMCC_OF_TWO(__vsads, )
SIMCC_OF_TWO(__vsadu, )
#undef SIMCC_OF_ONE
#undef SIMCC_OF_TWO

#define SIMCC_OF_THREE(name)                                                                       \
    int name##_s32(int, int, int), name##_s32_relu(int, int, int);                                 \
    unsigned name##_u32(unsigned, unsigned, unsigned), name##_u16x2(unsigned, unsigned, unsigned), \
        name##_s16x2(unsigned, unsigned, unsigned),                                                \
        name##_s16x2_relu(unsigned, unsigned, unsigned);
#define SIMCC_EXTREMES(which)                                                                      \
    SIMCC_OF_THREE(__vi##which##3)                                                                 \
    SIMCC_OF_THREE(__viadd##which)                                                                 \
    int __vi##which##_s32_relu(int, int);                                                          \
    unsigned __vi##which##_s16x2_relu(unsigned, unsigned);
SIMCC_EXTREMES(min)
SIMCC_EXTREMES(max)
#undef SIMCC_EXTREMES
#undef SIMCC_OF_THREE

#ifdef __cplusplus
}

/* These also say whether a won. They are here so that the checks see their writes. */
#define SIMCC_WINNER(name, T, test)                                                                \
    SIMCC_DEFINE(T, name(T a, T b, bool *won), (*won = a test b) ? a : b)
#define SIMCC_WINNERS(name, Part, test, extreme)                                                   \
    SIMCC_DEFINE(unsigned, name(unsigned a, unsigned b, bool *high_won, bool *low_won),            \
                 *high_won = (Part)(a >> 16) test(Part)(b >> 16), *low_won = (Part)a test(Part) b, \
                 extreme(a, b))
#define SIMCC_EXTREMES(which, test)                                                                \
    SIMCC_WINNER(__vib##which##_s32, int, test)                                                    \
    SIMCC_WINNER(__vib##which##_u32, unsigned, test)                                               \
    SIMCC_WINNERS(__vib##which##_s16x2, short, test, __v##which##s2)                               \
    SIMCC_WINNERS(__vib##which##_u16x2, unsigned short, test, __v##which##u2)
SIMCC_EXTREMES(min, <=)
SIMCC_EXTREMES(max, >=)
#undef SIMCC_EXTREMES
#undef SIMCC_WINNERS
#undef SIMCC_WINNER
#endif
