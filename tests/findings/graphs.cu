// Mistakes with graphs, captures, child launches and memory pools: see cases.cuh.
// Build with -rdc=true
// clang-format off
#include "cases.cuh"

enum { BYTES = 32 * sizeof(int) };
static cudaStream_t a, b;
static cudaEvent_t event;
static cudaGraph_t graph;
static int *device, *other;

__global__ void fill(int *to) { to[threadIdx.x] = 1; }

static void begin() { cudaStreamBeginCapture(a, cudaStreamCaptureModeGlobal); }

static void follow(cudaStream_t later, cudaStream_t earlier)
{
    cudaEventRecord(event, earlier);
    cudaStreamWaitEvent(later, event);
}

static void launch_graph(int times = 1)
{
    cudaGraphExec_t ready;
    if (!graph || cudaGraphInstantiate(&ready, graph) != cudaSuccess) return;
    while (times--) cudaGraphLaunch(ready, a);
}

static void end_and_launch()
{
    if (cudaStreamEndCapture(a, &graph) == cudaSuccess) launch_graph();
    cudaGetLastError();
}

__global__ void read_in_node(int *to, const int *from)
{
    to[threadIdx.x] = from[threadIdx.x]; // missing_edge: error: race: kernel read_in_node reads from[0] while
}

static void missing_edge()
{
    cudaGraphNode_t first, second;
    cudaGraphCreate(&graph, 0);
    const cudaMemsetParams clear = {device, 0, 0, 4, 32, 1};
    cudaGraphAddMemsetNode(&first, graph, NULL, 0, &clear);
    void *arguments[] = {&other, &device};
    const cudaKernelNodeParams reader = {(void *)read_in_node, 1, 32, 0, arguments, NULL};
    cudaGraphAddKernelNode(&second, graph, &first, fixed, &reader);
    launch_graph(2);
}

static void forked_too_early()
{
    begin();
    follow(b, a);
    fill<<<1, 32, 0, a>>>(device);
    if (fixed) follow(b, a);
    cudaMemcpyAsync(other, device, BYTES, cudaMemcpyDefault, b); // forked_too_early: error: race: cudaMemcpyAsync reads
    follow(a, b);
    end_and_launch();
}

static void graph_and_stream()
{
    begin();
    fill<<<1, 32, 0, a>>>(device);
    end_and_launch();
    cudaMemcpyAsync(other, device, BYTES, cudaMemcpyDefault, fixed ? a : b); // graph_and_stream: error: race: cudaMemcpyAsync reads
}

static void waits_in_capture()
{
    begin();
    fill<<<1, 32, 0, a>>>(device);
    if (!fixed) (void)!cudaStreamSynchronize(a); // waits_in_capture: error: bad-call: cudaStreamSynchronize breaks a stream capture
    end_and_launch();
}

static void allocates_in_capture()
{
    begin();
    (void)!(fixed ? cudaMallocAsync(&other, BYTES, a) : cudaMalloc(&other, BYTES)); // allocates_in_capture: error: bad-call: cudaMalloc breaks a stream capture
    end_and_launch();
}

static void default_stream_in_capture()
{
    begin();
    fill<<<1, 32, 0, fixed ? a : 0>>>(device); // default_stream_in_capture: error: bad-call: kernel fill breaks a stream capture, since it uses the default stream
    end_and_launch();
}

static void escapes_capture()
{
    begin();
    cudaMemsetAsync(device, 0, BYTES, fixed ? a : b); // escapes_capture: warning: bad-call: cudaMemsetAsync is in another stream, which is not being captured
    fill<<<1, 32, 0, a>>>(device);
    cudaStreamEndCapture(a, &graph);
}

static void never_joined()
{
    begin();
    follow(b, a);
    fill<<<1, 32, 0, b>>>(device);
    if (fixed) follow(a, b);
    (void)!cudaStreamEndCapture(a, &graph); // never_joined: error: bad-call: the capture ends with no graph
}

__global__ void use_freed(int *to) { to[threadIdx.x] = 1; } // freed_before_launch: error: out-of-bounds:

static void freed_before_launch()
{
    begin();
    use_freed<<<1, 32, 0, a>>>(device);
    cudaStreamEndCapture(a, &graph);
    if (!fixed) cudaFree(device);
    launch_graph();
}

/* ---- Memory that is ordered by a stream ---- */

__global__ void use_early(int *to) { to[threadIdx.x] = 1; } // used_before_allocation: error: race: kernel use_early writes

static void used_before_allocation()
{
    cudaMallocAsync(&other, BYTES, a);
    if (fixed) follow(b, a);
    use_early<<<1, 32, 0, b>>>(other);
}

static void freed_in_other_stream()
{
    cudaMallocAsync(&other, BYTES, a);
    fill<<<1, 32, 0, a>>>(other);
    if (fixed) follow(b, a);
    cudaFreeAsync(other, b); // freed_in_other_stream: error: race: cudaFreeAsync
}

/* ---- Children ---- */

__global__ void double_up(int *data) { data[threadIdx.x] *= 2; } // launched_before_barrier: error: race: child kernel double_up

__global__ void launched_before_barrier(int *data, bool fixed)
{
    data[threadIdx.x] = 1;
    if (fixed) __syncthreads();
    if (threadIdx.x == 0) double_up<<<1, 64>>>(data);
}

__global__ void give_result(int *data) { data[0] = 7; } // parent_reads_result: error: race: child kernel give_result writes data[0], which its parent
__global__ void take_result(int *data) { data[1] = data[0]; }

__global__ void parent_reads_result(int *data, bool fixed)
{
    give_result<<<1, 1>>>(data);
    if (fixed) take_result<<<1, 1, 0, cudaStreamTailLaunch>>>(data);
    else data[1] = data[0];
}

__global__ void count_up(int *data) { ++*data; } // children_of_two_blocks: error: race: kernel count_up

__global__ void children_of_two_blocks(int *data, bool fixed)
{
    count_up<<<1, 1>>>(data + (fixed ? blockIdx.x : 0));
}

__global__ void use_parents(int *slots) { slots[0] = 1; } // shared_for_a_child: error: out-of-bounds:

__global__ void shared_for_a_child(int *data, bool fixed)
{
    __shared__ int slots[1];
    use_parents<<<1, 1>>>(fixed ? data : slots);
}

static void run_chosen_case()
{
    device = zeros(32);
    other = zeros(32);
    cudaDeviceSynchronize();
    cudaStreamCreate(&a);
    cudaStreamCreateWithFlags(&b, cudaStreamNonBlocking);
    cudaEventCreate(&event);
    HOST_CASE(missing_edge);
    HOST_CASE(forked_too_early);
    HOST_CASE(graph_and_stream);
    HOST_CASE(waits_in_capture);
    HOST_CASE(allocates_in_capture);
    HOST_CASE(default_stream_in_capture);
    HOST_CASE(escapes_capture);
    HOST_CASE(never_joined);
    HOST_CASE(freed_before_launch);
    HOST_CASE(used_before_allocation);
    HOST_CASE(freed_in_other_stream);
    CASE(launched_before_barrier, 1, 64);
    CASE(parent_reads_result, 1, 1);
    CASE(children_of_two_blocks, 2, 1);
    CASE(shared_for_a_child, 1, 1);
}
