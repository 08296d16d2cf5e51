/** @file
 *  PTX's conversions, and its arithmetic on 16-bit floats. The names end as PTX spells them. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

/** An integer's size in bytes is 1 << its number % 4. A pair's number is 1 more than one's. */
enum simcc_ptx_type {
    simcc_ptx_u8,
    simcc_ptx_u16,
    simcc_ptx_u32,
    simcc_ptx_u64,
    simcc_ptx_s8,
    simcc_ptx_s16,
    simcc_ptx_s32,
    simcc_ptx_s64,
    simcc_ptx_f16,
    simcc_ptx_f16x2,
    simcc_ptx_bf16,
    simcc_ptx_bf16x2,
    simcc_ptx_e4m3x2,
    simcc_ptx_e5m2x2,
    simcc_ptx_tf32,
    simcc_ptx_f32,
    simcc_ptx_f64
};

enum simcc_ptx_modifier {
    simcc_ptx_rz = 1, // These three are those of simcc_rounding.
    simcc_ptx_rm = 2,
    simcc_ptx_rp = 3,
    simcc_ptx_rni = 4,
    simcc_ptx_rzi = 5,
    simcc_ptx_rmi = 6,
    simcc_ptx_rpi = 7,
    simcc_ptx_rna = 8,
    simcc_ptx_ftz = 16,
    simcc_ptx_sat = 32,
    simcc_ptx_relu = 64,
    simcc_ptx_satfinite = 128,
    simcc_ptx_NaN = 256,
    simcc_ptx_approx = 0
};

enum simcc_ptx_operation {
    simcc_ptx_add,
    simcc_ptx_sub,
    simcc_ptx_mul,
    simcc_ptx_fma,
    simcc_ptx_min,
    simcc_ptx_max,
    simcc_ptx_neg,
    simcc_ptx_abs,
    simcc_ptx_ex2,
    simcc_ptx_tanh
};

/** Operands and results are bits. Of two floats that make a pair, @p a becomes the high half. */
unsigned long long simcc_ptx_convert(unsigned long long a, unsigned long long b,
                                     enum simcc_ptx_type to, enum simcc_ptx_type from,
                                     unsigned modifiers);
unsigned simcc_ptx_compute(unsigned a, unsigned b, unsigned c, enum simcc_ptx_operation operation,
                           enum simcc_ptx_type type, unsigned modifiers);

/** What `.ftz` and `.sat` make of a float. */
float simcc_ptx_limit(float value, unsigned modifiers);

#ifdef __cplusplus
}
#endif
