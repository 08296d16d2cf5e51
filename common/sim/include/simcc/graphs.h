/** @file
 *  The runtime's calls for graphs and stream capture. cuda_runtime_api.h includes it. */
#pragma once
#include "../driver_types.h"

typedef struct CUgraph_st *cudaGraph_t;
typedef struct CUgraphNode_st *cudaGraphNode_t;
typedef struct CUgraphExec_st *cudaGraphExec_t;

/** Only the usual kind of edge is there, which is all zeros. */
typedef struct cudaGraphEdgeData_st {
    unsigned char from_port, to_port, type, reserved[5];
} cudaGraphEdgeData;

enum cudaStreamCaptureMode {
    cudaStreamCaptureModeGlobal,
    cudaStreamCaptureModeThreadLocal,
    cudaStreamCaptureModeRelaxed
};

enum cudaStreamCaptureStatus {
    cudaStreamCaptureStatusNone,
    cudaStreamCaptureStatusActive,
    cudaStreamCaptureStatusInvalidated
};

enum cudaStreamUpdateCaptureDependenciesFlags {
    cudaStreamAddCaptureDependencies,
    cudaStreamSetCaptureDependencies
};

enum cudaGraphNodeType {
    cudaGraphNodeTypeKernel,
    cudaGraphNodeTypeMemcpy,
    cudaGraphNodeTypeMemset,
    cudaGraphNodeTypeHost,
    cudaGraphNodeTypeGraph,
    cudaGraphNodeTypeEmpty,
    cudaGraphNodeTypeWaitEvent,
    cudaGraphNodeTypeEventRecord,
    cudaGraphNodeTypeMemAlloc = 10,
    cudaGraphNodeTypeMemFree,
    cudaGraphNodeTypeConditional = 13
};

enum cudaGraphInstantiateFlags {
    cudaGraphInstantiateFlagAutoFreeOnLaunch = 1,
    cudaGraphInstantiateFlagUpload = 2,
    cudaGraphInstantiateFlagDeviceLaunch = 4,
    cudaGraphInstantiateFlagUseNodePriority = 8
};

enum cudaGraphDebugDotFlags { cudaGraphDebugDotFlagsVerbose = 1 };

enum cudaGraphExecUpdateResult {
    cudaGraphExecUpdateSuccess,
    cudaGraphExecUpdateError,
    cudaGraphExecUpdateErrorTopologyChanged,
    cudaGraphExecUpdateErrorNodeTypeChanged,
    cudaGraphExecUpdateErrorFunctionChanged,
    cudaGraphExecUpdateErrorParametersChanged,
    cudaGraphExecUpdateErrorNotSupported
};

typedef struct cudaGraphExecUpdateResultInfo_st {
    enum cudaGraphExecUpdateResult result;
    cudaGraphNode_t errorNode, errorFromNode;
} cudaGraphExecUpdateResultInfo;

struct cudaKernelNodeParams {
    void *func;
    dim3 gridDim, blockDim;
    unsigned sharedMemBytes;
    void **kernelParams, **extra;
};

struct cudaMemsetParams {
    void *dst;
    size_t pitch;
    unsigned value, elementSize;
    size_t width, height;
};

struct cudaHostNodeParams {
    cudaHostFn_t fn;
    void *userData;
};

struct cudaMemAllocNodeParams {
    struct cudaMemPoolProps poolProps;
    const struct cudaMemAccessDesc *accessDescs;
    size_t accessDescCount, bytesize;
    void *dptr;
};

/* The simulator has no conditional nodes, and no cudaGraphAddNode, which takes these. */
typedef unsigned long long cudaGraphConditionalHandle;
enum { cudaGraphCondAssignDefault = 1 };
enum cudaGraphConditionalNodeType {
    cudaGraphCondTypeIf,
    cudaGraphCondTypeWhile,
    cudaGraphCondTypeSwitch
};
struct cudaGraphNodeParams {
    enum cudaGraphNodeType type;
    struct cudaKernelNodeParams kernel;
    struct cudaMemsetParams memset;
    struct cudaHostNodeParams host;
    struct {
        struct cudaMemcpy3DParms copyParams;
    } memcpy;
    struct {
        cudaGraphConditionalHandle handle;
        enum cudaGraphConditionalNodeType type;
        unsigned size;
        cudaGraph_t *phGraph_out;
    } conditional;
};

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Capture ---- */

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, enum cudaStreamCaptureMode mode)
    SIMCC_USES_STREAM(cudaStreamBeginCapture);
cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph)
    SIMCC_USES_STREAM(cudaStreamEndCapture);
cudaError_t cudaStreamIsCapturing(cudaStream_t stream, enum cudaStreamCaptureStatus *status)
    SIMCC_USES_STREAM(cudaStreamIsCapturing);
cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, enum cudaStreamCaptureStatus *status,
                                     unsigned long long *id SIMCC_DEFAULT(0),
                                     cudaGraph_t *graph SIMCC_DEFAULT(0),
                                     const cudaGraphNode_t **last SIMCC_DEFAULT(0),
                                     const cudaGraphEdgeData **edges SIMCC_DEFAULT(0),
                                     size_t *count SIMCC_DEFAULT(0));
cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t *last,
                                                const cudaGraphEdgeData *edges, size_t count,
                                                unsigned flags SIMCC_DEFAULT(0));
cudaError_t cudaThreadExchangeStreamCaptureMode(enum cudaStreamCaptureMode *mode);

/* ---- A graph's shape ---- */

cudaError_t cudaGraphCreate(cudaGraph_t *graph, unsigned flags);
cudaError_t cudaGraphClone(cudaGraph_t *clone, cudaGraph_t graph);
cudaError_t cudaGraphDestroy(cudaGraph_t graph);
cudaError_t cudaGraphDestroyNode(cudaGraphNode_t node);
cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                     const cudaGraphNode_t *to, const cudaGraphEdgeData *edges,
                                     size_t count);
cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                        const cudaGraphNode_t *to, const cudaGraphEdgeData *edges,
                                        size_t count);
cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count);
cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count);
cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to,
                              cudaGraphEdgeData *edges, size_t *count);
cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                         cudaGraphEdgeData *edges, size_t *count);
cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                           cudaGraphEdgeData *edges, size_t *count);
cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, enum cudaGraphNodeType *type);
cudaError_t cudaGraphDebugDotPrint(cudaGraph_t graph, const char *path, unsigned flags);

/* ---- Nodes. Each kind can be added, changed, and changed in an instance alone. ---- */

#define SIMCC_NEW_NODE                                                                             \
    cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after, size_t count
#define SIMCC_NODE(Kind, suffix, ...)                                                              \
    cudaError_t cudaGraphAdd##Kind##Node##suffix(SIMCC_NEW_NODE, __VA_ARGS__);                     \
    cudaError_t cudaGraph##Kind##NodeSetParams##suffix(cudaGraphNode_t node, __VA_ARGS__);         \
    cudaError_t cudaGraphExec##Kind##NodeSetParams##suffix(cudaGraphExec_t instance,               \
                                                           cudaGraphNode_t node, __VA_ARGS__);
SIMCC_NODE(Kernel, , const struct cudaKernelNodeParams *launch)
SIMCC_NODE(Memcpy, , const struct cudaMemcpy3DParms *copy)
SIMCC_NODE(Memcpy, 1D, void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind)
SIMCC_NODE(Memset, , const struct cudaMemsetParams *fill)
SIMCC_NODE(Host, , const struct cudaHostNodeParams *call)
#undef SIMCC_NODE
cudaError_t cudaGraphAddEmptyNode(SIMCC_NEW_NODE);
cudaError_t cudaGraphAddChildGraphNode(SIMCC_NEW_NODE, cudaGraph_t child);
cudaError_t cudaGraphAddEventRecordNode(SIMCC_NEW_NODE, cudaEvent_t event);
cudaError_t cudaGraphAddEventWaitNode(SIMCC_NEW_NODE, cudaEvent_t event);
cudaError_t cudaGraphAddMemAllocNode(SIMCC_NEW_NODE, struct cudaMemAllocNodeParams *allocation);
cudaError_t cudaGraphAddMemFreeNode(SIMCC_NEW_NODE, void *pointer);
/** A graph's memory goes back as soon as it is freed. */
static inline cudaError_t cudaDeviceGraphMemTrim(int device)
{
    return device ? cudaErrorInvalidDevice : cudaSuccess;
}
cudaError_t cudaGraphHostNodeGetParams(cudaGraphNode_t node, struct cudaHostNodeParams *call);
cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t node, struct cudaKernelNodeParams *launch);
cudaError_t cudaGraphMemsetNodeGetParams(cudaGraphNode_t node, struct cudaMemsetParams *fill);

/* ---- Instances ---- */

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *instance, cudaGraph_t graph,
                                 unsigned long long flags SIMCC_DEFAULT(0));
cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *instance, cudaGraph_t graph,
                                          unsigned long long flags SIMCC_DEFAULT(0));
cudaError_t cudaGraphUpload(cudaGraphExec_t instance, cudaStream_t stream);
cudaError_t cudaGraphLaunch(cudaGraphExec_t instance, cudaStream_t stream)
    SIMCC_USES_STREAM(cudaGraphLaunch);
cudaError_t cudaGraphExecUpdate(cudaGraphExec_t instance, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo *outcome);
cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t instance, cudaGraphNode_t node, unsigned on);
cudaError_t cudaGraphExecDestroy(cudaGraphExec_t instance);

#ifdef __cplusplus
}

/* The forms of CUDA 11, which C++ still has. */
template <class = void>
cudaError_t cudaGraphInstantiate(cudaGraphExec_t *instance, cudaGraph_t graph, cudaGraphNode_t *,
                                 char *, size_t)
{
    return cudaGraphInstantiateWithFlags(instance, graph);
}

template <class = void>
cudaError_t cudaGraphExecUpdate(cudaGraphExec_t instance, cudaGraph_t graph, cudaGraphNode_t *node,
                                cudaGraphExecUpdateResult *result)
{
    cudaGraphExecUpdateResultInfo outcome = {};
    const cudaError_t status = cudaGraphExecUpdate(instance, graph, &outcome);
    if (node)
        *node = outcome.errorNode;
    if (result)
        *result = outcome.result;
    return status;
}

template <class = void>
SIMCC_REMOVED("the form that takes edge data, which may be NULL")
cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                     const cudaGraphNode_t *to, size_t count)
{
    return cudaGraphAddDependencies(graph, from, to, 0, count);
}
#endif
