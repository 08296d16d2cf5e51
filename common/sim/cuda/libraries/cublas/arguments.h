/** @file
 *  Arguments that cuBLAS refuses. Each gets cuBLAS's own status, and a finding. */
#pragma once
#include "cuda/libraries/cublas/blas.h"

#define SIM_COLUMN_MAJOR                                                                           \
    "cuBLAS is column-major: a leading dimension is the distance between two columns, so it is "   \
    "at least the number of rows. "
#define SIM_ROW_MAJOR_PRODUCT                                                                      \
    SIM_COLUMN_MAJOR "For C = A * B of row-major matrices, ask for B * A: pass n, m, k, then B "   \
                     "with n, A with k, and C with n"

/** Goes through a call's arguments. Only the first that is wrong is reported. */
struct sim_review {
    const char *call;
    const char *label;  /**< For the line that cuBLAS itself prints, or null if it prints none. */
    const char *advice; /**< On leading dimensions. */
    cublasStatus_t status;
};

/* @p position is the argument's number in that line. */
void sim_review_operation(struct sim_review *review, int position, const char *name,
                          cublasOperation_t operation);
void sim_review_size(struct sim_review *review, int position, const char *name, int64_t size);
void sim_review_step(struct sim_review *review, int position, const char *name, int64_t step);
/** The matrix of this @p letter has these @p rows and @p columns after its @p operation. */
void sim_review_ld(struct sim_review *review, int position, char letter, int64_t ld,
                   cublasOperation_t operation, int64_t rows, int64_t columns);

/** Reports that @p call fails with @p status, and returns that. */
cublasStatus_t sim_refuse_blas(const char *call, cublasStatus_t status, struct ww_phrase problem,
                               const char *advice);
/** For when sim_choose_arithmetic() has failed. */
cublasStatus_t sim_refuse_types(const struct sim_blas *work, cublasStatus_t status);
const char *sim_type_name(cudaDataType type);
