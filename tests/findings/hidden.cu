// Faults that an address alone does not show, or that the compiler calls no hook for. See
// cases.cuh.
// clang-format off
#include "cases.cuh"
#include <new>

// ---- Two names for the dynamic shared memory ----

__global__ void keys_and_weights(int *data, bool fixed)
{
    extern __shared__ int keys[];
    extern __shared__ float weights[];
    const int t = threadIdx.x;
    keys[t] = t + 1;
    weights[t + 32 * fixed] = 0.5f; // keys_and_weights: error: overlap: this write to weights[0] replaces keys[0]
    data[t] = (int)((float)keys[t] * weights[t + 32 * fixed]);
}

__device__ int mirrored(int value, int from)
{
    extern __shared__ int scratch[];
    scratch[from + threadIdx.x] = value; // helper_has_its_own: error: overlap: this write to scratch[0] replaces tile[0]
    __syncthreads();
    return scratch[from + 31 - threadIdx.x];
}

__global__ void helper_has_its_own(int *data, bool fixed)
{
    extern __shared__ int tile[];
    tile[threadIdx.x] = 7;
    __syncthreads();
    const int other = mirrored((int)threadIdx.x, 32 * fixed);
    data[threadIdx.x] = tile[threadIdx.x] + other;
}

// To use the memory again, for something else, is no fault.
__global__ void used_in_turn(int *data, bool fixed)
{
    extern __shared__ int first[];
    extern __shared__ float second[];
    first[threadIdx.x] = 3;
    __syncthreads();
    const int kept = first[31 - threadIdx.x];
    __syncthreads();
    second[threadIdx.x] = (float)kept; // used_in_turn: error: overlap: this write to second
    __syncthreads();
    data[threadIdx.x] = (int)second[31 - threadIdx.x] + (fixed ? 0 : first[threadIdx.x]);
}

// ---- Structs by value ----

struct span { int from, to, step; };

__device__ int length(span s) { return s.to - s.from; }
__device__ __noinline__ int steps(span s) { return s.step; }
__device__ int depth(span s, int n) { return n ? depth(s, n - 1) + 1 : s.to; }

__global__ void passed_by_value(int *data, bool fixed)
{
    *data = length(((span *)data)[1365 - fixed]); // passed_by_value: error: out-of-bounds: thread 0 reads
}

__global__ void passed_to_a_call(int *data, bool fixed)
{
    const span *spans = (span *)data;
    *data = steps(spans[1366 - 2 * fixed]); // passed_to_a_call: error: out-of-bounds: thread 0 reads
}

__global__ void passed_to_recursion(int *data, bool fixed)
{
    const span *spans = (span *)data;
    *data = depth(spans[1366 - 2 * fixed], 2); // passed_to_recursion: error: out-of-bounds: thread 0 reads
}

// ---- The other side's code ----

struct shape {
    __host__ __device__ virtual int sides() const { return 3; }
};

__host__ __device__ int twice(int x) { return 2 * x; }
__device__ int (*twice_on_device)(int) = twice;

__global__ void ask(int *out, shape copy, int (*function)(int))
{
    const shape own, *asked = function ? &own : &copy;
    out[0] = asked->sides(); // object_as_argument: error: host-pointer: thread 0 calls host code
    out[1] = function(1); // function_from_host: error: host-pointer: thread 0 calls host code
}

static int (*device_function())(int)
{
    int (*function)(int);
    cudaMemcpyFromSymbol(&function, twice_on_device, sizeof function);
    return function;
}

static void object_as_argument() { ask<<<1, 1>>>(zeros(2), shape(), fixed ? device_function() : nullptr); }
static void function_from_host() { ask<<<1, 1>>>(zeros(2), shape(), fixed ? device_function() : twice); }

__global__ void build(shape *place) { new (place) shape; }

static void object_from_kernel()
{
    shape *object;
    cudaMallocManaged(&object, sizeof *object);
    build<<<1, 1>>>(object);
    cudaDeviceSynchronize();
    if (fixed) new (object) shape;
    printf("%d\n", object->sides()); // object_from_kernel: error: host-pointer: host code calls device code
}

static void run_chosen_case()
{
    CASE(keys_and_weights, 1, 32, 256);
    CASE(helper_has_its_own, 1, 32, 256);
    CASE(used_in_turn, 1, 32, 256);
    CASE(passed_by_value, 1, 1);
    CASE(passed_to_a_call, 1, 1);
    CASE(passed_to_recursion, 1, 1);
    HOST_CASE(object_as_argument);
    HOST_CASE(function_from_host);
    HOST_CASE(object_from_kernel);
}
