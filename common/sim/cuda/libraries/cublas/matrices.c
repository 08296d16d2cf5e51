/** @file
 *  gemv, ger and geam. */
#include "cuda/libraries/cublas/arguments.h"

/** What each of these calls has. */
struct call {
    const char *name, *label;
    cudaDataType type;
    cublasHandle_t handle;
    const void *alpha;
};

static cublasStatus_t submit(struct call call, const struct sim_review *review,
                             struct sim_blas *work, const void *const *beta)
{
    const struct cublasContext *context = sim_blas_context(call.handle, call.name);
    if (!context || review->status)
        return context ? review->status : CUBLAS_STATUS_NOT_INITIALIZED;
    work->task.name = call.name;
    work->scalar_type = call.type;
    work->compute = call.type == CUDA_R_64F ? CUBLAS_COMPUTE_64F : CUBLAS_COMPUTE_32F;
    return work->a.rows > 0 && work->a.columns > 0 && work->d.columns > 0 && work->batches > 0
               ? sim_submit_blas(context, work, &call.alpha, beta)
               : CUBLAS_STATUS_SUCCESS;
}

struct strides {
    long long a, x, y;
    int batches;
};

/** As in cuBLAS 13, it refuses nothing but an operation or a leading dimension. */
static cublasStatus_t gemv(struct call call, cublasOperation_t trans, int m, int n, const void *a,
                           int lda, const void *x, int incx, const void *beta, void *y, int incy,
                           struct strides strides)
{
    SIM_HOST_CALL;
    struct sim_review review = {call.name,
                                .advice = SIM_COLUMN_MAJOR
                                "For a row-major A of m x n, pass CUBLAS_OP_T, n, m, and n as lda"};
    sim_review_operation(&review, 1, "trans", trans);
    sim_review_ld(&review, 6, 'A', lda, CUBLAS_OP_N, m, n);
    const int rows = trans ? n : m, columns = trans ? m : n;
    struct sim_blas work = {.routine = SIM_MULTIPLIES,
                            .a = sim_blas_matrix("A", a, call.type, trans, rows, columns, lda),
                            .b = sim_blas_vector("x", x, call.type, columns, incx),
                            .d = sim_blas_vector("y", y, call.type, rows, incy),
                            .batches = strides.batches};
    work.a.batch_step = strides.a;
    work.b.batch_step = strides.x;
    work.d.batch_step = strides.y;
    work.c = work.d;
    return submit(call, &review, &work, &beta);
}

static cublasStatus_t ger(struct call call, int m, int n, const void *x, int incx, const void *y,
                          int incy, void *a, int lda)
{
    SIM_HOST_CALL;
    struct sim_review review = {call.name, call.label,
                                .advice = SIM_COLUMN_MAJOR
                                "For a row-major A, swap m with n and x with y"};
    sim_review_size(&review, 1, "m", m);
    sim_review_size(&review, 2, "n", n);
    sim_review_step(&review, 5, "incx", incx);
    sim_review_step(&review, 7, "incy", incy);
    sim_review_ld(&review, 9, 'A', lda, CUBLAS_OP_N, m, n);
    const struct sim_matrix matrix = sim_blas_matrix("A", a, call.type, CUBLAS_OP_N, m, n, lda);
    const char *first = sim_blas_vector("y", y, call.type, n, incy).start;
    struct sim_blas work = {.routine = SIM_MULTIPLIES,
                            .a = sim_blas_vector("x", x, call.type, m, incx),
                            .b = sim_blas_matrix("y", first, call.type, CUBLAS_OP_N, 1, n, incy),
                            .c = matrix,
                            .d = matrix,
                            .beta.value = 1,
                            .batches = 1};
    return submit(call, &review, &work, NULL);
}

static bool is_zero_on_host(struct call call, const void *scalar)
{
    if (!scalar || simcc_locate(scalar, NULL, NULL) != SIMCC_HOST)
        return false;
    return call.type == CUDA_R_64F ? *(const double *)scalar == 0 : *(const float *)scalar == 0;
}

static cublasStatus_t geam(struct call call, SIMCC_SIDES, const void *a, int lda, const void *beta,
                           const void *b, int ldb, void *c, int ldc)
{
    SIM_HOST_CALL;
    struct sim_review review = {call.name, call.label,
                                .advice = SIM_COLUMN_MAJOR
                                "Here m and n are the sizes of C, and an input is "
                                "checked even if its factor is 0"};
    sim_review_operation(&review, 1, "transa", transa);
    sim_review_operation(&review, 2, "transb", transb);
    sim_review_size(&review, 3, "m", m);
    sim_review_size(&review, 4, "n", n);
    sim_review_ld(&review, 7, 'A', lda, transa, m, n);
    sim_review_ld(&review, 10, 'B', ldb, transb, m, n);
    sim_review_ld(&review, 12, 'C', ldc, CUBLAS_OP_N, m, n);
    if (!review.status &&
        ((a == c && (transa || lda != ldc) && !is_zero_on_host(call, call.alpha)) ||
         (b == c && (transb || ldb != ldc) && !is_zero_on_host(call, beta))))
        review.status = sim_refuse_blas(call.name, CUBLAS_STATUS_INVALID_VALUE,
                                        ww_phrase("C is also an input, in another layout"),
                                        "it cannot transpose in place: give C an array of its own");
    struct sim_blas work = {.a = sim_blas_matrix("A", a, call.type, transa, m, n, lda),
                            .c = sim_blas_matrix("B", b, call.type, transb, m, n, ldb),
                            .d = sim_blas_matrix("C", c, call.type, CUBLAS_OP_N, m, n, ldc),
                            .batches = 1};
    return submit(call, &review, &work, &beta);
}

#define DEFINE(heading, routine, label, type, ...)                                                 \
    heading                                                                                        \
    {                                                                                              \
        return routine((struct call){__func__, label, type, handle, alpha}, __VA_ARGS__);          \
    }
#define ROUTINES(P, T, type)                                                                       \
    DEFINE(SIMCC_GEMV(P, T), gemv, NULL, type, trans, m, n, a, lda, x, incx, beta, y, incy,        \
           (struct strides){.batches = 1})                                                         \
    DEFINE(SIMCC_GEMV_STRIDED(P, T), gemv, NULL, type, trans, m, n, a, lda, x, incx, beta, y,      \
           incy, (struct strides){stride_a, stride_x, stride_y, batches})                          \
    DEFINE(SIMCC_GER(P, T), ger, #P "GER", type, m, n, x, incx, y, incy, a, lda)                   \
    DEFINE(SIMCC_GEAM(P, T), geam, #P "GEAM", type, transa, transb, m, n, a, lda, beta, b, ldb, c, \
           ldc)
ROUTINES(S, float, CUDA_R_32F)
ROUTINES(D, double, CUDA_R_64F)
