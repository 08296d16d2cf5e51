#include "cuda/libraries/cublas/arithmetic.h"

void sim_blas_combine(const struct sim_blas *work)
{
    enum { TILE = 32 }; // One side may be transposed.
    const struct sim_matrix *d = &work->d;
    const double alpha = work->alpha.value, beta = work->beta.value;
    for (int64_t first = 0; first < d->columns; first += TILE) {
        const int64_t end = first + TILE < d->columns ? first + TILE : d->columns;
        for (int64_t row = 0; row < d->rows; row++) {
            for (int64_t column = first; column < end; column++) {
                const double scaled = sim_scaled(alpha, &work->a, row, column);
                sim_set_element(d, row, column,
                                beta != 0 ? scaled + beta * sim_element(&work->c, row, column)
                                          : scaled);
            }
        }
    }
}

void sim_blas_swap(const struct sim_blas *work)
{
    for (int64_t row = 0; row < work->a.rows; row++) {
        const double x = sim_element(&work->a, row, 0);
        sim_set_element(&work->a, row, 0, sim_element(&work->d, row, 0));
        sim_set_element(&work->d, row, 0, x);
    }
}

/** Counted from 1. Of equal ones it is the first. */
static double place_of_extreme(const struct sim_matrix *x, bool is_largest)
{
    int64_t best = 0;
    for (int64_t row = 1; row < x->rows; row++) {
        const double size = fabs(sim_element(x, row, 0)), record = fabs(sim_element(x, best, 0));
        best = (is_largest ? size > record : size < record) ? row : best;
    }
    return x->rows ? (double)best + 1 : 0;
}

/** A long double is as exact as a GPU's tree of sums, and no square of a double overflows it. */
static double sum_of(const struct sim_blas *work)
{
    long double sum = 0;
    for (int64_t row = 0; row < work->a.rows; row++) {
        const long double x = sim_element(&work->a, row, 0);
        sum += work->routine == SIM_DOT    ? x * sim_element(&work->b, row, 0)
               : work->routine == SIM_NORM ? x * x
                                           : fabsl(x);
    }
    return (double)(work->routine == SIM_NORM ? sqrtl(sum) : sum);
}

void sim_blas_fold(const struct sim_blas *work)
{
    sim_set_element(&work->d, 0, 0,
                    work->routine >= SIM_LARGEST
                        ? place_of_extreme(&work->a, work->routine == SIM_LARGEST)
                        : sum_of(work));
}
