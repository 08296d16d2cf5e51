/** @file
 *  Launches that take their shape and attributes in a struct. */
#pragma once
#include "../cuda_runtime_api.h"

typedef enum cudaLaunchAttributeID {
    cudaLaunchAttributeIgnore = 0,
    cudaLaunchAttributeCooperative = 2,
    cudaLaunchAttributeClusterDimension = 4,
    cudaLaunchAttributeProgrammaticStreamSerialization = 6,
    cudaLaunchAttributePriority = 8
} cudaLaunchAttributeID;

typedef union cudaLaunchAttributeValue {
    int cooperative, programmaticStreamSerializationAllowed, priority;
    struct {
        unsigned x, y, z;
    } clusterDim; /**< A kernel that uses its cluster is refused there. */
} cudaLaunchAttributeValue;

typedef struct cudaLaunchAttribute_st {
    cudaLaunchAttributeID id;
    cudaLaunchAttributeValue val;
} cudaLaunchAttribute;

typedef struct cudaLaunchConfig_st {
    dim3 gridDim, blockDim;
    size_t dynamicSmemBytes;
    cudaStream_t stream;
    cudaLaunchAttribute *attrs;
    unsigned numAttrs;
} cudaLaunchConfig_t;

static inline cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *kernel,
                                              void **arguments)
{
    for (unsigned i = 0; i < config->numAttrs; i++) {
        if (config->attrs[i].id == cudaLaunchAttributeCooperative &&
            config->attrs[i].val.cooperative)
            return cudaLaunchCooperativeKernel(kernel, config->gridDim, config->blockDim, arguments,
                                               config->dynamicSmemBytes, config->stream);
    }
    return cudaLaunchKernel(kernel, config->gridDim, config->blockDim, arguments,
                            config->dynamicSmemBytes, config->stream);
}

#ifdef __cplusplus
template <class... Parameters, class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config, void (*kernel)(Parameters...),
                               Arguments &&...arguments)
{
    return [&](Parameters... converted) {
        void *addresses[] = {(void *)__builtin_addressof(converted)..., nullptr};
        return cudaLaunchKernelExC(config, (const void *)kernel, addresses);
    }(static_cast<Arguments &&>(arguments)...);
}
#endif

/* A kernel here never starts before the one that it depends on has ended. */
static SIMCC_INLINE void cudaGridDependencySynchronize(void) {}
static SIMCC_INLINE void cudaTriggerProgrammaticLaunchCompletion(void) {}
