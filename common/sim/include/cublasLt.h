/** @file
 *  cuBLASLt's multiply, with a bias, ReLU or GELU after it. */
#pragma once
#include "cublas_v2.h"

typedef struct cublasLtContext *cublasLtHandle_t;
typedef struct simcc_lt_layout *cublasLtMatrixLayout_t;
typedef struct simcc_lt_multiply *cublasLtMatmulDesc_t;
typedef struct simcc_lt_preference *cublasLtMatmulPreference_t;

typedef struct {
    uint64_t data[8];
} cublasLtMatmulAlgo_t;

typedef struct {
    cublasLtMatmulAlgo_t algo;
    size_t workspaceSize;
    cublasStatus_t state;
    float wavesCount;
    int reserved[4];
} cublasLtMatmulHeuristicResult_t;

typedef enum {
    CUBLASLT_ORDER_COL,
    CUBLASLT_ORDER_ROW,
    CUBLASLT_ORDER_COL32,
    CUBLASLT_ORDER_COL4_4R2_8C,
    CUBLASLT_ORDER_COL32_2R_4R4
} cublasLtOrder_t;

typedef enum { CUBLASLT_POINTER_MODE_HOST, CUBLASLT_POINTER_MODE_DEVICE } cublasLtPointerMode_t;

typedef enum {
    CUBLASLT_EPILOGUE_DEFAULT = 1,
    CUBLASLT_EPILOGUE_RELU = 2,
    CUBLASLT_EPILOGUE_BIAS = 4,
    CUBLASLT_EPILOGUE_RELU_BIAS = 6,
    CUBLASLT_EPILOGUE_GELU = 32,
    CUBLASLT_EPILOGUE_GELU_BIAS = 36,
    CUBLASLT_EPILOGUE_RELU_AUX = 130,
    CUBLASLT_EPILOGUE_RELU_AUX_BIAS = 134,
    CUBLASLT_EPILOGUE_DRELU = 136,
    CUBLASLT_EPILOGUE_DRELU_BGRAD = 152,
    CUBLASLT_EPILOGUE_GELU_AUX = 160,
    CUBLASLT_EPILOGUE_GELU_AUX_BIAS = 164,
    CUBLASLT_EPILOGUE_DGELU = 192,
    CUBLASLT_EPILOGUE_DGELU_BGRAD = 208,
    CUBLASLT_EPILOGUE_BGRADA = 256,
    CUBLASLT_EPILOGUE_BGRADB = 512
} cublasLtEpilogue_t;

/* Each attribute's name, number and size. */
#define SIMCC_LAYOUT_ATTRIBUTES(X)                                                                 \
    X(CUBLASLT_MATRIX_LAYOUT_TYPE, 0, 4)                                                           \
    X(CUBLASLT_MATRIX_LAYOUT_ORDER, 1, 4)                                                          \
    X(CUBLASLT_MATRIX_LAYOUT_ROWS, 2, 8)                                                           \
    X(CUBLASLT_MATRIX_LAYOUT_COLS, 3, 8)                                                           \
    X(CUBLASLT_MATRIX_LAYOUT_LD, 4, 8)                                                             \
    X(CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, 5, 4)                                                    \
    X(CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, 6, 8)
#define SIMCC_MULTIPLY_ATTRIBUTES(X)                                                               \
    X(CUBLASLT_MATMUL_DESC_COMPUTE_TYPE, 0, 4)                                                     \
    X(CUBLASLT_MATMUL_DESC_SCALE_TYPE, 1, 4)                                                       \
    X(CUBLASLT_MATMUL_DESC_POINTER_MODE, 2, 4)                                                     \
    X(CUBLASLT_MATMUL_DESC_TRANSA, 3, 4)                                                           \
    X(CUBLASLT_MATMUL_DESC_TRANSB, 4, 4)                                                           \
    X(CUBLASLT_MATMUL_DESC_TRANSC, 5, 4)                                                           \
    X(CUBLASLT_MATMUL_DESC_EPILOGUE, 7, 4)                                                         \
    X(CUBLASLT_MATMUL_DESC_BIAS_POINTER, 8, 8)                                                     \
    X(CUBLASLT_MATMUL_DESC_BIAS_BATCH_STRIDE, 10, 8)                                               \
    X(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, 11, 8)                                            \
    X(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, 12, 8)                                                 \
    X(CUBLASLT_MATMUL_DESC_SM_COUNT_TARGET, 15, 4)                                                 \
    X(CUBLASLT_MATMUL_DESC_A_SCALE_POINTER, 17, 8)                                                 \
    X(CUBLASLT_MATMUL_DESC_B_SCALE_POINTER, 18, 8)                                                 \
    X(CUBLASLT_MATMUL_DESC_C_SCALE_POINTER, 19, 8)                                                 \
    X(CUBLASLT_MATMUL_DESC_D_SCALE_POINTER, 20, 8)                                                 \
    X(CUBLASLT_MATMUL_DESC_AMAX_D_POINTER, 21, 8)                                                  \
    X(CUBLASLT_MATMUL_DESC_FAST_ACCUM, 25, 1)                                                      \
    X(CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE, 26, 4)
#define SIMCC_PREFERENCE_ATTRIBUTES(X)                                                             \
    X(CUBLASLT_MATMUL_PREF_SEARCH_MODE, 0, 4)                                                      \
    X(CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, 1, 8)                                              \
    X(CUBLASLT_MATMUL_PREF_REDUCTION_SCHEME_MASK, 3, 4)                                            \
    X(CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES, 5, 4)                                            \
    X(CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES, 6, 4)                                            \
    X(CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES, 7, 4)                                            \
    X(CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES, 8, 4)

#define SIMCC_ENUMERATOR(name, number, bytes) name = (number),
typedef enum { SIMCC_LAYOUT_ATTRIBUTES(SIMCC_ENUMERATOR) } cublasLtMatrixLayoutAttribute_t;
typedef enum { SIMCC_MULTIPLY_ATTRIBUTES(SIMCC_ENUMERATOR) } cublasLtMatmulDescAttributes_t;
typedef enum { SIMCC_PREFERENCE_ATTRIBUTES(SIMCC_ENUMERATOR) } cublasLtMatmulPreferenceAttributes_t;
#undef SIMCC_ENUMERATOR

#ifdef __cplusplus
extern "C" {
#endif

cublasStatus_t cublasLtCreate(cublasLtHandle_t *handle);
cublasStatus_t cublasLtDestroy(cublasLtHandle_t handle);
size_t cublasLtGetVersion(void);
#define cublasLtGetStatusName cublasGetStatusName
#define cublasLtGetStatusString cublasGetStatusString

cublasStatus_t cublasLtMatrixLayoutCreate(cublasLtMatrixLayout_t *layout, cudaDataType type,
                                          uint64_t rows, uint64_t columns, int64_t ld);
cublasStatus_t cublasLtMatmulDescCreate(cublasLtMatmulDesc_t *multiply, cublasComputeType_t compute,
                                        cudaDataType scale);
cublasStatus_t cublasLtMatmulPreferenceCreate(cublasLtMatmulPreference_t *preference);

#define SIMCC_DESCRIPTOR(Name, Attribute)                                                          \
    cublasStatus_t cublasLt##Name##Destroy(cublasLt##Name##_t handle);                             \
    cublasStatus_t cublasLt##Name##SetAttribute(cublasLt##Name##_t handle, Attribute attribute,    \
                                                const void *value, size_t bytes);                  \
    cublasStatus_t cublasLt##Name##GetAttribute(cublasLt##Name##_t handle, Attribute attribute,    \
                                                void *value, size_t bytes, size_t *written);
SIMCC_DESCRIPTOR(MatrixLayout, cublasLtMatrixLayoutAttribute_t)
SIMCC_DESCRIPTOR(MatmulDesc, cublasLtMatmulDescAttributes_t)
SIMCC_DESCRIPTOR(MatmulPreference, cublasLtMatmulPreferenceAttributes_t)
#undef SIMCC_DESCRIPTOR

cublasStatus_t
cublasLtMatmulAlgoGetHeuristic(cublasLtHandle_t handle, cublasLtMatmulDesc_t multiply,
                               cublasLtMatrixLayout_t a_layout, cublasLtMatrixLayout_t b_layout,
                               cublasLtMatrixLayout_t c_layout, cublasLtMatrixLayout_t d_layout,
                               cublasLtMatmulPreference_t preference, int wanted,
                               cublasLtMatmulHeuristicResult_t results[], int *found);
cublasStatus_t cublasLtMatmul(cublasLtHandle_t handle, cublasLtMatmulDesc_t multiply,
                              const void *alpha, const void *a, cublasLtMatrixLayout_t a_layout,
                              const void *b, cublasLtMatrixLayout_t b_layout, const void *beta,
                              const void *c, cublasLtMatrixLayout_t c_layout, void *d,
                              cublasLtMatrixLayout_t d_layout,
                              const cublasLtMatmulAlgo_t *algorithm, void *workspace,
                              size_t workspace_bytes, cudaStream_t stream);

#ifdef __cplusplus
}
#endif
