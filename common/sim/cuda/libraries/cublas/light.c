/** @file
 *  cuBLASLt. Each of its descriptors is a row of numbered attributes. */
#include "cuda/handles.h"
#include "cuda/libraries/cublas/arguments.h"

enum { ATTRIBUTES = 32, PLAIN_EPILOGUES = 39 };

#define SIZE(name, number, bytes) [name] = (bytes),
static struct kind {
    struct sim_handles handles;
    unsigned char sizes[ATTRIBUTES];
} layouts = {{"a matrix layout", .release = free}, {SIMCC_LAYOUT_ATTRIBUTES(SIZE)}},
  multiplies = {{"a matmul descriptor", .release = free}, {SIMCC_MULTIPLY_ATTRIBUTES(SIZE)}},
  preferences = {{"a matmul preference", .release = free}, {SIMCC_PREFERENCE_ATTRIBUTES(SIZE)}},
  contexts = {.handles = {"a cuBLASLt handle", .release = free}};

/* ---- Descriptors ---- */

static cublasStatus_t create(struct kind *kind, void *handle, const int64_t values[ATTRIBUTES])
{
    SIM_HOST_CALL;
    if (!handle)
        return CUBLAS_STATUS_INVALID_VALUE;
    void *made = sim_new_handle(&kind->handles, memcpy(ww_new(ATTRIBUTES, sizeof *values), values,
                                                       ATTRIBUTES * sizeof *values));
    memcpy(handle, &made, sizeof made);
    return CUBLAS_STATUS_SUCCESS;
}

static cublasStatus_t destroy(struct kind *kind, const void *handle)
{
    SIM_HOST_CALL;
    return !handle || sim_destroy_handle(&kind->handles, handle) ? CUBLAS_STATUS_SUCCESS
                                                                 : CUBLAS_STATUS_INVALID_VALUE;
}

static cublasStatus_t move_attribute(const char *call, const struct kind *kind, const void *handle,
                                     unsigned attribute, void *value, size_t bytes, bool sets)
{
    SIM_HOST_CALL;
    int64_t *values = sim_object_of(&kind->handles, handle);
    if (!values || attribute >= ATTRIBUTES || !kind->sizes[attribute] || !value)
        return CUBLAS_STATUS_INVALID_VALUE;
    if (bytes != kind->sizes[attribute])
        return sim_refuse_blas(
            call, CUBLAS_STATUS_INVALID_VALUE,
            ww_phrase("this attribute has %d bytes, and it is given %zu", kind->sizes[attribute],
                      bytes),
            "pass the address and the size of a variable of the documented type");
    memcpy(sets ? &values[attribute] : value, sets ? value : &values[attribute], bytes);
    return CUBLAS_STATUS_SUCCESS;
}

#define DEFINE(heading, ...)                                                                       \
    cublasStatus_t heading                                                                         \
    {                                                                                              \
        return __VA_ARGS__;                                                                        \
    }
#define DESCRIPTOR(Name, Attribute, kind)                                                          \
    DEFINE(cublasLt##Name##Destroy(cublasLt##Name##_t handle), destroy(&(kind), handle))           \
    DEFINE(cublasLt##Name##SetAttribute(cublasLt##Name##_t handle, Attribute attribute,            \
                                        const void *value, size_t bytes),                          \
           move_attribute(__func__, &(kind), handle, attribute, (void *)value, bytes, true))       \
    cublasStatus_t cublasLt##Name##GetAttribute(cublasLt##Name##_t handle, Attribute attribute,    \
                                                void *value, size_t bytes, size_t *written)        \
    {                                                                                              \
        if (written && (unsigned)attribute < ATTRIBUTES)                                           \
            *written = (kind).sizes[attribute];                                                    \
        return written && !bytes                                                                   \
                   ? CUBLAS_STATUS_SUCCESS                                                         \
                   : move_attribute(__func__, &(kind), handle, attribute, value, bytes, false);    \
    }
DESCRIPTOR(MatrixLayout, cublasLtMatrixLayoutAttribute_t, layouts)
DESCRIPTOR(MatmulDesc, cublasLtMatmulDescAttributes_t, multiplies)
DESCRIPTOR(MatmulPreference, cublasLtMatmulPreferenceAttributes_t, preferences)

#define VALUES(...) ((const int64_t[ATTRIBUTES]){__VA_ARGS__})
#define OF_LAYOUT(name) CUBLASLT_MATRIX_LAYOUT_##name
#define OF_MULTIPLY(name) CUBLASLT_MATMUL_DESC_##name

DEFINE(cublasLtCreate(cublasLtHandle_t *handle), create(&contexts, handle, VALUES(0)))
DEFINE(cublasLtDestroy(cublasLtHandle_t handle), destroy(&contexts, handle))
DEFINE(cublasLtMatmulPreferenceCreate(cublasLtMatmulPreference_t *handle),
       create(&preferences, handle, VALUES(0)))
DEFINE(cublasLtMatrixLayoutCreate(cublasLtMatrixLayout_t *handle, cudaDataType type, uint64_t rows,
                                  uint64_t columns, int64_t ld),
       create(&layouts, handle,
              VALUES(type, CUBLASLT_ORDER_COL, (int64_t)rows, (int64_t)columns, ld, 1)))
DEFINE(cublasLtMatmulDescCreate(cublasLtMatmulDesc_t *handle, cublasComputeType_t compute,
                                cudaDataType scale),
       create(&multiplies, handle,
              VALUES(compute, scale, [OF_MULTIPLY(EPILOGUE)] = CUBLASLT_EPILOGUE_DEFAULT,
                     [OF_MULTIPLY(BIAS_DATA_TYPE)] = UINT32_MAX)))

size_t cublasLtGetVersion(void)
{
    return CUBLAS_VERSION;
}

/* ---- The multiply ---- */

static struct sim_matrix matrix_of(struct sim_review *review, const char *name,
                                   const int64_t *layout, bool is_transposed)
{
    if (layout[OF_LAYOUT(ORDER)] > CUBLASLT_ORDER_ROW)
        sim_cannot_run("%s with a tiled order", review->call);
    const int64_t rows = layout[is_transposed ? OF_LAYOUT(COLS) : OF_LAYOUT(ROWS)];
    const int64_t columns = layout[is_transposed ? OF_LAYOUT(ROWS) : OF_LAYOUT(COLS)];
    const cublasOperation_t operation =
        is_transposed != (layout[OF_LAYOUT(ORDER)] == CUBLASLT_ORDER_ROW);
    sim_review_ld(review, 0, *name, layout[OF_LAYOUT(LD)], operation, rows, columns);
    struct sim_matrix matrix = sim_blas_matrix(name, NULL, (cudaDataType)layout[OF_LAYOUT(TYPE)],
                                               operation, rows, columns, layout[OF_LAYOUT(LD)]);
    matrix.batch_step = layout[OF_LAYOUT(STRIDED_BATCH_OFFSET)];
    return matrix;
}

static cublasStatus_t check_sizes(const struct sim_blas *work, const int64_t *const *given)
{
    const struct sim_matrix *a = &work->a, *b = &work->b, *c = &work->c, *d = &work->d;
    if (a->columns != b->rows || a->rows != d->rows || b->columns != d->columns ||
        c->rows != d->rows || c->columns != d->columns)
        return sim_refuse_blas(work->task.name, CUBLAS_STATUS_INVALID_VALUE,
                               ww_phrase("%" PRId64 " x %" PRId64 " times %" PRId64 " x %" PRId64
                                         " does not make %" PRId64 " x %" PRId64,
                                         a->rows, a->columns, b->rows, b->columns, d->rows,
                                         d->columns),
                               "a layout gives the rows and columns as they are stored, before any "
                               "transpose, and is column-major unless its order is set");
    for (int i = 0; i < 3; i++)
        if (given[i][OF_LAYOUT(BATCH_COUNT)] != work->batches)
            return sim_refuse_blas(work->task.name, CUBLAS_STATUS_INVALID_VALUE,
                                   ww_phrase("its layouts have different numbers of batches"),
                                   "set the count in each; an offset of 0 reuses one matrix");
    return CUBLAS_STATUS_SUCCESS;
}

static void take_epilogue(struct sim_blas *work, const int64_t *how)
{
    work->epilogue = (cublasLtEpilogue_t)how[OF_MULTIPLY(EPILOGUE)];
    bool has_scales = false;
    for (int i = OF_MULTIPLY(A_SCALE_POINTER); i <= OF_MULTIPLY(AMAX_D_POINTER); i++)
        has_scales |= how[i] != 0;
    if ((work->epilogue & ~PLAIN_EPILOGUES) || has_scales ||
        how[OF_MULTIPLY(POINTER_MODE)] > CUBLASLT_POINTER_MODE_DEVICE)
        sim_cannot_run("%s with a gradient, a second output or scales", work->task.name);
    if (!(work->epilogue & CUBLASLT_EPILOGUE_BIAS))
        return;
    const int64_t type = how[OF_MULTIPLY(BIAS_DATA_TYPE)];
    void *bias;
    memcpy(&bias, &how[OF_MULTIPLY(BIAS_POINTER)], sizeof bias);
    work->bias = sim_blas_vector(
        "bias", bias, type == UINT32_MAX ? work->d.type : (cudaDataType)type, work->d.rows, 1);
    work->bias.batch_step = how[OF_MULTIPLY(BIAS_BATCH_STRIDE)];
}

/** Fills in all but the pointers. */
static cublasStatus_t plan(struct sim_blas *work, const int64_t *how,
                           const cublasLtMatrixLayout_t handles[4])
{
    const int64_t *given[4];
    bool has_all = how;
    for (int i = 0; i < 4; i++)
        has_all &= (given[i] = sim_object_of(&layouts.handles, handles[i])) != NULL;
    if (!has_all)
        return sim_refuse_blas(work->task.name, CUBLAS_STATUS_INVALID_VALUE,
                               ww_phrase("it lacks a descriptor"), "create each one first");
    struct sim_review review = {work->task.name, .advice = SIM_COLUMN_MAJOR
                                                 "For a row-major matrix, set CUBLASLT_ORDER_ROW"};
    work->routine = SIM_MULTIPLIES;
    work->a = matrix_of(&review, "A", given[0], how[OF_MULTIPLY(TRANSA)]);
    work->b = matrix_of(&review, "B", given[1], how[OF_MULTIPLY(TRANSB)]);
    work->c = matrix_of(&review, "C", given[2], how[OF_MULTIPLY(TRANSC)]);
    work->d = matrix_of(&review, "D", given[3], false);
    work->batches = (int)given[3][OF_LAYOUT(BATCH_COUNT)];
    const cublasStatus_t status = review.status ? review.status : check_sizes(work, given);
    if (status)
        return status;
    if (!sim_choose_arithmetic(work, (cublasComputeType_t)how[OF_MULTIPLY(COMPUTE_TYPE)],
                               CUBLAS_DEFAULT_MATH))
        return sim_refuse_types(work, CUBLAS_STATUS_INVALID_VALUE);
    work->scalar_type = (cudaDataType)how[OF_MULTIPLY(SCALE_TYPE)];
    take_epilogue(work, how);
    if (how[OF_MULTIPLY(BIAS_POINTER)] && !(work->epilogue & CUBLASLT_EPILOGUE_BIAS))
        return sim_refuse_blas(work->task.name, CUBLAS_STATUS_INVALID_VALUE,
                               ww_phrase("it has a bias, which its epilogue does not add"),
                               "set an epilogue with BIAS in its name, or a null pointer");
    return CUBLAS_STATUS_SUCCESS;
}

/* There is one algorithm, and it needs no workspace. A cuBLAS handle may stand for one of these. */
#pragma GCC diagnostic ignored "-Wunused-parameter"

cublasStatus_t
cublasLtMatmulAlgoGetHeuristic(cublasLtHandle_t handle, cublasLtMatmulDesc_t multiply,
                               cublasLtMatrixLayout_t a_layout, cublasLtMatrixLayout_t b_layout,
                               cublasLtMatrixLayout_t c_layout, cublasLtMatrixLayout_t d_layout,
                               cublasLtMatmulPreference_t preference, int wanted,
                               cublasLtMatmulHeuristicResult_t results[], int *found)
{
    SIM_HOST_CALL;
    if (!results || !found || wanted < 1)
        return CUBLAS_STATUS_INVALID_VALUE;
    const cublasStatus_t status = plan(
        &(struct sim_blas){.task.name = __func__}, sim_object_of(&multiplies.handles, multiply),
        (const cublasLtMatrixLayout_t[]){a_layout, b_layout, c_layout, d_layout});
    if (!status) {
        results[0] = (cublasLtMatmulHeuristicResult_t){.wavesCount = 1};
        *found = 1;
    }
    return status;
}

cublasStatus_t cublasLtMatmul(cublasLtHandle_t handle, cublasLtMatmulDesc_t multiply,
                              const void *alpha, const void *a, cublasLtMatrixLayout_t a_layout,
                              const void *b, cublasLtMatrixLayout_t b_layout, const void *beta,
                              const void *c, cublasLtMatrixLayout_t c_layout, void *d,
                              cublasLtMatrixLayout_t d_layout,
                              const cublasLtMatmulAlgo_t *algorithm, void *workspace,
                              size_t workspace_bytes, cudaStream_t stream)
{
    SIM_HOST_CALL;
    if (!sim_lookup_get(&contexts.handles.live, (uintptr_t)handle) &&
        !sim_blas_context((cublasHandle_t)handle, __func__))
        return CUBLAS_STATUS_NOT_INITIALIZED;
    const int64_t *how = sim_object_of(&multiplies.handles, multiply);
    struct sim_blas work = {.task.name = __func__};
    const cublasStatus_t status =
        plan(&work, how, (const cublasLtMatrixLayout_t[]){a_layout, b_layout, c_layout, d_layout});
    if (status || !work.d.rows || !work.d.columns)
        return status;
    work.a.start = (char *)a;
    work.b.start = (char *)b;
    work.c.start = (char *)c;
    work.d.start = d;
    const struct cublasContext context = {
        stream, .pointer_mode = (cublasPointerMode_t)how[OF_MULTIPLY(POINTER_MODE)]};
    return sim_submit_blas(&context, &work, &alpha, &beta);
}
