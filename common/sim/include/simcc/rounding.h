/** @file
 *  The arithmetic of the small floating-point types, on their bits. It is in the runtime so that
 *  it is not instrumented. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

/** Each value is the format's number of fraction bits. */
enum simcc_format { SIMCC_HALF_FORMAT = 10, SIMCC_BFLOAT16_FORMAT = 7 };
/** They end as CUDA's conversions do: to nearest, towards zero, down and up. */
enum simcc_rounding { simcc_round_rn, simcc_round_rz, simcc_round_rd, simcc_round_ru };

float simcc_widen(enum simcc_format format, unsigned short bits);
/** Every NaN becomes 0x7fff, as on a GPU. */
unsigned short simcc_narrow(enum simcc_format format, double value, enum simcc_rounding rounding);
/** A NaN that was a double keeps its sign and its first bits instead. */
unsigned short simcc_narrow_double(enum simcc_format format, double value,
                                   enum simcc_rounding rounding);
/** For 64-bit integers, which a long double holds exactly. */
unsigned short simcc_narrow_long(enum simcc_format format, long double value,
                                 enum simcc_rounding rounding);
/** x * y + z, rounded once. The operands must be values of the format. */
unsigned short simcc_narrow_fma(enum simcc_format format, float x, float y, float z);
/** To an 8-bit float, to nearest. One that is not E5M2 is E4M3. */
unsigned char simcc_to_fp8(double value, int is_e5m2, int saturates);
unsigned short simcc_fp8_to_half(unsigned char bits, int is_e5m2);

/** The bits of the nearest integer that a type of @p bytes can hold. */
unsigned long long simcc_to_integer(float value, enum simcc_rounding rounding, unsigned bytes,
                                    int is_signed);

#ifdef __cplusplus
}
#endif
