/** @file
 *  cublasSetVector and its kin, which are two-dimensional copies. */
#include "cuda/libraries/cublas/arguments.h"

/** @p stream is null for a call that waits. */
static cublasStatus_t copy(const char *call, SIMCC_MATRIX_COPY, enum cudaMemcpyKind kind,
                           const cudaStream_t *stream)
{
    SIM_HOST_CALL;
    const bool is_vector = strstr(call, "Vector");
    if (size <= 0 || lda <= 0 || ldb <= 0 || rows < 0 || columns < 0)
        return sim_refuse_blas(
            call,
            is_vector && columns < 0 ? CUBLAS_STATUS_MAPPING_ERROR : CUBLAS_STATUS_INVALID_VALUE,
            ww_phrase("a count is negative, or a size or distance is not positive"),
            "the counts come first, then sizeof(element), then each pointer with its distance");
    if (lda < rows || ldb < rows)
        return sim_refuse_blas(call, CUBLAS_STATUS_MAPPING_ERROR,
                               ww_phrase("a leading dimension is %d, but there are %d rows",
                                         lda < ldb ? lda : ldb, rows),
                               SIM_COLUMN_MAJOR "A row-major matrix has its columns as rows here");
    const size_t to_pitch = (size_t)ldb * size, from_pitch = (size_t)lda * size;
    size_t bytes = (size_t)rows * size, lines = (size_t)columns;
    const bool is_whole = lda == rows && ldb == rows;
    if (is_whole) {
        bytes *= lines;
        lines = 1;
    }
    return sim_copy_rows(call, b, is_whole ? bytes : to_pitch, a, is_whole ? bytes : from_pitch,
                         bytes, lines, kind, stream)
               ? CUBLAS_STATUS_MAPPING_ERROR
               : CUBLAS_STATUS_SUCCESS;
}

#define DEFINE(heading, ...)                                                                       \
    cublasStatus_t heading                                                                         \
    {                                                                                              \
        return copy(__func__, __VA_ARGS__);                                                        \
    }
#define COPIES(way, kind)                                                                          \
    DEFINE(cublas##way##Vector(SIMCC_VECTOR_COPY), 1, n, size, x, incx, y, incy, kind, NULL)       \
    DEFINE(cublas##way##VectorAsync(SIMCC_VECTOR_COPY, cudaStream_t stream), 1, n, size, x, incx,  \
           y, incy, kind, &stream)                                                                 \
    DEFINE(cublas##way##Matrix(SIMCC_MATRIX_COPY), rows, columns, size, a, lda, b, ldb, kind,      \
           NULL)                                                                                   \
    DEFINE(cublas##way##MatrixAsync(SIMCC_MATRIX_COPY, cudaStream_t stream), rows, columns, size,  \
           a, lda, b, ldb, kind, &stream)
COPIES(Set, cudaMemcpyHostToDevice)
COPIES(Get, cudaMemcpyDeviceToHost)
