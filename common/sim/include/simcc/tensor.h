/** @file
 *  The calls behind `<mma.h>` and PTX's matrix instructions. All 32 lanes of a warp make each. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

enum simcc_element {
    SIMCC_F16,
    SIMCC_BF16,
    SIMCC_TF32,
    SIMCC_F32,
    SIMCC_E4M3,
    SIMCC_E5M2,
    SIMCC_F64,
    SIMCC_S32,
    SIMCC_S8,
    SIMCC_U8,
    SIMCC_S4,
    SIMCC_U4,
    SIMCC_B1
};

enum simcc_product_option {
    SIMCC_SATURATES = 1,
    SIMCC_XORS = 2,      /**< One-bit elements are compared, and not multiplied. */
    SIMCC_A_ACROSS = 4,  /**< Only PTX's m8n8k4 of halves has registers that depend on a layout. */
    SIMCC_B_ACROSS = 8,  /**< Its `.row` B, as the other is its `.col` A. */
    SIMCC_FROM_WMMA = 16 /**< It changes only what findings call it. */
};

/** Each pointer is to this lane's registers of that matrix. */
void simcc_multiply(void *d, const void *a, const void *b, const void *c,
                    unsigned long long product);

enum simcc_operand { SIMCC_A, SIMCC_B, SIMCC_C };

/** @p product gives the shape, and the element as all four types. @p stride is in elements. */
void simcc_load_fragment(void *registers, const void *tile, unsigned long long product,
                         enum simcc_operand operand, unsigned stride, int by_columns);
void simcc_store_fragment(const void *registers, void *tile, unsigned long long product,
                          enum simcc_operand operand, unsigned stride, int by_columns);

/** `ldmatrix` and `stmatrix`, of @p count matrices of 8 x 8 elements of 16 bits. */
void simcc_load_rows(void *registers, const void *row, unsigned count, int transposes);
void simcc_store_rows(const void *registers, void *row, unsigned count, int transposes);
/** `movmatrix` */
unsigned simcc_transpose(unsigned word);

/** Rounds to 10 bits of fraction, with ties away from zero. */
float simcc_to_tf32(float value);

#ifdef __cplusplus
}

/** D = A x B + C, with A of m x k and B of k x n, as one constant that an estimate can read from
 *  the machine code. */
constexpr unsigned long long simcc_product_of(int m, int n, int k, int a, int b, int c, int d,
                                              int options)
{
    return (unsigned)(m | n << 8 | k / 4 << 16 | a << 24) |
           (unsigned long long)(b | c << 8 | d << 16 | options << 24) << 32;
}
#endif
