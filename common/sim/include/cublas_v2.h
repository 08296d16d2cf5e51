/** @file
 *  cuBLAS, as far as courses use it. simcc refuses any other of its functions, by name. */
#pragma once
#include "cuComplex.h"
#include "cuda_bf16.h"

#include <stdint.h>

#define CUBLAS_V2_H_
#define CUBLAS_API_H_
#define CUBLAS_VER_MAJOR 13
#define CUBLAS_VER_MINOR 0
#define CUBLAS_VER_PATCH 0
#define CUBLAS_VERSION 130000

typedef struct cublasContext *cublasHandle_t;

/** Each status's name, value and description. */
#define SIMCC_BLAS_STATUSES(X)                                                                     \
    X(CUBLAS_STATUS_SUCCESS, 0, "success")                                                         \
    X(CUBLAS_STATUS_NOT_INITIALIZED, 1, "the library was not initialized")                         \
    X(CUBLAS_STATUS_ALLOC_FAILED, 3, "the resource allocation failed")                             \
    X(CUBLAS_STATUS_INVALID_VALUE, 7,                                                              \
      "an unsupported value or parameter was passed to the function")                              \
    X(CUBLAS_STATUS_ARCH_MISMATCH, 8,                                                              \
      "the function requires an architectural feature absent from the device")                     \
    X(CUBLAS_STATUS_MAPPING_ERROR, 11, "an access to GPU memory space failed")                     \
    X(CUBLAS_STATUS_EXECUTION_FAILED, 13, "the function failed to launch on the GPU")              \
    X(CUBLAS_STATUS_INTERNAL_ERROR, 14, "an internal operation failed")                            \
    X(CUBLAS_STATUS_NOT_SUPPORTED, 15, "the requested functionality is not supported")             \
    X(CUBLAS_STATUS_LICENSE_ERROR, 16, "the license check failed")

#define SIMCC_ENUMERATOR(name, value, meaning) name = (value),
typedef enum { SIMCC_BLAS_STATUSES(SIMCC_ENUMERATOR) } cublasStatus_t, cublasStatus;
#undef SIMCC_ENUMERATOR

typedef enum {
    CUBLAS_OP_N,
    CUBLAS_OP_T,
    CUBLAS_OP_C,
    CUBLAS_OP_HERMITAN = 2,
    CUBLAS_OP_CONJG
} cublasOperation_t;
typedef enum {
    CUBLAS_FILL_MODE_LOWER,
    CUBLAS_FILL_MODE_UPPER,
    CUBLAS_FILL_MODE_FULL
} cublasFillMode_t;
typedef enum { CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT } cublasDiagType_t;
typedef enum { CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT } cublasSideMode_t;
typedef enum { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE } cublasPointerMode_t;
typedef enum { CUBLAS_ATOMICS_NOT_ALLOWED, CUBLAS_ATOMICS_ALLOWED } cublasAtomicsMode_t;
typedef cudaDataType cublasDataType_t;

/* Since Ampere, the choice among these changes nothing. */
#define SIMCC_EIGHT(suffix, a, b, c, d, e, f, g, h)                                                \
    CUBLAS_GEMM_ALGO##a##suffix, CUBLAS_GEMM_ALGO##b##suffix, CUBLAS_GEMM_ALGO##c##suffix,         \
        CUBLAS_GEMM_ALGO##d##suffix, CUBLAS_GEMM_ALGO##e##suffix, CUBLAS_GEMM_ALGO##f##suffix,     \
        CUBLAS_GEMM_ALGO##g##suffix, CUBLAS_GEMM_ALGO##h##suffix
typedef enum {
    CUBLAS_GEMM_DEFAULT = -1,
    CUBLAS_GEMM_DFALT = -1,
    SIMCC_EIGHT(, 0, 1, 2, 3, 4, 5, 6, 7),
    SIMCC_EIGHT(, 8, 9, 10, 11, 12, 13, 14, 15),
    SIMCC_EIGHT(, 16, 17, 18, 19, 20, 21, 22, 23),
    CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99,
    CUBLAS_GEMM_DFALT_TENSOR_OP = 99,
    SIMCC_EIGHT(_TENSOR_OP, 0, 1, 2, 3, 4, 5, 6, 7),
    SIMCC_EIGHT(_TENSOR_OP, 8, 9, 10, 11, 12, 13, 14, 15)
} cublasGemmAlgo_t;
#undef SIMCC_EIGHT

typedef enum {
    CUBLAS_DEFAULT_MATH,
    CUBLAS_TENSOR_OP_MATH,
    CUBLAS_PEDANTIC_MATH,
    CUBLAS_TF32_TENSOR_OP_MATH,
    CUBLAS_FP32_EMULATED_BF16X9_MATH,
    CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 16
} cublasMath_t;

typedef enum {
    CUBLAS_COMPUTE_16F = 64,
    CUBLAS_COMPUTE_16F_PEDANTIC,
    CUBLAS_COMPUTE_32F = 68,
    CUBLAS_COMPUTE_32F_PEDANTIC,
    CUBLAS_COMPUTE_64F,
    CUBLAS_COMPUTE_64F_PEDANTIC,
    CUBLAS_COMPUTE_32I,
    CUBLAS_COMPUTE_32I_PEDANTIC,
    CUBLAS_COMPUTE_32F_FAST_16F,
    CUBLAS_COMPUTE_32F_FAST_16BF,
    CUBLAS_COMPUTE_32F_FAST_TF32 = 77,
    CUBLAS_COMPUTE_32F_EMULATED_16BFX9
} cublasComputeType_t;

#ifdef __cplusplus
typedef __half simcc_blas_half;
extern "C" {
#else
typedef unsigned short simcc_blas_half;
#endif

/* ---- Handles ---- */

cublasStatus_t cublasCreate(cublasHandle_t *handle);
cublasStatus_t cublasDestroy(cublasHandle_t handle);
cublasStatus_t cublasGetVersion(cublasHandle_t handle, int *version);
cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void *workspace, size_t bytes);
const char *cublasGetStatusName(cublasStatus_t status);
const char *cublasGetStatusString(cublasStatus_t status);

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define SIMCC_BLAS_SETTINGS(X)                                                                     \
    X(Stream, cudaStream_t, stream)                                                                \
    X(PointerMode, cublasPointerMode_t, pointer_mode)                                              \
    X(MathMode, cublasMath_t, math_mode) X(AtomicsMode, cublasAtomicsMode_t, atomics_mode)
#define SIMCC_SETTING(Name, T, value)                                                              \
    cublasStatus_t cublasSet##Name(cublasHandle_t handle, T value);                                \
    cublasStatus_t cublasGet##Name(cublasHandle_t handle, T *value);
SIMCC_BLAS_SETTINGS(SIMCC_SETTING)
#undef SIMCC_SETTING

/* ---- Copies ---- */

#define SIMCC_VECTOR_COPY int n, int size, const void *x, int incx, void *y, int incy
#define SIMCC_MATRIX_COPY int rows, int columns, int size, const void *a, int lda, void *b, int ldb
#define SIMCC_COPIES(way)                                                                          \
    cublasStatus_t cublas##way##Vector(SIMCC_VECTOR_COPY);                                         \
    cublasStatus_t cublas##way##VectorAsync(SIMCC_VECTOR_COPY, cudaStream_t stream);               \
    cublasStatus_t cublas##way##Matrix(SIMCC_MATRIX_COPY);                                         \
    cublasStatus_t cublas##way##MatrixAsync(SIMCC_MATRIX_COPY, cudaStream_t stream);
SIMCC_COPIES(Set)
SIMCC_COPIES(Get)
#undef SIMCC_COPIES

/* ---- Arithmetic. The simulator defines each function under the heading that declares it here.
 * ---- */

#define SIMCC_BLAS(name, ...) cublasStatus_t cublas##name(cublasHandle_t handle, __VA_ARGS__)
#define SIMCC_X(T) int n, T *x, int incx
#define SIMCC_AXPY(P, T)                                                                           \
    SIMCC_BLAS(P##axpy, int n, const T *alpha, const T *x, int incx, T *y, int incy)
#define SIMCC_SCAL(P, T) SIMCC_BLAS(P##scal, int n, const T *alpha, T *x, int incx)
#define SIMCC_COPY(P, T) SIMCC_BLAS(P##copy, SIMCC_X(const T), T *y, int incy)
#define SIMCC_SWAP(P, T) SIMCC_BLAS(P##swap, SIMCC_X(T), T *y, int incy)
#define SIMCC_DOT_PRODUCT(P, T)                                                                    \
    SIMCC_BLAS(P##dot, SIMCC_X(const T), const T *y, int incy, T *result)
#define SIMCC_FOLD(name, T, Result) SIMCC_BLAS(name, SIMCC_X(const T), Result *result)

#define SIMCC_GEMV_START(T)                                                                        \
    cublasOperation_t trans, int m, int n, const T *alpha, const T *a, int lda
#define SIMCC_GEMV(P, T)                                                                           \
    SIMCC_BLAS(P##gemv, SIMCC_GEMV_START(T), const T *x, int incx, const T *beta, T *y, int incy)
#define SIMCC_GEMV_STRIDED(P, T)                                                                   \
    SIMCC_BLAS(P##gemvStridedBatched, SIMCC_GEMV_START(T), long long stride_a, const T *x,         \
               int incx, long long stride_x, const T *beta, T *y, int incy, long long stride_y,    \
               int batches)
#define SIMCC_GER(P, T)                                                                            \
    SIMCC_BLAS(P##ger, int m, int n, const T *alpha, const T *x, int incx, const T *y, int incy,   \
               T *a, int lda)
#define SIMCC_SIDES cublasOperation_t transa, cublasOperation_t transb, int m, int n
#define SIMCC_GEAM(P, T)                                                                           \
    SIMCC_BLAS(P##geam, SIMCC_SIDES, const T *alpha, const T *a, int lda, const T *beta,           \
               const T *b, int ldb, T *c, int ldc)

#define SIMCC_GEMM(P, T)                                                                           \
    SIMCC_BLAS(P##gemm, SIMCC_SIDES, int k, const T *alpha, const T *a, int lda, const T *b,       \
               int ldb, const T *beta, T *c, int ldc)
#define SIMCC_GEMM_BATCHED(P, T)                                                                   \
    SIMCC_BLAS(P##gemmBatched, SIMCC_SIDES, int k, const T *alpha, const T *const a[], int lda,    \
               const T *const b[], int ldb, const T *beta, T *const c[], int ldc, int batches)
#define SIMCC_GEMM_STRIDED(P, T)                                                                   \
    SIMCC_BLAS(P##gemmStridedBatched, SIMCC_SIDES, int k, const T *alpha, const T *a, int lda,     \
               long long stride_a, const T *b, int ldb, long long stride_b, const T *beta, T *c,   \
               int ldc, long long stride_c, int batches)
// NOLINTEND(bugprone-macro-parentheses)

/* In these the types are arguments. @p Compute is the type of the argument that says how. */
#define SIMCC_TYPED(Pointer, x) Pointer x, cudaDataType x##_type, int ld##x
#define SIMCC_GEMM_EX(Compute)                                                                     \
    SIMCC_BLAS(GemmEx, SIMCC_SIDES, int k, const void *alpha, SIMCC_TYPED(const void *, a),        \
               SIMCC_TYPED(const void *, b), const void *beta, SIMCC_TYPED(void *, c),             \
               Compute compute, cublasGemmAlgo_t algorithm)
#define SIMCC_GEMM_BATCHED_EX(Compute)                                                             \
    SIMCC_BLAS(GemmBatchedEx, SIMCC_SIDES, int k, const void *alpha,                               \
               SIMCC_TYPED(const void *const *, a), SIMCC_TYPED(const void *const *, b),           \
               const void *beta, SIMCC_TYPED(void *const *, c), int batches, Compute compute,      \
               cublasGemmAlgo_t algorithm)
#define SIMCC_GEMM_STRIDED_EX(Compute)                                                             \
    SIMCC_BLAS(GemmStridedBatchedEx, SIMCC_SIDES, int k, const void *alpha,                        \
               SIMCC_TYPED(const void *, a), long long stride_a, SIMCC_TYPED(const void *, b),     \
               long long stride_b, const void *beta, SIMCC_TYPED(void *, c), long long stride_c,   \
               int batches, Compute compute, cublasGemmAlgo_t algorithm)
#define SIMCC_SGEMM_EX                                                                             \
    SIMCC_BLAS(SgemmEx, SIMCC_SIDES, int k, const float *alpha, SIMCC_TYPED(const void *, a),      \
               SIMCC_TYPED(const void *, b), const float *beta, SIMCC_TYPED(void *, c))

#define SIMCC_PRODUCTS(P, T)                                                                       \
    SIMCC_GEMM(P, T);                                                                              \
    SIMCC_GEMM_BATCHED(P, T);                                                                      \
    SIMCC_GEMM_STRIDED(P, T)
#define SIMCC_ROUTINES(P, p, T)                                                                    \
    SIMCC_AXPY(P, T);                                                                              \
    SIMCC_SCAL(P, T);                                                                              \
    SIMCC_COPY(P, T);                                                                              \
    SIMCC_SWAP(P, T);                                                                              \
    SIMCC_DOT_PRODUCT(P, T);                                                                       \
    SIMCC_FOLD(P##nrm2, T, T);                                                                     \
    SIMCC_FOLD(P##asum, T, T);                                                                     \
    SIMCC_FOLD(I##p##amax, T, int);                                                                \
    SIMCC_FOLD(I##p##amin, T, int);                                                                \
    SIMCC_GEMV(P, T);                                                                              \
    SIMCC_GEMV_STRIDED(P, T);                                                                      \
    SIMCC_GER(P, T);                                                                               \
    SIMCC_GEAM(P, T);                                                                              \
    SIMCC_PRODUCTS(P, T)
SIMCC_ROUTINES(S, s, float);
SIMCC_ROUTINES(D, d, double);
SIMCC_PRODUCTS(H, simcc_blas_half);
SIMCC_SGEMM_EX;
SIMCC_GEMM_EX(cublasComputeType_t);
SIMCC_GEMM_BATCHED_EX(cublasComputeType_t);
SIMCC_GEMM_STRIDED_EX(cublasComputeType_t);
#undef SIMCC_ROUTINES
#undef SIMCC_PRODUCTS

#ifdef __cplusplus
}

/* Before CUDA 11, a data type said how to compute. C++ still has those forms. */
#define SIMCC_HOW                                                                                  \
    compute == CUDA_R_16F   ? CUBLAS_COMPUTE_16F                                                   \
    : compute == CUDA_R_64F ? CUBLAS_COMPUTE_64F                                                   \
    : compute == CUDA_R_32I ? CUBLAS_COMPUTE_32I                                                   \
                            : CUBLAS_COMPUTE_32F
static inline SIMCC_GEMM_EX(cudaDataType)
{
    return cublasGemmEx(handle, transa, transb, m, n, k, alpha, a, a_type, lda, b, b_type, ldb,
                        beta, c, c_type, ldc, SIMCC_HOW, algorithm);
}

static inline SIMCC_GEMM_BATCHED_EX(cudaDataType)
{
    return cublasGemmBatchedEx(handle, transa, transb, m, n, k, alpha, a, a_type, lda, b, b_type,
                               ldb, beta, c, c_type, ldc, batches, SIMCC_HOW, algorithm);
}

static inline SIMCC_GEMM_STRIDED_EX(cudaDataType)
{
    return cublasGemmStridedBatchedEx(handle, transa, transb, m, n, k, alpha, a, a_type, lda,
                                      stride_a, b, b_type, ldb, stride_b, beta, c, c_type, ldc,
                                      stride_c, batches, SIMCC_HOW, algorithm);
}
#undef SIMCC_HOW
#endif

/* The names under which NVIDIA's library has them. */
#define cublasCreate_v2 cublasCreate
#define cublasDestroy_v2 cublasDestroy
#define cublasGetVersion_v2 cublasGetVersion
#define cublasSetWorkspace_v2 cublasSetWorkspace
#define cublasSetStream_v2 cublasSetStream
#define cublasGetStream_v2 cublasGetStream
#define cublasSetPointerMode_v2 cublasSetPointerMode
#define cublasGetPointerMode_v2 cublasGetPointerMode
#define cublasSaxpy_v2 cublasSaxpy
#define cublasSscal_v2 cublasSscal
#define cublasScopy_v2 cublasScopy
#define cublasSswap_v2 cublasSswap
#define cublasSdot_v2 cublasSdot
#define cublasSnrm2_v2 cublasSnrm2
#define cublasSasum_v2 cublasSasum
#define cublasSgemv_v2 cublasSgemv
#define cublasSger_v2 cublasSger
#define cublasSgemm_v2 cublasSgemm
#define cublasDaxpy_v2 cublasDaxpy
#define cublasDscal_v2 cublasDscal
#define cublasDcopy_v2 cublasDcopy
#define cublasDswap_v2 cublasDswap
#define cublasDdot_v2 cublasDdot
#define cublasDnrm2_v2 cublasDnrm2
#define cublasDasum_v2 cublasDasum
#define cublasDgemv_v2 cublasDgemv
#define cublasDger_v2 cublasDger
#define cublasDgemm_v2 cublasDgemm
#define cublasIsamax_v2 cublasIsamax
#define cublasIsamin_v2 cublasIsamin
#define cublasIdamax_v2 cublasIdamax
#define cublasIdamin_v2 cublasIdamin

/* simcc declares here what a file uses and the simulator lacks. */
#ifdef SIMCC_REST_OF_CUBLAS
SIMCC_REST_OF_CUBLAS
#endif
