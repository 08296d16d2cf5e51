/** @file
 *  Matrix products. Floats are added in the order of a plain loop, and what a GPU gives to its
 *  tensor cores is added as they do. So a kernel's results can equal these, as they can there. */
#include "core/tensor/sums.h"
#include "cuda/libraries/cublas/arithmetic.h"

/** A's rows and B's columns are copied into panels of so many, with their elements side by side. */
enum { PANEL = 8, LEAST_KEPT = 1 << 24 };

struct product {
    size_t rows, columns, depth; /**< The first two are rounded up to whole panels. */
    cublasComputeType_t compute;
    size_t element_bytes;
    void *a, *b, *sums; /**< The sums are by columns. */
};

static bool is_wide(const struct product *product)
{
    return product->element_bytes == sizeof(double);
}

static void *pack(const struct product *product, struct sim_matrix lines, size_t padded)
{
    void *panels = ww_new(padded * product->depth + 1, product->element_bytes);
    for (int64_t first = 0; first < lines.rows; first += PANEL) {
        for (int64_t k = 0; k < lines.columns; k++) {
            for (int64_t line = first; line < first + PANEL && line < lines.rows; line++) {
                const int64_t at = first * lines.columns + k * PANEL + line - first;
                if (is_wide(product))
                    ((double *)panels)[at] = sim_element(&lines, line, k);
                else
                    ((float *)panels)[at] = (float)sim_element(&lines, line, k);
            }
        }
    }
    return panels;
}

/** Defines a function that keeps a panel's rows of a few columns of sums in 8 vector registers. */
#define DEFINE_PRODUCT(name, T)                                                                    \
    static void name(const struct product *product)                                                \
    {                                                                                              \
        typedef T vector __attribute__((vector_size(16), may_alias));                              \
        enum { TALL = PANEL * sizeof(T) / sizeof(vector), WIDE = 8 / TALL };                       \
        const size_t depth = product->depth;                                                       \
        for (size_t column = 0; column < product->columns; column += WIDE) {                       \
            const T *b = (const T *)product->b + column / PANEL * PANEL * depth + column % PANEL;  \
            for (size_t row = 0; row < product->rows; row += PANEL) {                              \
                const vector *a = (const vector *)((const T *)product->a + row * depth);           \
                vector sums[8] = {0};                                                              \
                for (size_t k = 0; k < depth; k++) {                                               \
                    _Pragma("GCC unroll 8") for (int i = 0; i < 8; i++) sums[i] +=                 \
                        a[k * TALL + i % TALL] * b[k * PANEL + i / TALL];                          \
                }                                                                                  \
                _Pragma("GCC unroll 8") for (int i = 0; i < 8; i++)(                               \
                    (vector *)product                                                              \
                        ->sums)[((column + i / TALL) * product->rows + row) / PANEL * TALL +       \
                                i % TALL] = sums[i];                                               \
            }                                                                                      \
        }                                                                                          \
    }
DEFINE_PRODUCT(multiply_floats, float)
DEFINE_PRODUCT(multiply_doubles, double)

/* ---- On tensor cores ---- */

static enum simcc_element input_of(cublasComputeType_t compute)
{
    return compute == CUBLAS_COMPUTE_32F_FAST_TF32   ? SIMCC_TF32
           : compute == CUBLAS_COMPUTE_32F_FAST_16BF ? SIMCC_BF16
                                                     : SIMCC_F16;
}

static struct sim_factor factor_of(float value, enum simcc_element element)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    if (element == SIMCC_TF32) // To the nearest, and of two to the even one.
        bits = isnan(value) ? INT32_MAX : bits + 0xfff + (bits >> 13 & 1);
    else
        bits = sim_narrow_quietly(element == SIMCC_F16 ? SIMCC_HALF_FORMAT : SIMCC_BFLOAT16_FORMAT,
                                  value, simcc_round_rn);
    return sim_factor_of(element, bits);
}

/** Fills @p sums with four rows of one column. */
static void add_all_runs(float *sums, const struct product *product,
                         const struct sim_factor *column, const struct sim_factors *rows)
{
    const size_t run = sim_run_of_products(input_of(product->compute)), depth = product->depth;
    const bool in_half = product->compute == CUBLAS_COMPUTE_16F;
    uint32_t bits[4] = {0};
    for (size_t k = 0; k < depth; k += run)
        sim_add_products(bits, column + k, rows + k, (unsigned)(depth - k < run ? depth - k : run),
                         in_half);
    memcpy(sums, bits, sizeof bits);
    for (int i = 0; i < 4 && in_half; i++)
        sums[i] = sim_widen_quietly(SIMCC_HALF_FORMAT, (unsigned short)bits[i]);
}

static void multiply_on_tensor_cores(const struct product *product)
{
    const enum simcc_element element = input_of(product->compute);
    const size_t depth = product->depth;
    const float *a = product->a, *b = product->b;
    struct sim_factors *rows = ww_new(product->rows / 4 * depth + 1, sizeof *rows);
    struct sim_factor *columns = ww_new(PANEL * depth + 1, sizeof *columns);
    for (size_t row = 0; row < product->rows; row++) {
        for (size_t k = 0; k < depth; k++) {
            const struct sim_factor factor =
                factor_of(a[(row / PANEL * depth + k) * PANEL + row % PANEL], element);
            rows[row / 4 * depth + k].significands[row % 4] = factor.significand;
            rows[row / 4 * depth + k].exponents[row % 4] = factor.exponent;
        }
    }
    for (size_t first = 0; first < product->columns; first += PANEL) {
        for (size_t i = 0; i < PANEL * depth; i++)
            columns[i % PANEL * depth + i / PANEL] = factor_of(b[first * depth + i], element);
        for (size_t row = 0; row < product->rows; row += 4)
            for (size_t j = 0; j < PANEL; j++)
                add_all_runs((float *)product->sums + (first + j) * product->rows + row, product,
                             columns + j * depth, rows + row / 4 * depth);
    }
    free(rows);
    free(columns);
}

/* ---- The whole product ---- */

static void release(struct product *product)
{
    free(product->a);
    free(product->b);
    free(product->sums);
}

static bool is_same(const struct product *old, const struct product *new)
{
    const size_t line = new->depth *new->element_bytes;
    return old->sums && old->rows == new->rows && old->columns == new->columns &&
           old->depth == new->depth && old->compute == new->compute &&
           old->element_bytes == new->element_bytes &&memcmp(old->a, new->a, new->rows *line) ==
               0 &&
           memcmp(old->b, new->b, new->columns *line) == 0;
}

/** A timing loop makes one large product many times, so the last is kept. */
static struct product kept;

static void add_up(struct product *product)
{
    const size_t bytes = product->rows * product->columns * product->element_bytes;
    product->sums = ww_resize(NULL, bytes + 1, 1);
    if (is_same(&kept, product))
        memcpy(product->sums, kept.sums, bytes);
    else if (is_wide(product))
        multiply_doubles(product);
    else if (product->compute == CUBLAS_COMPUTE_32F)
        multiply_floats(product);
    else
        multiply_on_tensor_cores(product);
}

static double finish(const struct sim_blas *work, double sum, int64_t row, int64_t column)
{
    double value = work->alpha.value * sum + sim_scaled(work->beta.value, &work->c, row, column);
    if (work->epilogue & CUBLASLT_EPILOGUE_BIAS)
        value += sim_element(&work->bias, row, 0);
    if (work->epilogue & CUBLASLT_EPILOGUE_GELU)
        return value / 2 * (1 + tanh(sqrt(2 / M_PI) * (value + 0.044715 * value * value * value)));
    return (work->epilogue & CUBLASLT_EPILOGUE_RELU) && value < 0 ? 0 : value;
}

/** A GPU adds these up as trees, which a double is as exact as. */
static void multiply_vector(const struct sim_blas *work, int64_t depth)
{
    const struct sim_matrix *a = &work->a;
    double *sums = ww_new((size_t)a->rows, sizeof *sums);
    const bool by_rows = a->row_step != 1;
    for (int64_t outer = 0; outer < (by_rows ? a->rows : depth); outer++) {
        for (int64_t inner = 0; inner < (by_rows ? depth : a->rows); inner++) {
            const int64_t row = by_rows ? outer : inner, k = by_rows ? inner : outer;
            sums[row] += sim_element(a, row, k) * sim_element(&work->b, k, 0);
        }
    }
    for (int64_t row = 0; row < a->rows; row++)
        sim_set_element(&work->d, row, 0, finish(work, sums[row], row, 0));
    free(sums);
}

static size_t in_panels(int64_t lines)
{
    return ((size_t)lines + PANEL - 1) / PANEL * PANEL;
}

void sim_blas_multiply(const struct sim_blas *work)
{
    const struct sim_matrix *d = &work->d;
    struct sim_matrix a = work->a, b = work->b;
    a.columns = work->alpha.value != 0 ? a.columns : 0;
    if (d->columns == 1) {
        multiply_vector(work, a.columns);
        return;
    }
    b = (struct sim_matrix){
        b.name, b.start, b.type, b.columns, a.columns, b.column_step, .column_step = b.row_step};
    // Integers are exact as doubles.
    const bool needs_doubles =
        work->compute == CUBLAS_COMPUTE_64F || work->compute == CUBLAS_COMPUTE_32I;
    struct product product = {in_panels(d->rows), in_panels(d->columns), (size_t)a.columns,
                              work->compute,
                              .element_bytes = needs_doubles ? sizeof(double) : sizeof(float)};
    product.a = pack(&product, a, product.rows);
    product.b = pack(&product, b, product.columns);
    add_up(&product);
    const struct sim_matrix sums =
        sim_blas_matrix(NULL, product.sums, needs_doubles ? CUDA_R_64F : CUDA_R_32F, CUBLAS_OP_N,
                        d->rows, d->columns, (int64_t)product.rows);
    for (int64_t column = 0; column < d->columns; column++)
        for (int64_t row = 0; row < d->rows; row++)
            sim_set_element(d, row, column,
                            finish(work, sim_element(&sums, row, column), row, column));
    const bool is_large = product.rows * product.columns * product.depth >= LEAST_KEPT;
    release(is_large ? &kept : &product);
    kept = is_large ? product : kept;
}
