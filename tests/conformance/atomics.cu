/** @file
 *  Every atomic function, type and scope: what it returns, and what it leaves. */
#include "show.cuh"

#include <limits.h>
#include <string.h>

template <class T>
__device__ unsigned long long bits(T value)
{
    unsigned long long result = 0;
    memcpy(&result, &value, sizeof value);
    return result;
}

#define TRY(T, start, function, ...)                                                               \
    do {                                                                                           \
        T *cell = (T *)memory;                                                                     \
        *cell = (T)(start);                                                                        \
        const T old = function(cell, __VA_ARGS__);                                                 \
        printf("%s %s(%s; %s): %llx, then %llx\n", #T, #function, #start, #__VA_ARGS__, bits(old), \
               bits(*cell));                                                                       \
    } while (0)

#define TRY_ORDERED(T, scope)                                                                      \
    TRY(T, 5, atomicMin##scope, (T)-7);                                                            \
    TRY(T, 5, atomicMax##scope, (T)-7);                                                            \
    TRY(T, -4, atomicAnd##scope, (T)14);                                                           \
    TRY(T, 12, atomicOr##scope, (T)-255);                                                          \
    TRY(T, -1, atomicXor##scope, (T)10)

#define TRY_INTEGER(T, scope)                                                                      \
    TRY_ORDERED(T, scope);                                                                         \
    TRY(T, INT_MAX, atomicAdd##scope, (T)INT_MIN);                                                 \
    TRY(T, INT_MAX, atomicAdd##scope, (T)INT_MAX);                                                 \
    TRY(T, 3, atomicExch##scope, (T)-9);                                                           \
    TRY(T, -3, atomicCAS##scope, (T)-3, (T)8);                                                     \
    TRY(T, -3, atomicCAS##scope, (T)3, (T)8)

#define TRY_ALL(scope)                                                                             \
    TRY_INTEGER(int, scope);                                                                       \
    TRY_INTEGER(unsigned, scope);                                                                  \
    TRY_INTEGER(unsigned long long, scope);                                                        \
    TRY_ORDERED(long long, scope);                                                                 \
    TRY(int, 1, atomicSub##scope, INT_MIN);                                                        \
    TRY(unsigned, 1, atomicSub##scope, 2);                                                         \
    TRY(unsigned, 4, atomicInc##scope, 5);                                                         \
    TRY(unsigned, 5, atomicInc##scope, 5);                                                         \
    TRY(unsigned, 9, atomicInc##scope, 5);                                                         \
    TRY(unsigned, 0, atomicDec##scope, 5);                                                         \
    TRY(unsigned, 5, atomicDec##scope, 5);                                                         \
    TRY(unsigned, 9, atomicDec##scope, 5);                                                         \
    TRY(float, 0.1f, atomicAdd##scope, 0.2f);                                                      \
    TRY(float, 0.1f, atomicExch##scope, -0.0f);                                                    \
    TRY(double, 0.1, atomicAdd##scope, 0.2)

__device__ unsigned long long global_cell;

__global__ void in_global_memory()
{
    void *memory = &global_cell;
    TRY_ALL();
    TRY_ALL(_system);
    TRY(unsigned short, 65535, atomicCAS, 65535, 2);
}

__global__ void in_shared_memory()
{
    __shared__ unsigned long long memory[1];
    TRY_ALL(_block);
}

__device__ unsigned tickets, wrapped, seen;
__device__ float total;

__global__ void from_many_threads()
{
    atomicXor(&seen, 1u << atomicAdd(&tickets, 1) % 31);
    atomicInc(&wrapped, 16);
    atomicAdd(&total, 0.5f);
}

__global__ void print_totals()
{
    printf("%u %u %x %g\n", tickets, wrapped, seen, total);
}

int main()
{
    in_global_memory<<<1, 1>>>();
    in_shared_memory<<<1, 1>>>();
    from_many_threads<<<7, 100>>>();
    print_totals<<<1, 1>>>();
    return finish();
}
