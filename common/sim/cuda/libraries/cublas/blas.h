/** @file
 *  One call of cuBLAS, as data. Every routine is one of a few sorts of work on strided matrices. */
#pragma once
#include "cublasLt.h"
#include "cuda/calls.h"
#include "cuda/tasks.h"

/** A vector has one column. Steps are in elements, and may be 0 or negative. */
struct sim_matrix {
    const char *name;
    char *start; /**< Its first element. In a list, a device array with each batch's instead. */
    cudaDataType type;
    int64_t rows, columns, row_step, column_step, batch_step;
    bool is_list;
};

struct sim_scalar {
    double value;
    const void *on_device; /**< If set, the value is read from there when the work runs. */
};

enum sim_routine {
    SIM_COMBINES,   /**< D = alpha A + beta C */
    SIM_MULTIPLIES, /**< D = alpha A B + beta C, and then the epilogue */
    SIM_SWAPS,      /**< A and D */
    /* These leave one number in D: */
    SIM_DOT,
    SIM_NORM,
    SIM_ABSOLUTE_SUM,
    SIM_LARGEST,
    SIM_SMALLEST
};

struct sim_blas {
    struct sim_task task;
    enum sim_routine routine;
    struct sim_matrix a, b, c, d, bias;
    struct sim_scalar alpha, beta;
    cudaDataType scalar_type;
    int batches;
    /** Of a product. One that ends in FAST_16F and its kin names what the tensor cores take. */
    cublasComputeType_t compute;
    cublasLtEpilogue_t epilogue;
    bool answers_host; /**< D is in host memory, and the call waits for it. */
};

struct cublasContext {
#define SIM_MEMBER(Name, T, member) T member;
    SIMCC_BLAS_SETTINGS(SIM_MEMBER)
#undef SIM_MEMBER
};

/** Null after it has been reported. */
struct cublasContext *sim_blas_context(cublasHandle_t handle, const char *call);

/** Takes the scalars as the pointer mode says, and runs the work or lets a capture take it. A
 *  pointer is left out where the work already has its value. */
cublasStatus_t sim_submit_blas(const struct cublasContext *context, struct sim_blas *work,
                               const void *const *alpha, const void *const *beta);

/** Sets the work's `compute` and `scalar_type`. Returns false if cuBLAS has no
 *  product of its types. */
bool sim_choose_arithmetic(struct sim_blas *work, cublasComputeType_t asked, cublasMath_t mode);

/* ---- Matrices ---- */

/** op(X), which has these @p rows and @p columns, of a column-major X. */
static inline struct sim_matrix sim_blas_matrix(const char *name, const void *start,
                                                cudaDataType type, cublasOperation_t operation,
                                                int64_t rows, int64_t columns, int64_t ld)
{
    return (struct sim_matrix){name,
                               (char *)start,
                               type,
                               rows,
                               columns,
                               operation ? ld : 1,
                               .column_step = operation ? 1 : ld};
}

static inline size_t sim_type_bytes(cudaDataType type)
{
    return type == CUDA_R_64F                          ? 8
           : type == CUDA_R_32F || type == CUDA_R_32I  ? 4
           : type == CUDA_R_16F || type == CUDA_R_16BF ? 2
                                                       : 1;
}

/** With a negative step, BLAS starts at the far end. */
static inline struct sim_matrix sim_blas_vector(const char *name, const void *start,
                                                cudaDataType type, int64_t length, int64_t step)
{
    const int64_t skipped = step < 0 && length > 0 ? (1 - length) * step : 0;
    return (struct sim_matrix){
        name,
        (char *)((uintptr_t)start +
                 skipped * sim_type_bytes(type)), // NOLINT(performance-no-int-to-ptr)
        type,
        length,
        1,
        .row_step = step};
}
