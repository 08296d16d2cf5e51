/** @file
 *  The 8-bit floats E4M3 and E5M2, alone and in twos and fours. They only convert, and have no
 *  arithmetic. */
#pragma once
#include "cuda_bf16.h"

#define __CUDA_FP8_H__

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned __nv_fp8x4_storage_t;
typedef enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE } __nv_saturation_t;
typedef enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 } __nv_fp8_interpretation_t;

#ifdef __cplusplus
#define SIMCC_HOW __nv_saturation_t limit, __nv_fp8_interpretation_t kind
#define SIMCC_NARROWING(one, two, One, Two, Part, Value)                                           \
    SIMCC_DEFINE(__nv_fp8_storage_t, __nv_cvt_##one##_to_fp8(One x, SIMCC_HOW),                    \
                 simcc_to_fp8((Value)Part(x), kind, limit))                                        \
    SIMCC_DEFINE(__nv_fp8x2_storage_t, __nv_cvt_##two##_to_fp8x2(Two pair, SIMCC_HOW),             \
                 (__nv_fp8x2_storage_t)(__nv_cvt_##one##_to_fp8(One{pair.y}, limit, kind) << 8 |   \
                                        __nv_cvt_##one##_to_fp8(One{pair.x}, limit, kind)))
SIMCC_NARROWING(double, double2, double, double2, , double)
SIMCC_NARROWING(float, float2, float, float2, , float)
SIMCC_NARROWING(halfraw, halfraw2, __half_raw, __half2_raw, __half, float)
SIMCC_NARROWING(bfloat16raw, bfloat16raw2, __nv_bfloat16_raw, __nv_bfloat162_raw, __nv_bfloat16,
                float)
#undef SIMCC_NARROWING
#undef SIMCC_HOW

SIMCC_DEFINE(__half_raw,
             __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t x, __nv_fp8_interpretation_t kind),
             {simcc_fp8_to_half(x, kind)})
SIMCC_DEFINE(__half2_raw,
             __nv_cvt_fp8x2_to_halfraw2(__nv_fp8x2_storage_t x, __nv_fp8_interpretation_t kind),
             {simcc_fp8_to_half(x & 255, kind), simcc_fp8_to_half(x >> 8, kind)})

/* Every constructor saturates. */
#define SIMCC_FROM(Name, T, Value)                                                                 \
    SIMCC_INLINE explicit Name(T value) : __x(simcc_to_fp8((double)(Value)value, KIND, true)) {}
#define SIMCC_TO(T) SIMCC_DEFINE(explicit, operator T() const, (T)(__half)(*this))
#define SIMCC_WHOLE(Name, T)                                                                       \
    SIMCC_FROM(Name, T, T) SIMCC_FROM(Name, unsigned T, unsigned T) SIMCC_TO(T) SIMCC_TO(unsigned T)
#define SIMCC_FROM_TWO(Name, T, function)                                                          \
    SIMCC_INLINE explicit Name(T pair)                                                             \
        : __x(__nv_cvt_##function##_to_fp8x2(pair, __NV_SATFINITE, KIND))                          \
    {                                                                                              \
    }
#define SIMCC_FROM_FOUR(Name, Two, parameters, low, high)                                          \
    SIMCC_INLINE explicit Name parameters : __x(Two(low).__x | (unsigned)Two(high).__x << 16) {}

#define SIMCC_FP8(One, Two, Four, kind)                                                            \
    struct One {                                                                                   \
        static constexpr __nv_fp8_interpretation_t KIND = kind;                                    \
        __nv_fp8_storage_t __x;                                                                    \
        One() = default;                                                                           \
        SIMCC_FROM(One, float, float)                                                              \
        SIMCC_FROM(One, double, double)                                                            \
        SIMCC_FROM(One, __half, float)                                                             \
        SIMCC_FROM(One, __nv_bfloat16, float)                                                      \
        SIMCC_DEFINE(explicit, operator __half() const, __nv_cvt_fp8_to_halfraw(__x, KIND))        \
        SIMCC_TO(float)                                                                            \
        SIMCC_DEFINE(explicit, operator double() const, (float)*this)                              \
        SIMCC_DEFINE(explicit, operator __nv_bfloat16() const, (float)*this)                       \
        SIMCC_TO(bool)                                                                             \
        SIMCC_TO(char)                                                                             \
        SIMCC_TO(signed char)                                                                      \
        SIMCC_TO(unsigned char)                                                                    \
        SIMCC_WHOLE(One, short)                                                                    \
        SIMCC_WHOLE(One, int)                                                                      \
        SIMCC_WHOLE(One, long)                                                                     \
        SIMCC_WHOLE(One, long long)                                                                \
    };                                                                                             \
    struct Two {                                                                                   \
        static constexpr __nv_fp8_interpretation_t KIND = kind;                                    \
        __nv_fp8x2_storage_t __x;                                                                  \
        Two() = default;                                                                           \
        SIMCC_FROM_TWO(Two, float2, float2)                                                        \
        SIMCC_FROM_TWO(Two, double2, double2)                                                      \
        SIMCC_FROM_TWO(Two, __half2, halfraw2)                                                     \
        SIMCC_FROM_TWO(Two, __nv_bfloat162, bfloat16raw2)                                          \
        SIMCC_DEFINE(explicit, operator __half2() const, __nv_cvt_fp8x2_to_halfraw2(__x, KIND))    \
        SIMCC_DEFINE(explicit, operator float2() const, __half22float2((__half2)(*this)))          \
    };                                                                                             \
    struct Four {                                                                                  \
        __nv_fp8x4_storage_t __x;                                                                  \
        Four() = default;                                                                          \
        SIMCC_FROM_FOUR(Four, Two, (__half2 low, __half2 high), low, high)                         \
        SIMCC_FROM_FOUR(Four, Two, (__nv_bfloat162 low, __nv_bfloat162 high), low, high)           \
        SIMCC_FROM_FOUR(Four, Two, (float4 v), make_float2(v.x, v.y), make_float2(v.z, v.w))       \
        SIMCC_FROM_FOUR(Four, Two, (double4 v), make_double2(v.x, v.y), make_double2(v.z, v.w))    \
        SIMCC_DEFINE(float, simcc_part(int i) const,                                               \
                     __half(__nv_cvt_fp8_to_halfraw(__x >> 8 * i & 255, kind)))                    \
        SIMCC_DEFINE(explicit, operator float4() const,                                            \
                     {simcc_part(0), simcc_part(1), simcc_part(2), simcc_part(3)})                 \
    };
SIMCC_FP8(__nv_fp8_e4m3, __nv_fp8x2_e4m3, __nv_fp8x4_e4m3, __NV_E4M3)
SIMCC_FP8(__nv_fp8_e5m2, __nv_fp8x2_e5m2, __nv_fp8x4_e5m2, __NV_E5M2)
#undef SIMCC_FP8
#undef SIMCC_FROM_FOUR
#undef SIMCC_FROM_TWO
#undef SIMCC_WHOLE
#undef SIMCC_TO
#undef SIMCC_FROM
#endif
