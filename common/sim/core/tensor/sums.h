/** @file
 *  How a Hopper tensor core adds up products, bit for bit. The rule is from Xie et al., "MMA-Sim"
 *  (arXiv 2511.10909), and Khattak and Mikaitis (doi 10.1145/3830409). */
#pragma once
#include "simcc/tensor.h"

#include <stdbool.h>
#include <stdint.h>

typedef float sim_four_floats __attribute__((vector_size(16)));
typedef int32_t sim_four_ints __attribute__((vector_size(16)));

/** An element as its two fields give it. That of a subnormal number is below 1. */
struct sim_factor {
    float significand;
    int32_t exponent;
};

/** Those at one depth in four columns. */
struct sim_factors {
    sim_four_floats significands;
    sim_four_ints exponents;
};

/** @p element is SIMCC_F16, SIMCC_BF16, SIMCC_TF32 or SIMCC_F32. */
struct sim_factor sim_factor_of(enum simcc_element element, uint32_t bits);

/** How many products of such elements are added at once. */
static inline unsigned sim_run_of_products(enum simcc_element element)
{
    return element == SIMCC_TF32 ? 8 : 16;
}

/** Adds one run of @p count products to each of four sums, which are the bits of floats, or of
 *  halves if they are @p in_half. */
void sim_add_products(uint32_t sums[4], const struct sim_factor *row,
                      const struct sim_factors *columns, unsigned count, bool in_half);
