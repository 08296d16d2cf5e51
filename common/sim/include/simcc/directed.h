/** @file
 *  Arithmetic and conversions that round towards zero, down or up. They are in cuda/arithmetic. */
#pragma once

/* Each X has a result's type, a name, the operands' type, and the value for x, y and z. */
#define SIMCC_DIRECTED_ARITHMETIC(X1, X2, X3, letter, T, f)                                        \
    X2(T, __##letter##add, T, x + y)                                                               \
    X2(T, __##letter##sub, T, x - y)                                                               \
    X2(T, __##letter##mul, T, (x * y))                                                             \
    X2(T, __##letter##div, T, x / y)                                                               \
    X1(T, __##letter##rcp, T, 1 / x)                                                               \
    X1(T, __##letter##sqrt, T, sqrt##f(x))                                                         \
    X3(T, __fma##f, T, fma##f(x, y, z))
/* The last has a test because clang would round 0 down to -0. */
#define SIMCC_DIRECTED(X1, X2, X3)                                                                 \
    SIMCC_DIRECTED_ARITHMETIC(X1, X2, X3, f, float, f)                                             \
    SIMCC_DIRECTED_ARITHMETIC(X1, X2, X3, d, double, )                                             \
    X3(float, __fmaf_ieee, float, fmaf(x, y, z))                                                   \
    X1(float, __double2float, double, x)                                                           \
    X1(float, __int2float, int, x)                                                                 \
    X1(float, __uint2float, unsigned, x)                                                           \
    X1(float, __ll2float, long long, x)                                                            \
    X1(float, __ull2float, unsigned long long, x)                                                  \
    X1(double, __ll2double, long long, x)                                                          \
    X1(double, __ull2double, unsigned long long, x ? (double)x : 0)

#ifdef __cplusplus
extern "C" {
#endif

#define SIMCC_DECLARE(Result, name, ...)                                                           \
    Result name##_rz(__VA_ARGS__), name##_rd(__VA_ARGS__), name##_ru(__VA_ARGS__);
#define SIMCC_OF_ONE(Result, name, T, value) SIMCC_DECLARE(Result, name, T)
#define SIMCC_OF_TWO(Result, name, T, value) SIMCC_DECLARE(Result, name, T, T)
#define SIMCC_OF_THREE(Result, name, T, value) SIMCC_DECLARE(Result, name, T, T, T)
SIMCC_DIRECTED(SIMCC_OF_ONE, SIMCC_OF_TWO, SIMCC_OF_THREE)
#undef SIMCC_OF_ONE
#undef SIMCC_OF_TWO
#undef SIMCC_OF_THREE
#undef SIMCC_DECLARE

#ifdef __cplusplus
}
#endif
