// Captures, graphs built by hand, and their errors.
// Build with -lcublas
#include "data.cuh"
#include <cublas_v2.h>

__global__ void step(int *values, int scale, int add)
{
    values[threadIdx.x] = values[threadIdx.x] * scale + add;
}

__global__ void sum(int *to, const int *from)
{
    to[threadIdx.x] += from[threadIdx.x];
}

static cudaStream_t s, t, apart;
static cudaEvent_t e, f;
static cudaGraph_t g;
static cudaGraphExec_t x;
static int *a, *b, *pinned, pageable[32];

static void count(void *counter)
{
    ++*(int *)counter;
}

static int capture_status(cudaStream_t stream)
{
    cudaStreamCaptureStatus status;
    return cudaStreamIsCapturing(stream, &status) == cudaSuccess ? (int)status : -1;
}

/** Nodes in hundreds, then edges in tens, then roots. */
static size_t shape_of(cudaGraph_t graph)
{
    size_t nodes, edges, roots;
    cudaGraphGetNodes(graph, NULL, &nodes);
    cudaGraphGetEdges(graph, NULL, NULL, NULL, &edges);
    cudaGraphGetRootNodes(graph, NULL, &roots);
    return 100 * nodes + 10 * edges + roots;
}

#define RUN(...)                                                                                   \
    do {                                                                                           \
        E(__VA_ARGS__);                                                                            \
        E(cudaGraphLaunch(x, s));                                                                  \
        printf("%d %d\n", to_host(a)[5], to_host(b)[5]);                                           \
    } while (0)

static void capturing()
{
    int calls = 0;
    E(cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal));
    cudaMemsetAsync(a, 0, 128, s);
    cudaEventRecord(e, s);
    cudaStreamWaitEvent(t, e);
    V(capture_status(t));
    step<<<1, 32, 0, s>>>(a, 1, 3);
    cudaMemcpyAsync(b, pageable, 128, cudaMemcpyHostToDevice, t);
    cudaEventRecord(f, t);
    cudaStreamWaitEvent(s, f);
    sum<<<1, 32, 0, s>>>(a, b);
    cudaLaunchHostFunc(s, count, &calls);
    cudaMemcpyAsync(pinned, a, 128, cudaMemcpyDeviceToHost, s);
    E(cudaStreamEndCapture(s, &g));
    V(capture_status(t));
    V(shape_of(g));
    V(to_host(a)[5]);
    pageable[5] = 40;
    RUN(cudaGraphInstantiate(&x, g, NULL, NULL, 0));
    pageable[5] = 50;
    cudaGraphNode_t nodes[8];
    size_t room = 8;
    cudaGraphGetNodes(g, nodes, &room);
    for (size_t i = 0; i < room; i++) {
        cudaGraphNodeType type;
        cudaGraphNodeGetType(nodes[i], &type);
        V(type);
    }
    cudaKernelNodeParams kernel;
    E(cudaGraphKernelNodeGetParams(nodes[0], &kernel));
    E(cudaGraphKernelNodeGetParams(nodes[1], &kernel));
    V(kernel.func == (void *)step && kernel.blockDim.x == 32);
    int add = 9;
    void *arguments[] = {kernel.kernelParams[0], kernel.kernelParams[1], &add};
    kernel.kernelParams = arguments;
    RUN(cudaGraphExecKernelNodeSetParams(x, nodes[1], &kernel));
    RUN(cudaGraphDestroy(g));
    V(100 * calls + pinned[5]);
    E(cudaEventQuery(e));
    E(cudaEventSynchronize(e));
    E(cudaStreamWaitEvent(t, e));
    E(cudaGraphExecDestroy(x));
}

static cudaGraph_t steps(int count, int add)
{
    cudaGraph_t graph;
    cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
    for (int i = 0; i < count; i++)
        step<<<1, 32, 0, s>>>(a, 2, add);
    cudaStreamEndCapture(s, &graph);
    return graph;
}

static void updating()
{
    cudaGraphExecUpdateResultInfo info;
    RUN(cudaGraphInstantiate(&x, steps(2, 1)));
    RUN(cudaGraphExecUpdate(x, steps(2, 5), &info));
    RUN(cudaGraphExecUpdate(x, steps(3, 5), &info));
    V(info.result);
    RUN(cudaGraphInstantiateWithFlags(&x, steps(0, 0), 0));
    RUN(cudaGraphUpload(x, s));
}

static void by_hand()
{
    cudaGraphNode_t fill, copy, left, right, join, host, child, other;
    E(cudaGraphCreate(&g, 1));
    E(cudaGraphCreate(&g, 0));
    cudaMemsetParams set = {a, 0, 0x00070008, 3, 32, 1};
    E(cudaGraphAddMemsetNode(&fill, g, NULL, 0, &set));
    set.elementSize = 2;
    E(cudaGraphAddMemsetNode(&fill, g, NULL, 0, &set));
    set.elementSize = 4;
    E(cudaGraphAddMemsetNode(&fill, g, NULL, 1, &set));
    E(cudaGraphCreate(&g, 0));
    E(cudaGraphAddMemsetNode(&fill, g, NULL, 0, &set));
    E(cudaGraphAddMemcpyNode1D(&copy, g, &fill, 1, b, a, 128, cudaMemcpyDeviceToDevice));
    int scale = 2, add = 1, calls = 0;
    void *arguments[] = {&a, &scale, &add};
    cudaKernelNodeParams kernel = {(void *)step, 1, 32, 0, arguments, NULL};
    E(cudaGraphAddKernelNode(&left, g, &copy, 1, &kernel));
    arguments[0] = &b, scale = 3;
    E(cudaGraphAddKernelNode(&right, g, NULL, 0, &kernel));
    E(cudaGraphAddDependencies(g, &copy, &right, NULL, 1));
    E(cudaGraphAddDependencies(g, &copy, &right, NULL, 1));
    E(cudaGraphAddDependencies(g, &copy, &copy, NULL, 1));
    const cudaGraphNode_t both[] = {left, right}, twice[] = {left, left};
    E(cudaGraphAddEmptyNode(&join, g, twice, 2));
    E(cudaGraphAddEmptyNode(&join, g, both, 2));
    E(cudaGraphAddChildGraphNode(&child, g, &join, 1, steps(2, 1)));
    cudaMemcpy3DParms box = {};
    box.srcPtr = make_cudaPitchedPtr(a, 128, 32, 1);
    box.dstPtr = make_cudaPitchedPtr(pinned, 128, 32, 1);
    box.extent = make_cudaExtent(128, 1, 1);
    box.kind = cudaMemcpyDeviceToHost;
    E(cudaGraphAddMemcpyNode(&copy, g, &child, 1, &box));
    const cudaHostNodeParams call = {count, &calls};
    E(cudaGraphAddHostNode(&host, g, &copy, 1, &call));
    kernel.blockDim = 2048;
    E(cudaGraphAddKernelNode(&other, g, NULL, 0, &kernel));
    kernel.blockDim = 32, kernel.func = NULL;
    E(cudaGraphAddKernelNode(&other, g, NULL, 0, &kernel));
    V(shape_of(g));
    RUN(cudaGraphInstantiate(&x, g, 0));
    V(calls + pinned[5]);
    kernel.func = (void *)step, add = 100;
    RUN(cudaGraphKernelNodeSetParams(right, &kernel));
    RUN(cudaGraphNodeSetEnabled(x, right, 0));
    set.value = 1;
    RUN(cudaGraphExecMemsetNodeSetParams(x, fill, &set));
    cudaGraph_t clone;
    E(cudaGraphClone(&clone, g));
    E(cudaGraphAddEmptyNode(&other, clone, &left, 1));
    RUN(cudaGraphInstantiate(&x, clone, 0));
    E(cudaGraphAddDependencies(g, &host, &fill, NULL, 1));
    E(cudaGraphInstantiate(&x, g, 0));
    E(cudaGraphRemoveDependencies(g, &host, &fill, NULL, 1));
    E(cudaGraphRemoveDependencies(g, &host, &fill, NULL, 1));
    E(cudaGraphDestroyNode(host));
    V(shape_of(g));
    E(cudaGraphLaunch(NULL, s));
    E(cudaGraphInstantiate(&x, NULL, 0));
    E(cudaGraphDestroy(NULL));
}

static void memory_nodes()
{
    cudaGraphNode_t allocate, fill, copy, release, host;
    cudaMemAllocNodeParams memory = {};
    memory.bytesize = 128;
    E(cudaGraphCreate(&g, 0));
    E(cudaGraphAddMemAllocNode(&allocate, g, NULL, 0, &memory));
    memory.poolProps.allocType = cudaMemAllocationTypePinned;
    memory.poolProps.location.type = cudaMemLocationTypeDevice;
    E(cudaGraphAddMemAllocNode(&allocate, g, NULL, 0, &memory));
    const cudaMemsetParams set = {memory.dptr, 0, 5, 4, 32, 1};
    E(cudaGraphAddMemsetNode(&fill, g, &allocate, 1, &set));
    E(cudaGraphAddMemcpyNode1D(&copy, g, &fill, 1, a, memory.dptr, 128, cudaMemcpyDefault));
    E(cudaGraphAddMemFreeNode(&release, g, &copy, 1, a));
    E(cudaGraphAddMemFreeNode(&release, g, &copy, 1, memory.dptr));
    int calls = 0;
    cudaHostNodeParams call = {count, &calls}, told;
    E(cudaGraphAddHostNode(&host, g, &release, 1, &call));
    E(cudaGraphHostNodeGetParams(host, &told));
    V(shape_of(g));
    RUN(cudaGraphInstantiate(&x, g, 0));
    RUN(cudaDeviceGraphMemTrim(0));
    V(*(int *)told.userData);
}

/** What a call returns within a capture, what the capture is then, and how it ends. */
#define WITHIN(stream, mode, ...)                                                                  \
    do {                                                                                           \
        cudaStreamBeginCapture(stream, cudaStreamCaptureMode##mode);                               \
        step<<<1, 32, 0, stream>>>(a, 1, 1);                                                       \
        const int returned = (__VA_ARGS__), status = capture_status(stream);                       \
        const int next = cudaMemsetAsync(b, 0, 4, stream);                                         \
        const int ended = cudaStreamEndCapture(stream, &g);                                        \
        printf("%s %s %s => %d, status %d, next %d, end %d, shape %zu\n", #stream, #mode,          \
               #__VA_ARGS__, returned, status, next, ended, g ? shape_of(g) : 0);                  \
        cudaGetLastError();                                                                        \
        cudaDeviceSynchronize();                                                                   \
    } while (0)

static cudaError_t launch(cudaStream_t stream, int threads = 32)
{
    step<<<1, threads, 0, stream>>>(b, 1, 1);
    return cudaGetLastError();
}

static void mistakes()
{
    void *p;
    cudaGraph_t other;
    cudaEvent_t outside;
    cudaEventCreate(&outside);
    cudaEventRecord(outside, t);
    cudaGraphInstantiate(&x, steps(1, 1), 0);
    E(cudaStreamBeginCapture(0, cudaStreamCaptureModeGlobal));
    E(cudaStreamBeginCapture(s, (cudaStreamCaptureMode)3));
    E(cudaStreamEndCapture(s, &g));
    WITHIN(s, Global, cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal));
    WITHIN(s, Global, cudaStreamSynchronize(s));
    WITHIN(s, Relaxed, cudaStreamSynchronize(s));
    WITHIN(s, Global, cudaStreamQuery(s));
    WITHIN(s, Global, cudaStreamSynchronize(t));
    WITHIN(s, Relaxed, cudaStreamSynchronize(t));
    WITHIN(s, Global, cudaStreamQuery(t));
    WITHIN(s, Relaxed, cudaStreamSynchronize(0));
    WITHIN(s, Global, cudaDeviceSynchronize());
    WITHIN(apart, Relaxed, cudaDeviceSynchronize());
    WITHIN(s, Global, cudaMalloc(&p, 4));
    WITHIN(s, ThreadLocal, cudaMallocHost(&p, 4));
    WITHIN(s, Relaxed, cudaMalloc(&p, 4));
    WITHIN(s, Global, cudaFree(p));
    WITHIN(s, Relaxed, cudaFree(p));
    WITHIN(s, Global, cudaMemcpy(pageable, b, 4, cudaMemcpyDeviceToHost));
    WITHIN(apart, Global, cudaMemcpy(pageable, b, 4, cudaMemcpyDeviceToHost));
    WITHIN(s, Global, cudaMemset(b, 0, 4));
    WITHIN(apart, Global, cudaMemset(b, 0, 4));
    WITHIN(s, Global, cudaMemcpyAsync(pageable, b, 4, cudaMemcpyDeviceToHost, s));
    WITHIN(s, Global, cudaMemcpyAsync(b, a, 0, cudaMemcpyDefault, s));
    WITHIN(s, Global, launch(0));
    WITHIN(apart, Global, launch(0));
    WITHIN(s, Global, launch(t));
    WITHIN(s, Global, launch(s, 2048));
    WITHIN(s, Global, cudaEventRecord(e, 0));
    WITHIN(s, Global, cudaEventRecord(e, s), cudaEventSynchronize(e));
    WITHIN(s, Global, cudaEventRecord(e, s), cudaEventQuery(e));
    WITHIN(s, Global, cudaEventSynchronize(outside));
    WITHIN(s, Global, cudaEventQuery(outside));
    WITHIN(s, Global, cudaStreamWaitEvent(s, outside));
    WITHIN(s, Global, cudaStreamWaitEvent(s, outside, cudaEventWaitExternal));
    WITHIN(s, Global, cudaEventRecordWithFlags(f, s, cudaEventRecordExternal));
    WITHIN(s, Global, cudaEventRecord(e, s), cudaStreamWaitEvent(t, e));
    WITHIN(s, Global, cudaEventRecord(e, s), cudaStreamWaitEvent(t, e), launch(t));
    WITHIN(s, Global, cudaEventRecord(e, s), cudaStreamWaitEvent(0, e));
    WITHIN(s, Global, cudaEventRecord(e, s), cudaStreamWaitEvent(t, e),
           cudaStreamEndCapture(t, &other));
    WITHIN(s, Global, cudaGraphLaunch(x, s));
    WITHIN(s, Global,
           cudaStreamAddCallback(
               s, [](cudaStream_t, cudaError_t, void *) {}, NULL, 0));
    WITHIN(cudaStreamPerThread, Global, launch(cudaStreamPerThread));

    float ms;
    cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
    cudaEventRecord(e, s), launch(s), cudaEventRecord(f, s);
    cudaStreamEndCapture(s, &g);
    RUN(cudaGraphInstantiate(&x, g, 0));
    E(cudaEventElapsedTime(&ms, e, f));
    cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
    cudaEventRecordWithFlags(e, s, cudaEventRecordExternal), launch(s);
    cudaEventRecordWithFlags(f, s, cudaEventRecordExternal);
    cudaStreamEndCapture(s, &g);
    RUN(cudaGraphInstantiate(&x, g, 0));
    E(cudaEventElapsedTime(&ms, e, f));
}

static void allocating()
{
    int *scratch;
    cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
    E(cudaMallocAsync(&scratch, 128, s));
    cudaMemcpyAsync(scratch, a, 128, cudaMemcpyDefault, s);
    sum<<<1, 32, 0, s>>>(a, scratch);
    E(cudaFreeAsync(scratch, s));
    cudaStreamEndCapture(s, &g);
    V(shape_of(g));
    RUN(cudaGraphInstantiate(&x, g, 0));
    RUN(cudaSuccess);
    cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
    cudaMallocAsync(&scratch, 128, s);
    cudaMemsetAsync(scratch, 1, 128, s);
    cudaStreamEndCapture(s, &g);
    RUN(cudaGraphInstantiate(&x, g, 0));
    V(to_host(scratch, 1)[0]);
    RUN(cudaSuccess);
    RUN(cudaFree(scratch));
    cudaMallocAsync(&scratch, 128, s);
    WITHIN(s, Global, cudaFreeAsync(scratch, s));
}

static void with_cublas()
{
    cublasHandle_t blas;
    cublasCreate(&blas);
    cublasSetStream(blas, s);
    float *left = numbers<float>(1), *right = numbers<float>(2), alpha = 2, result;
    cublasSdot(blas, 8, left, 1, right, 1, &result);
    cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
    cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_T, 8, 8, 8, &alpha, left, 8, left, 8, &alpha, right,
                8);
    alpha = 5;
    E(cudaStreamEndCapture(s, &g));
    RUN(cudaGraphInstantiate(&x, g, 0));
    RUN(cudaSuccess);
    X(digest_on_device(right));
    cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
    V(cublasSdot(blas, 8, left, 1, right, 1, &result));
    E(cudaStreamEndCapture(s, &g));
}

int main()
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    a = numbers<int>(1), b = numbers<int>(2);
    cudaMallocHost(&pinned, 128);
    cudaStreamCreate(&s), cudaStreamCreate(&t);
    cudaStreamCreateWithFlags(&apart, cudaStreamNonBlocking);
    cudaEventCreate(&e), cudaEventCreate(&f);
    capturing();
    updating();
    by_hand();
    memory_nodes();
    mistakes();
    allocating();
    with_cublas();
    for (int error : {900, 901, 902, 903, 904, 905, 906, 907, 908, 910})
        printf("%s: %s\n", cudaGetErrorName((cudaError_t)error),
               cudaGetErrorString((cudaError_t)error));
}
