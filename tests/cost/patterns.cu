/** @file
 *  Plain access patterns of one warp, to set the simulator's counts beside a profiler's.
 *
 *  It launches one kernel for each pattern and prints `memory,pattern`. On the simulator it adds
 *  the requests, and the bank conflicts or sectors. */
#include <stdio.h>
#if __has_include(<simcc.h>)
#include <simcc.h>
#endif

enum { WARP = 32, ITEMS = WARP * 33 };

/** Lane i, if below @c lanes, uses item first + stride * (i / sharers). */
struct pattern {
    int stride, sharers, first, lanes;
};

/** One store and one load. The barriers and @p sink, which is null, keep nvcc from dropping one. */
template <typename T>
static __device__ void store_and_load(T *items, pattern shape, T *sink)
{
    const int lane = (int)threadIdx.x;
    const int index = shape.first + shape.stride * (lane / shape.sharers);
    T value = {};
    if (lane < shape.lanes && lane % shape.sharers == 0)
        items[index] = value;
    __syncthreads();
    if (lane < shape.lanes)
        value = items[index];
    __syncthreads();
    if (sink)
        sink[lane] = value;
}

template <typename T>
static __global__ void in_shared(pattern shape, T *sink)
{
    __shared__ T items[ITEMS];
    store_and_load(items, shape, sink);
}

template <typename T>
static __global__ void in_global(T *items, pattern shape, T *sink)
{
    store_and_load(items, shape, sink);
}

/** Lanes take turns in a loop, so each lane's first store falls in a different request. */
static __global__ void take_turns(int *items, int turns)
{
#pragma unroll 1
    for (int turn = 0; turn < turns; turn++)
        if ((int)threadIdx.x % turns == turn)
            items[threadIdx.x] = turn;
}

/** Lanes leave a loop at different times, and then make one store together. */
static __global__ void leave_in_turn(int *items, int turns)
{
    int sum = 0;
#pragma unroll 1
    for (int turn = 0; turn <= (int)threadIdx.x % turns; turn++)
        sum += items[turn * WARP + threadIdx.x];
    items[threadIdx.x] = sum;
}

/** Each lane stores on its way out of the loop. */
static __global__ void store_and_break(int *items, int turns)
{
#pragma unroll 1
    for (int turn = 0; turn < turns; turn++) {
        if (items[turn * WARP + threadIdx.x] + (int)threadIdx.x % turns == turn) {
            items[threadIdx.x] = 0;
            break;
        }
    }
}

static __global__ void add_fields(const float4 *items, float *sums)
{
    const float4 *mine = &items[threadIdx.x];
    sums[threadIdx.x] = mine->x + mine->y + mine->z + mine->w;
}

static void report(bool shared, const char *name)
{
    printf("%s,%s", shared ? "shared" : "global", name);
#if __has_include(<simcc.h>)
    const simcc_cost cost = simcc_take_cost();
    printf(",%llu,%llu", shared ? cost.shared_requests : cost.global_requests,
           shared ? cost.bank_conflicts : cost.global_sectors);
#endif
    printf("\n");
}

template <typename T>
static void shared(const char *name, pattern shape)
{
    in_shared<T><<<1, WARP>>>(shape, nullptr);
    report(true, name);
}

static float4 *buffer;

template <typename T>
static void global(const char *name, pattern shape)
{
    in_global<T><<<1, WARP>>>((T *)buffer, shape, nullptr);
    report(false, name);
}

static void shared_patterns()
{
    shared<float>("float: consecutive", {1, 1, 0, WARP});
    shared<float>("float: reversed", {-1, 1, WARP - 1, WARP});
    shared<float>("float: all lanes use one", {1, WARP, 0, WARP});
    shared<float>("float: stride 2", {2, 1, 0, WARP});
    shared<float>("float: stride 3", {3, 1, 0, WARP});
    shared<float>("float: stride 8", {8, 1, 0, WARP});
    shared<float>("float: stride 32", {32, 1, 0, WARP});
    shared<float>("float: stride 33", {33, 1, 0, WARP});
    shared<float>("float: stride 32 in 5 lanes", {32, 1, 0, 5});
    shared<float>("float: stride 32 with 4 lanes to each", {32, 4, 0, WARP});
    shared<char>("char: consecutive", {1, 1, 0, WARP});
    shared<char>("char: stride 32", {32, 1, 0, WARP});
    shared<double>("double: consecutive", {1, 1, 0, WARP});
    shared<double>("double: all lanes use one", {1, WARP, 0, WARP});
    shared<double>("double: stride 2", {2, 1, 0, WARP});
    shared<double>("double: stride 16", {16, 1, 0, WARP});
    shared<double>("double: stride 2 with 2 lanes to each", {2, 2, 0, WARP});
    shared<double>("double: stride 16 with 16 lanes to each", {16, 16, 0, WARP});
    shared<double>("double: stride 4 with 4 lanes to each", {4, 4, 0, WARP});
    shared<double>("double: stride 16 with 3 lanes to each", {16, 3, 0, WARP});
    shared<double>("double: stride 2 in 20 lanes", {2, 1, 0, 20});
    shared<float3>("float3: consecutive", {1, 1, 0, WARP});
    shared<float4>("float4: consecutive", {1, 1, 0, WARP});
    shared<float4>("float4: all lanes use one", {1, WARP, 0, WARP});
    shared<float4>("float4: stride 2", {2, 1, 0, WARP});
    shared<float4>("float4: stride 2 with 2 lanes to each", {2, 2, 0, WARP});
    shared<float4>("float4: stride 8 in 12 lanes", {8, 1, 0, 12});
    shared<float4>("float4: stride 8", {8, 1, 0, WARP});
    shared<float4>("float4: stride 8 with 8 lanes to each", {8, 8, 0, WARP});
}

static void global_patterns()
{
    global<float>("float: consecutive", {1, 1, 0, WARP});
    global<float>("float: consecutive from item 1", {1, 1, 1, WARP});
    global<float>("float: reversed", {-1, 1, WARP - 1, WARP});
    global<float>("float: all lanes use one", {1, WARP, 0, WARP});
    global<float>("float: stride 2", {2, 1, 0, WARP});
    global<float>("float: stride 8", {8, 1, 0, WARP});
    global<float>("float: stride 32", {32, 1, 0, WARP});
    global<float>("float: consecutive in 9 lanes", {1, 1, 0, 9});
    global<char>("char: consecutive", {1, 1, 0, WARP});
    global<double>("double: consecutive", {1, 1, 0, WARP});
    global<float3>("float3: consecutive", {1, 1, 0, WARP});
    global<float4>("float4: consecutive", {1, 1, 0, WARP});
    global<float4>("float4: all lanes use one", {1, WARP, 0, WARP});
    leave_in_turn<<<1, WARP>>>((int *)buffer, 4);
    report(false, "int: a store after an uneven loop");
    store_and_break<<<1, WARP>>>((int *)buffer, 4);
    report(false, "int: a store before a break");
    take_turns<<<1, WARP>>>((int *)buffer, 4);
    report(false, "int: lanes take 4 turns in a loop");
    add_fields<<<1, WARP>>>(buffer, (float *)(buffer + WARP));
    report(false, "float4: read field by field");
}

int main()
{
#if __has_include(<simcc.h>)
    simcc_set_cost(SIMCC_COST_COUNT);
#endif
    cudaMalloc(&buffer, ITEMS * sizeof *buffer);
    cudaMemset(buffer, 0, ITEMS * sizeof *buffer);
    shared_patterns();
    global_patterns();
    return cudaFree(buffer) != cudaSuccess;
}
