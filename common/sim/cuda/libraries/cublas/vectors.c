/** @file
 *  Level 1: the routines on vectors. None refuses a size: with nothing to do, it does nothing. */
#include "cuda/libraries/cublas/blas.h"

static cublasStatus_t submit(cublasHandle_t handle, struct sim_blas work, const void *const *alpha)
{
    SIM_HOST_CALL;
    const struct cublasContext *context = sim_blas_context(handle, work.task.name);
    if (!context)
        return CUBLAS_STATUS_NOT_INITIALIZED;
    work.batches = 1;
    work.scalar_type = work.a.type;
    return work.a.rows || work.routine >= SIM_DOT ? sim_submit_blas(context, &work, alpha, NULL)
                                                  : CUBLAS_STATUS_SUCCESS;
}

#define TYPE_OF(x) (sizeof *(x) == sizeof(double) ? CUDA_R_64F : CUDA_R_32F)
#define VECTOR(x) sim_blas_vector(#x, x, TYPE_OF(x), n > 0 ? n : 0, inc##x)
/** The routines of one vector take it to be empty if it goes backwards. */
#define FORWARDS(x) sim_blas_vector(#x, x, TYPE_OF(x), n > 0 && inc##x > 0 ? n : 0, inc##x)
#define RESULT(type) sim_blas_vector("result", result, type, 1, 1)
#define ALPHA (&(const void *){alpha})

#define DEFINE(heading, scalar, ...)                                                               \
    heading                                                                                        \
    {                                                                                              \
        return submit(handle, (struct sim_blas){.task.name = __func__, __VA_ARGS__}, scalar);      \
    }
#define FOLD(name, T, Result, type, what)                                                          \
    DEFINE(SIMCC_FOLD(name, T, Result), NULL, .routine = (what), .a = FORWARDS(x),                 \
           .d = RESULT(type))

#define ROUTINES(P, p, T)                                                                          \
    DEFINE(SIMCC_AXPY(P, T), ALPHA, .a = VECTOR(x), .c = VECTOR(y), .d = VECTOR(y),                \
           .beta.value = 1)                                                                        \
    DEFINE(SIMCC_SCAL(P, T), ALPHA, .a = FORWARDS(x), .d = FORWARDS(x))                            \
    DEFINE(SIMCC_COPY(P, T), NULL, .a = VECTOR(x), .d = VECTOR(y), .alpha.value = 1)               \
    DEFINE(SIMCC_SWAP(P, T), NULL, .routine = SIM_SWAPS, .a = VECTOR(x), .d = VECTOR(y))           \
    DEFINE(SIMCC_DOT_PRODUCT(P, T), NULL, .routine = SIM_DOT, .a = VECTOR(x), .b = VECTOR(y),      \
           .d = RESULT(TYPE_OF(x)))                                                                \
    FOLD(P##nrm2, T, T, TYPE_OF(x), SIM_NORM)                                                      \
    FOLD(P##asum, T, T, TYPE_OF(x), SIM_ABSOLUTE_SUM)                                              \
    FOLD(I##p##amax, T, int, CUDA_R_32I, SIM_LARGEST)                                              \
    FOLD(I##p##amin, T, int, CUDA_R_32I, SIM_SMALLEST)
ROUTINES(S, s, float)
ROUTINES(D, d, double)
