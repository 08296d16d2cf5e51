/** @file
 *  gemm, in all its forms. */
#include "cuda/libraries/cublas/arguments.h"

struct given {
    const void *start;
    cudaDataType type;
    int ld;
    long long stride;
};

struct gemm {
    const char *name, *label;
    int positions[3]; /**< Of the leading dimensions, in cuBLAS's own complaint. */
    struct given a, b, c;
    cublasComputeType_t compute;
    int batches;
    bool has_lists;
};

static struct sim_matrix matrix_of(const struct gemm *call, const char *name, struct given given,
                                   cublasOperation_t operation, int rows, int columns)
{
    struct sim_matrix matrix =
        sim_blas_matrix(name, given.start, given.type, operation, rows, columns, given.ld);
    matrix.batch_step = given.stride;
    matrix.is_list = call->has_lists;
    return matrix;
}

static cublasStatus_t review_sizes(const struct gemm *call, SIMCC_SIDES, int k)
{
    struct sim_review review = {call->name, call->label, .advice = SIM_ROW_MAJOR_PRODUCT};
    sim_review_operation(&review, 1, "transa", transa);
    sim_review_operation(&review, 2, "transb", transb);
    sim_review_size(&review, 3, "m", m);
    sim_review_size(&review, 4, "n", n);
    sim_review_size(&review, 5, "k", k);
    sim_review_ld(&review, call->positions[0], 'A', call->a.ld, transa, m, k);
    sim_review_ld(&review, call->positions[1], 'B', call->b.ld, transb, k, n);
    sim_review_ld(&review, call->positions[2], 'C', call->c.ld, CUBLAS_OP_N, m, n);
    sim_review_size(&review, call->positions[2] + 1, "the number of batches", call->batches);
    return review.status;
}

static cublasStatus_t gemm(cublasHandle_t handle, SIMCC_SIDES, int k, const void *alpha,
                           const void *beta, struct gemm call)
{
    SIM_HOST_CALL;
    const struct cublasContext *context = sim_blas_context(handle, call.name);
    const cublasStatus_t status =
        context ? review_sizes(&call, transa, transb, m, n, k) : CUBLAS_STATUS_NOT_INITIALIZED;
    if (status || !m || !n || !call.batches)
        return status;
    const struct sim_matrix c = matrix_of(&call, "C", call.c, CUBLAS_OP_N, m, n);
    struct sim_blas work = {.task.name = call.name,
                            .routine = SIM_MULTIPLIES,
                            .a = matrix_of(&call, "A", call.a, transa, m, k),
                            .b = matrix_of(&call, "B", call.b, transb, k, n),
                            .c = c,
                            .d = c,
                            .batches = call.batches};
    if (!sim_choose_arithmetic(&work, call.compute, context->math_mode))
        return sim_refuse_types(&work, CUBLAS_STATUS_NOT_SUPPORTED);
    if (work.compute == CUBLAS_COMPUTE_32I && (call.a.ld % 4 || call.b.ld % 4))
        return sim_refuse_blas(call.name, CUBLAS_STATUS_NOT_SUPPORTED,
                               ww_phrase("lda or ldb is no multiple of 4"),
                               "pad the columns of a matrix of bytes to a multiple of 4");
    return sim_submit_blas(context, &work, &alpha, &beta);
}

#define DEFINE(heading, ...)                                                                       \
    heading                                                                                        \
    {                                                                                              \
        return gemm(handle, transa, transb, m, n, k, alpha, beta,                                  \
                    (struct gemm){__func__, __VA_ARGS__});                                         \
    }
#define PLAIN(a_type, b_type, c_type)                                                              \
    {a, a_type, lda, 0}, {b, b_type, ldb, 0},                                                      \
    {                                                                                              \
        c, c_type, ldc, 0                                                                          \
    }
#define STRIDED(a_type, b_type, c_type)                                                            \
    {a, a_type, lda, stride_a}, {b, b_type, ldb, stride_b},                                        \
    {                                                                                              \
        c, c_type, ldc, stride_c                                                                   \
    }

#define PRODUCTS(P, T, type, compute)                                                              \
    DEFINE(SIMCC_GEMM(P, T), #P "GEMM", {8, 10, 13}, PLAIN(type, type, type), compute, 1, false)   \
    DEFINE(SIMCC_GEMM_BATCHED(P, T), #P "gemmBatched", {8, 10, 13}, PLAIN(type, type, type),       \
           compute, batches, true)                                                                 \
    DEFINE(SIMCC_GEMM_STRIDED(P, T), #P "gemmStridedBatched", {8, 10, 13},                         \
           STRIDED(type, type, type), compute, batches, false)
PRODUCTS(S, float, CUDA_R_32F, CUBLAS_COMPUTE_32F)
PRODUCTS(D, double, CUDA_R_64F, CUBLAS_COMPUTE_64F)
PRODUCTS(H, simcc_blas_half, CUDA_R_16F, CUBLAS_COMPUTE_16F)

#pragma GCC diagnostic ignored "-Wunused-parameter" // The algorithm.

DEFINE(SIMCC_SGEMM_EX, "SGEMM_EX ", {8, 10, 13}, PLAIN(a_type, b_type, c_type), CUBLAS_COMPUTE_32F,
       1, false)
DEFINE(SIMCC_GEMM_EX(cublasComputeType_t), "GEMM_EX ", {9, 12, 16}, PLAIN(a_type, b_type, c_type),
       compute, 1, false)
DEFINE(SIMCC_GEMM_BATCHED_EX(cublasComputeType_t), "GEMM_EX ", {9, 12, 16},
       PLAIN(a_type, b_type, c_type), compute, batches, true)
DEFINE(SIMCC_GEMM_STRIDED_EX(cublasComputeType_t), "GEMM_EX ", {9, 13, 18},
       STRIDED(a_type, b_type, c_type), compute, batches, false)
