/** @file
 *  Every way to write a kernel and a launch. */
#include "expect.cuh"

#include <string.h>

struct Opaque;
struct Wide {
    alignas(32) int values[40];
};

/** Counts how often the host copies it. No thread may run its constructor or destructor. */
struct Counted {
    static int alive;
    int value;
    explicit Counted(int start) : value(start) { alive++; }
    Counted(const Counted &other) : value(other.value) { alive++; }
    ~Counted() { alive--; }
};
int Counted::alive;

struct Buffer {
    int *pointer;
    operator int *() const { return pointer; }
};

__global__ void store(int *out, int value = 7);
__global__ void store(int *__restrict__ out, const int value)
{
    *out = value;
}
__global__ void overloaded(int *out, int)
{
    *out = 1;
}
__global__ void overloaded(int *out, float)
{
    *out = 2;
}
extern "C" __global__ void is_null(int *out, const Opaque *first, void *second)
{
    *out = !first && !second;
}
static void __global__ __launch_bounds__(256 >> 2, 2) nothing(void) {}
__global__ void own_copy(int *out, char step, Wide wide, Counted counted)
{
    wide.values[39] += step;
    counted.value++;
    __syncthreads();
    atomicAdd(out, wide.values[39] + counted.value + (int)((size_t)&wide % 32));
}
__global__ void row(int rows[][2], int (*same)[2])
{
    rows[0][0] = same == rows;
}
__global__ void name(int *out)
{
    if (threadIdx.x > 0)
        return;
    *out = __func__[0];
}

__device__ int twice(int x)
{
    return 2 * x;
}
__global__ void twice(int *out)
{
    *out = twice(4);
}

template <class A, class B>
struct Pair {
    A first;
    B second;
};
template <class T, int Add = 0>
__global__ void __launch_bounds__(Add + 32) add(T *out, Pair<T, char> pair)
{
    *out = pair.first + pair.second + Add;
}
template __global__ void add<int, 5>(int *, Pair<int, char>);
template <>
__global__ void add<int, 9>(int *out, Pair<int, char>)
{
    *out = -9;
}
template <class... Values>
__global__ void sum(int *out, Values... values)
{
    *out = (0 + ... + values);
}
template <class Function>
__global__ void apply(int *out, Function function)
{
    *out = function(3);
}

namespace outer {
template <class T>
__global__ void size(int *out)
{
    *out = sizeof(T);
}
} // namespace outer

template <class T>
struct Stream;
template <class T>
int operator<<(Stream<T>, int);
template <class T>
struct Stream {
    // clang-format off
    friend int operator<<<>(Stream<T>, int);
    // clang-format on
};

#define LAUNCH(kernel, ...) kernel<<<1, 1>>>(__VA_ARGS__)

static int launch_and_return(int *out)
{
    store<<<1, 1>>>(out, 20);
    return fetch(out);
}

static void arguments(int *out)
{
    store<<<1, 1>>>(out);
    EXPECT(fetch(out), 7);
    int evaluations = 0;
    store<<<1, 1>>>(Buffer{out}, ++evaluations);
    EXPECT(fetch(out) + evaluations, 2);
    store<<<1, 1>>>(out, launch_and_return(out) + 1);
    EXPECT(fetch(out), 21);
    overloaded<<<1, 1>>>(out, 0.0f);
    EXPECT(fetch(out), 2);
    is_null<<<1, 1>>>(out, NULL, 0);
    EXPECT(fetch(out), 1);
    Wide wide = {};
    wide.values[39] = 10;
    own_copy<<<2, 3>>>(out, 5, wide, Counted(100));
    EXPECT(fetch(out), 1 + 6 * 116);
    EXPECT(Counted::alive, 0);
    row<<<1, 1>>>((int(*)[2])out, (int(*)[2])out);
    EXPECT(fetch(out), 1);
    name<<<1, 2>>>(out);
    EXPECT(fetch(out), 'n');
    twice<<<1, 1>>>(out);
    EXPECT(fetch(out), 8);
}

static void templates(int *out)
{
    add<<<1, 1>>>(out, Pair<int, char>{1, 2});
    EXPECT(fetch(out), 3);
    add<int, (20 >> 2)><<<1, 1>>>(out, {1, 2});
    EXPECT(fetch(out), 8);
    add<int, 9><<<1, 1>>>(out, {});
    EXPECT(fetch(out), -9);
    sum<<<1, 1>>>(out, 1, 'a', 2ll);
    EXPECT(fetch(out), 100);
    ::outer::size<Pair<short, Pair<short, short>>><<<1, 1>>>(out);
    EXPECT(fetch(out), 6);
    const int factor = 5;
    apply<<<1, 1>>>(out, [=] __device__(int x) { return factor * x; });
    EXPECT(fetch(out), 15);
}

static void spellings(int *out)
{
    void (*pointer)(int *, int) = store;
    struct {
        void (*kernel)(int *, int);
    } table[] = {{store}};
    pointer<<<1, 1>>>(out, 1);
    EXPECT(fetch(out), 1);
    if (out)
        (*pointer)<<<1, 1>>>(out, 2);
    else
        nothing<<<1, 1>>>();
    EXPECT(fetch(out), 2);
    LAUNCH(store, out, 4);
    EXPECT(fetch(out), 4);
    // clang-format off
    table[0].kernel<<<dim3(4 >> 2, 1), 2 > 1 ? 1 : 2, 0, 0>>>(out, 3);
    EXPECT(fetch(out), 3);
    store
        <<<1'000 / 1'000, // a comment with >>> in it
           1>>>
        (out,
         __LINE__);
    EXPECT(fetch(out), __LINE__ - 1);
    store << <1, 1 >> > (out, 6);
    // clang-format on
    EXPECT(fetch(out), 6);
    EXPECT(strlen("k<<<1, 1>>>(\") __shared__") + strlen(R"x(")<<< __global__)x") + ('"' == 34),
           42);

    int value = 8;
    void *addresses[] = {&out, &value};
    EXPECT(cudaLaunchKernel((const void *)pointer, 1, 1, addresses, 0, 0), cudaSuccess);
    EXPECT(fetch(out), 8);
}

int main()
{
    int *out;
    cudaMalloc(&out, 2 * sizeof *out);
    arguments(out);
    templates(out);
    spellings(out);
    return verdict();
}
