/** @file
 *  Device variables, and the C++ that device functions may use. */
#include "expect.cuh"

#include <algorithm>
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <memory>
#include <string>
#include <vector>

using namespace std;

__device__ int plain = 1, several[3] = {2, 3, 4}, direct(5);
static __device__ __constant__ float weights[2][2];
__device__ const int settled[] = {6, 7};
__device__ volatile unsigned flag;
__device__ struct {
    int member;
} unnamed = {8};
namespace space {
__device__ int inner{9};
template <class T>
__device__ T per_type = 10;
} // namespace space

__device__ int negate_it(int x)
{
    return -x;
}
__device__ int (*operation)(int) = negate_it;

__device__ int next_ticket()
{
    static int tickets = 100;
    static const int steps[] = {1, 2};
    return atomicAdd(&tickets, steps[threadIdx.x]);
}

__global__ void read_variables(int *out)
{
    flag = 1;
    next_ticket();
    *out = plain + several[2] + direct + (int)weights[1][1] + settled[blockDim.x] + flag +
           unnamed.member + space::inner + space::per_type<int> + operation(3) + next_ticket();
}

struct Range {
    int low, high;
    __host__ __device__ Range(int from, int to) : low{from}, high(to) {}
    __device__ Range operator+(Range other) const { return {low + other.low, high + other.high}; }
    __device__ int operator()(int x) const { return min(max(x, low), high); }
    static __device__ __forceinline__ Range unit() { return {0, 1}; }
};

__device__ Range fibonacci(int n)
{
    return n < 2 ? Range::unit() : fibonacci(n - 1) + fibonacci(n - 2);
}
__device__ bool is_odd(int n);
__device__ bool is_even(int n)
{
    return n == 0 || is_odd(n - 1);
}
__device__ bool is_odd(int n)
{
    return n != 0 && is_even(n - 1);
}
__noinline__ __host__ __device__ float magnitude(float x)
{
    return abs(x);
}

struct Shape {
    __device__ virtual int corners() const = 0;
    __device__ virtual ~Shape() {}
};
struct Square : Shape {
    __device__ int corners() const override { return 4; }
};

__host__ __device__ int where()
{
#ifdef __CUDA_ARCH__
    return __syncthreads_count(1);
#else
    return -1;
#endif
}

__global__ void call_functions(int *out)
{
    int total = where() - 1;
#pragma unroll 2
    for (int i = 0; i < 4; i++)
        total += is_odd(i);
    asm volatile("" ::: "memory");
    const auto scale = [&](Range range) { return range.high * total; };
    *out = scale(fibonacci(6)) + Range(1, 5)(9) + (int)(2 * magnitude(-1.5f));
}

__global__ void use_the_heap(int *out)
{
    int *one = (int *)malloc(sizeof *one);
    int *several = new int[4]();
    const Shape *shape = new Square;
    *one = shape->corners() + several[3];
    atomicAdd(out, *one);
    delete shape;
    delete[] several;
    free(one);
}

__global__ void copy_together(int *out)
{
    __shared__ int copy[3];
    const auto block = cooperative_groups::this_thread_block();
    cooperative_groups::memcpy_async(block, copy, several, sizeof copy);
    cooperative_groups::wait(block);
    if (block.thread_rank() == 0)
        *out = copy[0] * copy[1] * copy[2];
}

int main()
{
    int *out;
    cudaMalloc(&out, sizeof *out);
    const vector<float> host_weights = {0, 0, 0, 20};
    EXPECT(cudaMemcpyToSymbol(weights, host_weights.data(), sizeof weights), cudaSuccess);
    read_variables<<<1, 1>>>(out);
    EXPECT(fetch(out), 1 + 4 + 5 + 20 + 7 + 1 + 8 + 9 + 10 - 3 + 101);
    call_functions<<<1, 1>>>(out);
    EXPECT(fetch(out), 13 * 2 + 5 + 3);
    EXPECT(where(), -1);
    use_the_heap<<<2, 3>>>(out);
    EXPECT(fetch(out), 34 + 6 * 4);
    copy_together<<<1, 2>>>(out);
    EXPECT(fetch(out), 2 * 3 * 4);

    const shared_ptr<string> text = make_shared<string>(40, 'x');
    EXPECT(shared_ptr<string>(text).use_count() + magnitude(-2), 4);
    return verdict();
}
