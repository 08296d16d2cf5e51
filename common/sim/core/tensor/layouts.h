/** @file
 *  Which elements of a product's matrices each lane of an H100 holds.
 *
 *  Every matrix is cut into blocks of 8 lines. A line belongs to four neighbouring lanes, and each
 *  of them holds a run of its elements. A's lines are its rows, and B's are its columns. */
#pragma once
#include "simcc/tensor.h"

#include <stdbool.h>
#include <stdint.h>

struct sim_product {
    unsigned m, n, k;
    enum simcc_element a, b, c, d;
    unsigned options; /**< A set of simcc_product_option. */
};

static inline struct sim_product sim_product_of(uint64_t packed)
{
    return (struct sim_product){packed & 255,       packed >> 8 & 255,  (packed >> 16 & 255) * 4,
                                packed >> 24 & 255, packed >> 32 & 255, packed >> 40 & 255,
                                packed >> 48 & 255, packed >> 56};
}

static inline unsigned sim_bits_of(enum simcc_element element)
{
    static const unsigned char bits[] = {
        [SIMCC_F16] = 16, [SIMCC_BF16] = 16, [SIMCC_TF32] = 32, [SIMCC_F32] = 32, [SIMCC_E4M3] = 8,
        [SIMCC_E5M2] = 8, [SIMCC_F64] = 64,  [SIMCC_S32] = 32,  [SIMCC_S8] = 8,   [SIMCC_U8] = 8,
        [SIMCC_S4] = 4,   [SIMCC_U4] = 4,    [SIMCC_B1] = 1};
    return bits[element];
}

/** PTX's oldest shape is four products at once, in a layout of its own. */
static inline bool sim_is_fourfold(const struct sim_product *product)
{
    return product->k == 4 && product->a == SIMCC_F16;
}

/** How long a multiply-add takes a Hopper, where one of halves takes 1. */
static inline double sim_slowness_of(const struct sim_product *product)
{
    if (product->a == SIMCC_F64 || sim_is_fourfold(product))
        return 16;
    if (product->a == SIMCC_TF32)
        return product->k == 4 || (product->options & SIMCC_FROM_WMMA) ? 3 : 2;
    return product->a == SIMCC_B1 ? 1.0 / 16 : product->d == SIMCC_S32 ? 0.5 : 1;
}

struct sim_layout {
    unsigned lines, length; /**< Of the matrix. */
    unsigned bits, run;     /**< Of an element, and the elements in a run. */
    unsigned runs;          /**< That each lane holds. */
    bool pairs_blocks;      /**< A lane's runs come in pairs, 8 lines apart. */
    bool lines_are_columns;
};

/** The hardware's products are 16 x 8, so it makes one of 8 x 32 as that of the transposes. */
static inline struct sim_layout sim_layout_of(const struct sim_product *product,
                                              enum simcc_operand operand,
                                              enum simcc_element element)
{
    const bool is_swapped = product->n > product->m;
    const bool of_columns = operand == SIMCC_C ? is_swapped : operand == SIMCC_B;
    struct sim_layout layout = {of_columns ? product->n : product->m, product->k,
                                sim_bits_of(element), .lines_are_columns = of_columns};
    if (operand == SIMCC_C)
        layout.length = of_columns ? product->m : product->n;
    layout.run = operand == SIMCC_C ? 2 : layout.bits < 32 ? 32 / layout.bits : 1;
    layout.runs = layout.lines * layout.length / layout.run / 32;
    layout.pairs_blocks = of_columns == is_swapped && layout.lines > 8;
    return layout;
}

struct sim_spot {
    unsigned line, position;
};

/** The first element of the block that holds every lane's run of this @p number. */
static inline struct sim_spot sim_block_of_run(const struct sim_layout *layout, unsigned number)
{
    const unsigned pair = layout->pairs_blocks, across = layout->length / (4 * layout->run);
    return (struct sim_spot){8 * ((number & pair) + ((number >> pair) / across << pair)),
                             (number >> pair) % across * 4 * layout->run};
}

/** The first element of a lane's run in that @p block. */
static inline struct sim_spot sim_run_in(const struct sim_layout *layout, struct sim_spot block,
                                         unsigned lane)
{
    return (struct sim_spot){block.line + lane / 4, block.position + lane % 4 * layout->run};
}
