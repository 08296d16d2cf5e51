/** @file
 *  A warp's matrix product. The last lane to come works it out for all. */
#include "core/arithmetic.h"
#include "core/events.h"
#include "core/memory/regions.h"
#include "core/rounding.h"
#include "core/stopping.h"
#include "core/tensor/operations.h"
#include "core/tensor/sums.h"
#include "core/threads/warp_operations.h"

/** Enough for any shape: A and B have at most 16 x 256 elements, and 32 x 16 if they are floats. */
enum { MOST_INPUTS = 4096, MOST_FACTORS = 512, MOST_SUMS = 256 };

struct request {
    struct sim_collective collective;
    struct sim_multiplication multiplication;
    void *result;
};

/** Each matrix, line by line. Doubles take two words. */
static SIM_PER_CORE struct {
    union matrix {
        uint32_t words[MOST_INPUTS];
        double doubles[MOST_INPUTS / 2];
    } inputs[3];
    struct sim_factor rows[MOST_FACTORS];
    struct sim_factors columns[MOST_FACTORS / 4];
} room;

static const struct request *request_of(const struct sim_thread *lane)
{
    return sim_collective_of(lane);
}

/* ---- Between the lanes and the matrices ---- */

static inline void unpack(uint32_t *to, const char *run, unsigned count, unsigned bits)
{
    uint32_t word;
    memcpy(&word, run, sizeof word);
    if (bits >= 32)
        memcpy(to, run, count * bits / 8);
    for (unsigned i = 0; i < count && bits < 32; i++)
        to[i] = word >> i * bits & ((1U << bits) - 1);
}

/** Where a run starts among the matrix's words. */
static inline size_t index_of(const struct sim_layout *layout, struct sim_spot cell)
{
    return (size_t)(cell.line * layout->length + cell.position) << (layout->bits == 64);
}

static void gather(const struct sim_thread *lanes, enum simcc_operand operand,
                   const struct sim_layout *layout)
{
    const size_t run_bytes = layout->run * layout->bits / 8;
    for (unsigned number = 0; number < layout->runs; number++) {
        const struct sim_spot block = sim_block_of_run(layout, number);
        for (unsigned lane = 0; lane < SIM_WARP_SIZE; lane++) {
            const char *run =
                (const char *)request_of(&lanes[lane])->multiplication.inputs[operand];
            uint32_t *to =
                room.inputs[operand].words + index_of(layout, sim_run_in(layout, block, lane));
            if (layout->bits == 16)
                unpack(to, run + number * run_bytes, 2, 16);
            else
                unpack(to, run + number * run_bytes, layout->run, layout->bits);
        }
    }
}

static void scatter(const struct sim_thread *lanes, const struct sim_layout *layout)
{
    const size_t run_bytes = layout->run * layout->bits / 8;
    for (unsigned number = 0; number < layout->runs; number++) {
        const struct sim_spot block = sim_block_of_run(layout, number);
        for (unsigned lane = 0; lane < SIM_WARP_SIZE; lane++) {
            const uint32_t *from =
                room.inputs[SIMCC_C].words + index_of(layout, sim_run_in(layout, block, lane));
            const uint32_t halves = from[0] | from[1] << 16;
            memcpy((char *)request_of(&lanes[lane])->result + number * run_bytes,
                   layout->bits == 16 ? &halves : from, run_bytes);
        }
    }
}

/* ---- Arithmetic. The sums have a line for each line of `left`. ---- */

struct side {
    const union matrix *matrix;
    unsigned lines;
    enum simcc_element element;
};

static int32_t integer_at(struct side side, unsigned index)
{
    const uint32_t bits = side.matrix->words[index];
    const uint32_t sign = side.element == SIMCC_S8 ? 0x80 : side.element == SIMCC_S4 ? 8 : 0;
    return (int32_t)(bits ^ sign) - (int32_t)sign;
}

static void multiply_integers(const struct sim_product *product, struct side left,
                              struct side right)
{
    uint32_t *sum = room.inputs[SIMCC_C].words;
    for (unsigned i = 0; i < left.lines; i++) {
        for (unsigned j = 0; j < right.lines; j++, sum++) {
            int64_t total = (int32_t)*sum;
            for (unsigned k = 0; k < product->k; k++) {
                const int32_t a = integer_at(left, i * product->k + k);
                const int32_t b = integer_at(right, j * product->k + k);
                total += product->options & SIMCC_XORS ? a ^ b : a * b;
            }
            if (product->options & SIMCC_SATURATES)
                total = total > INT32_MAX ? INT32_MAX : total < INT32_MIN ? INT32_MIN : total;
            *sum = (uint32_t)total;
        }
    }
}

/** Of several NaNs, a GPU hands on the first in this order. */
static double add_product(double a, double b, double sum)
{
    const double result = isnan(b) ? b + b : isnan(sum) ? sum + sum : fma(a, b, sum);
    return isnan(result) && !isnan(a) && !isnan(b) && !isnan(sum) ? sim_gpu_nan(sizeof result)
                                                                  : result;
}

static void multiply_doubles(unsigned depth, struct side left, struct side right)
{
    double *sum = room.inputs[SIMCC_C].doubles;
    for (unsigned i = 0; i < left.lines; i++)
        for (unsigned j = 0; j < right.lines; j++, sum++)
            for (unsigned k = 0; k < depth; k++)
                *sum = add_product(left.matrix->doubles[i * depth + k],
                                   right.matrix->doubles[j * depth + k], *sum);
}

static float float_of(uint32_t bits, enum simcc_element element)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return element == SIMCC_F16 ? sim_widen_quietly(SIMCC_HALF_FORMAT, (unsigned short)bits)
                                : value;
}

static uint32_t bits_of(double value, enum simcc_element element)
{
    const float single = isnan(value) ? (float)sim_gpu_nan(sizeof single) : (float)value;
    uint32_t bits;
    memcpy(&bits, &single, sizeof bits);
    return element == SIMCC_F16 ? sim_narrow_quietly(SIMCC_HALF_FORMAT, value, simcc_round_rn)
                                : bits;
}

static void convert_sums(unsigned count, enum simcc_element from, enum simcc_element to)
{
    uint32_t *sums = room.inputs[SIMCC_C].words;
    for (unsigned i = 0; i < count && from != to; i++)
        sums[i] = bits_of(float_of(sums[i], from), to);
}

static bool is_8_bit_float(enum simcc_element element)
{
    return element == SIMCC_E4M3 || element == SIMCC_E5M2;
}

/** Hopper makes halves of 8-bit floats. It multiplies the first two of every four, then the rest.
 */
static inline struct sim_factor factor_at(struct side side, unsigned line, unsigned depth,
                                          unsigned k)
{
    if (!is_8_bit_float(side.element))
        return sim_factor_of(side.element, side.matrix->words[line * depth + k]);
    const unsigned place = k % 16 / 2 * 4 + k / 16 * 2 + k % 2;
    const unsigned char bits = (unsigned char)side.matrix->words[line * depth + place];
    return sim_factor_of(SIMCC_F16, simcc_fp8_to_half(bits, side.element == SIMCC_E5M2));
}

/** nvcc makes WMMA's product of TF32 from instructions that are half as deep as they could be. */
static unsigned run_of(const struct sim_product *product)
{
    const unsigned most = sim_run_of_products(product->a);
    if (product->a == SIMCC_TF32 && (product->options & SIMCC_FROM_WMMA))
        return most / 2;
    return product->k < most ? product->k : most;
}

static void add_all_products(const struct sim_product *product, struct side left, struct side right,
                             bool in_half)
{
    const unsigned depth = product->k, run = run_of(product);
    for (unsigned i = 0; i < left.lines; i++)
        for (unsigned k = 0; k < depth; k++)
            room.rows[i * depth + k] = factor_at(left, i, depth, k);
    for (unsigned j = 0; j < right.lines; j++) {
        for (unsigned k = 0; k < depth; k++) {
            const struct sim_factor factor = factor_at(right, j, depth, k);
            room.columns[j / 4 * depth + k].significands[j % 4] = factor.significand;
            room.columns[j / 4 * depth + k].exponents[j % 4] = factor.exponent;
        }
    }
    for (unsigned i = 0; i < left.lines; i++)
        for (unsigned j = 0; j < right.lines; j += 4)
            for (unsigned k = 0; k < depth; k += run)
                sim_add_products(&room.inputs[SIMCC_C].words[i * right.lines + j],
                                 &room.rows[i * depth + k], &room.columns[j / 4 * depth + k], run,
                                 in_half);
}

static void multiply_floats(const struct sim_product *product, struct side left, struct side right)
{
    const unsigned count = product->m * product->n;
    const enum simcc_element sum = product->c == product->d ? product->c : SIMCC_F32;
    uint32_t *sums = room.inputs[SIMCC_C].words, added_last[MOST_SUMS / 2];
    const bool adds_last = is_8_bit_float(product->a);
    convert_sums(count, product->c, sum);
    if (adds_last) {
        memcpy(added_last, sums, sizeof added_last);
        memset(sums, 0, sizeof added_last);
    }
    add_all_products(product, left, right, sum == SIMCC_F16);
    for (unsigned i = 0; i < count && adds_last; i++)
        sums[i] = bits_of((double)float_of(sums[i], sum) + float_of(added_last[i], sum), sum);
    convert_sums(count, sum, product->d);
}

static void multiply(const struct sim_thread *lanes, const struct sim_product *product)
{
    const enum simcc_element elements[] = {product->a, product->b, product->c};
    for (enum simcc_operand operand = SIMCC_A; operand <= SIMCC_C; operand++) {
        const struct sim_layout layout = sim_layout_of(product, operand, elements[operand]);
        gather(lanes, operand, &layout);
    }
    const struct sim_layout result = sim_layout_of(product, SIMCC_C, product->d);
    const struct side sides[] = {{&room.inputs[SIMCC_A], product->m, product->a},
                                 {&room.inputs[SIMCC_B], product->n, product->b}};
    const struct side left = sides[result.lines_are_columns];
    const struct side right = sides[!result.lines_are_columns];
    if (product->d == SIMCC_S32)
        multiply_integers(product, left, right);
    else if (product->d == SIMCC_F64)
        multiply_doubles(product->k, left, right);
    else
        multiply_floats(product, left, right);
    scatter(lanes, &result);
}

/* ---- Four products of 8 x 8 x 4, each by two groups of four lanes that are 16 apart ---- */

static float element_of(const void *registers, unsigned index, enum simcc_element element)
{
    uint32_t bits = 0;
    const size_t bytes = sim_bits_of(element) / 8;
    memcpy(&bits, (const char *)registers + index * bytes, bytes);
    return float_of(bits, element);
}

static float fourfold_input(const struct sim_thread *group, enum simcc_operand operand,
                            unsigned line, unsigned k, bool is_across)
{
    const struct sim_thread *holder = &group[line / 4 * 16 + (is_across ? k : line % 4)];
    return element_of(request_of(holder)->multiplication.inputs[operand], is_across ? line % 4 : k,
                      SIMCC_F16);
}

/** Hopper has no tensor core for these, and uses ordinary floats. */
static void multiply_fourfold(const struct sim_thread *lanes, const struct sim_product *product)
{
    uint32_t *sums = room.inputs[SIMCC_C].words;
    for (unsigned lane = 0; lane < SIM_WARP_SIZE; lane++) {
        const struct sim_thread *group = &lanes[lane & 12];
        for (unsigned i = 0; i < 8; i++) {
            const bool of_halves = product->d == SIMCC_F16;
            const unsigned row = lane / 16 * 4 + (of_halves ? lane % 4 : (lane & 1) + (i & 2));
            const unsigned column = of_halves ? i : (i & 5) + (lane & 2);
            float terms[4];
            for (unsigned k = 0; k < 4; k++)
                terms[k] =
                    fourfold_input(group, SIMCC_A, row, k, product->options & SIMCC_A_ACROSS) *
                    fourfold_input(group, SIMCC_B, column, k, product->options & SIMCC_B_ACROSS);
            const float old =
                element_of(request_of(&lanes[lane])->multiplication.inputs[SIMCC_C], i, product->c);
            const float sum = of_halves ? old + (terms[0] + terms[1]) + (terms[2] + terms[3])
                                        : 0 + terms[0] + terms[1] + terms[2] + terms[3] + old;
            sums[lane * 8 + i] = bits_of(sum, product->d);
        }
    }
    const size_t bytes = sim_bits_of(product->d) / 8;
    for (unsigned i = 0; i < 8 * SIM_WARP_SIZE; i++)
        memcpy((char *)request_of(&lanes[i / 8])->result + i % 8 * bytes, &sums[i], bytes);
}

/* ---- The call ---- */

static void carry_out(struct sim_thread *lanes, unsigned present)
{
    const struct sim_product *product =
        &request_of(&lanes[__builtin_ctz(present)])->multiplication.product;
    if (present != ~0U) {
        SIM_EACH_LANE (lane, present)
            memset(request_of(&lanes[lane])->result, SIM_POISON,
                   product->m * product->n / SIM_WARP_SIZE * sim_bits_of(product->d) / 8);
        return;
    }
    if (sim_is_fourfold(product))
        multiply_fourfold(lanes, product);
    else
        multiply(lanes, product);
    SIM_ANNOUNCE(tensor_product, (lanes, product));
}

/** A listener may know where a NaN among the inputs was made, and mark those that come of it. */
static void announce_nans(float *sums, unsigned count, struct sim_call call)
{
    for (unsigned i = 0; i < count; i++) {
        if (!isnan(sums[i]))
            continue;
        struct sim_computation widening = {.bytes = sizeof *sums, .result = sums[i], .call = call};
        SIM_ANNOUNCE(not_finite, (&widening));
        sums[i] = (float)widening.result;
    }
}

void simcc_multiply(void *d, const void *a, const void *b, const void *c,
                    unsigned long long product)
{
    struct request request = {.multiplication = {sim_product_of(product), {a, b, c}, SIM_CALLER()},
                              .result = d};
    const struct sim_product *shape = &request.multiplication.product;
    request.collective = (struct sim_collective){
        shape->options & SIMCC_FROM_WMMA ? "mma_sync" : "mma.sync", carry_out, product};
    sim_calling_thread();
    sim_end_any_rehearsal();
    SIM_ANNOUNCE(tensor_inputs, (&request.multiplication));
    sim_meet_whole_warp(&request.collective, request.multiplication.call);
    if (shape->d == SIMCC_F32 && (sim_grid.detours & SIM_MARKED_NAN))
        announce_nans(d, shape->m * shape->n / SIM_WARP_SIZE, request.multiplication.call);
}
