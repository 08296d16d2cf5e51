/** @file
 *  What cuBLAS's work computes, once its operands have been checked. */
#pragma once
#include "core/rounding.h"
#include "cuda/libraries/cublas/blas.h"

#include <math.h>

/* Each does one batch, whose matrices are no lists and whose scalars have their values. */
void sim_blas_combine(const struct sim_blas *work);
void sim_blas_swap(const struct sim_blas *work);
void sim_blas_fold(const struct sim_blas *work);
void sim_blas_multiply(const struct sim_blas *work);

static inline enum simcc_format sim_format_of(cudaDataType type)
{
    return type == CUDA_R_16F ? SIMCC_HALF_FORMAT : SIMCC_BFLOAT16_FORMAT;
}

static inline double sim_element(const struct sim_matrix *matrix, int64_t row, int64_t column)
{
    const int64_t at = row * matrix->row_step + column * matrix->column_step;
    const void *start = matrix->start;
    switch (matrix->type) {
    case CUDA_R_32F:
        return ((const float *)start)[at];
    case CUDA_R_64F:
        return ((const double *)start)[at];
    case CUDA_R_32I:
        return ((const int32_t *)start)[at];
    case CUDA_R_8I:
        return ((const int8_t *)start)[at];
    default:
        return sim_widen_quietly(sim_format_of(matrix->type), ((const uint16_t *)start)[at]);
    }
}

static inline void sim_set_element(const struct sim_matrix *matrix, int64_t row, int64_t column,
                                   double value)
{
    const int64_t at = row * matrix->row_step + column * matrix->column_step;
    void *start = matrix->start;
    if (matrix->type == CUDA_R_32F)
        ((float *)start)[at] = (float)value;
    else if (matrix->type == CUDA_R_64F)
        ((double *)start)[at] = value;
    else if (matrix->type == CUDA_R_32I)
        ((uint32_t *)start)[at] = (uint32_t)(int64_t)fmod(value, 0x1p32);
    else
        ((uint16_t *)start)[at] =
            sim_narrow_quietly(sim_format_of(matrix->type), value, simcc_round_rn);
}

/** BLAS does not read what it multiplies by zero, so that may hold anything. */
static inline double sim_scaled(double scale, const struct sim_matrix *matrix, int64_t row,
                                int64_t column)
{
    return scale != 0 ? scale * sim_element(matrix, row, column) : 0;
}
