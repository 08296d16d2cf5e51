#include "simcc/directed.h"
#include "core/arithmetic.h"

#include <fenv.h>

/* The operands and the result are volatile, so that the compiler computes between the two calls. */
#define ROUNDED(Result, name, mode, value, parameters, ...)                                        \
    Result name parameters                                                                         \
    {                                                                                              \
        const int usual = fegetround();                                                            \
        fesetround(mode);                                                                          \
        const volatile Result result = (Result)(value);                                            \
        fesetround(usual);                                                                         \
        return SIM_RESULT(Result, result, #name, __VA_ARGS__);                                     \
    }
#define DIRECTED(Result, name, ...)                                                                \
    ROUNDED(Result, name##_rz, FE_TOWARDZERO, __VA_ARGS__)                                         \
    ROUNDED(Result, name##_rd, FE_DOWNWARD, __VA_ARGS__)                                           \
    ROUNDED(Result, name##_ru, FE_UPWARD, __VA_ARGS__)
#define OF_ONE(Result, name, T, value) DIRECTED(Result, name, value, (volatile T x), (double)x)
#define OF_TWO(Result, name, T, value)                                                             \
    DIRECTED(Result, name, value, (volatile T x, volatile T y), x, y)
#define OF_THREE(Result, name, T, value)                                                           \
    DIRECTED(Result, name, value, (volatile T x, volatile T y, volatile T z), x, y, z)
SIMCC_DIRECTED(OF_ONE, OF_TWO, OF_THREE)
