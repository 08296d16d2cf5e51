/** @file
 *  cuBLAS's handles, and what they remember. */
#include "cuda/handles.h"
#include "cuda/libraries/cublas/arguments.h"

static struct sim_handles handles = {"a cuBLAS handle", .release = free};

struct cublasContext *sim_blas_context(cublasHandle_t handle, const char *call)
{
    if (!handle)
        sim_refuse_blas(call, CUBLAS_STATUS_NOT_INITIALIZED, ww_phrase("its handle is null"),
                        "call cublasCreate(&handle) first");
    return sim_object_of(&handles, handle);
}

cublasStatus_t cublasCreate(cublasHandle_t *handle)
{
    SIM_HOST_CALL;
    if (!handle || sim_sticky_error || sim_permit(__func__, SIM_ALLOCATES, NULL))
        return CUBLAS_STATUS_NOT_INITIALIZED;
    *handle = sim_new_handle(&handles, ww_new(1, sizeof(struct cublasContext)));
    return CUBLAS_STATUS_SUCCESS;
}

/** It frees device memory, and so waits. Programs also call it for a handle that is still null. */
cublasStatus_t cublasDestroy(cublasHandle_t handle)
{
    SIM_HOST_CALL;
    if (!sim_destroy_handle(&handles, handle))
        return CUBLAS_STATUS_NOT_INITIALIZED;
    if (!sim_permit(__func__, SIM_ALLOCATES, NULL))
        sim_wait_for_device();
    return CUBLAS_STATUS_SUCCESS;
}

/** Defines a call that, given a handle and unless it is @p refused, does one @p thing. */
#define WITH_CONTEXT(heading, refused, thing)                                                      \
    cublasStatus_t heading                                                                         \
    {                                                                                              \
        SIM_HOST_CALL;                                                                             \
        struct cublasContext *context = sim_blas_context(handle, __func__);                        \
        if (!context)                                                                              \
            return CUBLAS_STATUS_NOT_INITIALIZED;                                                  \
        if (refused)                                                                               \
            return sim_refuse_blas(__func__, CUBLAS_STATUS_INVALID_VALUE,                          \
                                   ww_phrase("its last argument is not one that it takes"),        \
                                   "pass one of the setting's names, or a variable's address");    \
        thing;                                                                                     \
        return CUBLAS_STATUS_SUCCESS;                                                              \
    }

#define GET(Name, T, member)                                                                       \
    WITH_CONTEXT(cublasGet##Name(cublasHandle_t handle, __typeof__(T) *value), !value,             \
                 *value = context->member)
SIMCC_BLAS_SETTINGS(GET)

WITH_CONTEXT(cublasSetStream(cublasHandle_t handle, cudaStream_t stream), false,
             context->stream = stream)
WITH_CONTEXT(cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode), false,
             context->math_mode = mode)
WITH_CONTEXT(cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode),
             (unsigned)mode > CUBLAS_POINTER_MODE_DEVICE, context->pointer_mode = mode)
WITH_CONTEXT(cublasSetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t mode),
             (unsigned)mode > CUBLAS_ATOMICS_ALLOWED, context->atomics_mode = mode)
WITH_CONTEXT(cublasGetVersion(cublasHandle_t handle, int *version), !version,
             *version = CUBLAS_VERSION)
WITH_CONTEXT(cublasSetWorkspace(cublasHandle_t handle, void *workspace, size_t bytes), false,
             ((void)workspace, (void)bytes))
