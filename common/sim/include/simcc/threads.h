/** @file
 *  What a thread knows of its place in the grid, and its barriers, fences and cache hints. */
#pragma once
#include "../driver_types.h"
#include "core.h"
#include "locals.h"
#include "trail.h"

#include <initializer_list> // As with nvcc, `for (int i : {1, 2})` needs no include.

/** A dim3 with no constructor. Only then does the compiler treat an `extern const` as read-only,
 *  and leave reads of it uninstrumented. */
struct simcc_shape {
    unsigned x, y, z;
    SIMCC_INLINE operator dim3() const { return dim3(x, y, z); }
    SIMCC_INLINE operator uint3() const { return make_uint3(x, y, z); }
};

/* Unchecked blocks run on several cores, so each thread of the host has its own. */
extern "C" __thread const uint3 threadIdx, blockIdx;
extern "C" const simcc_shape blockDim, gridDim;
constexpr int warpSize = 32;

SIMCC_DEFINE(unsigned, simcc_thread_rank(),
             threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z))

SIMCC_INLINE unsigned simcc_block_size()
{
    return blockDim.x * blockDim.y * blockDim.z;
}

/* ---- Barriers and fences ---- */

SIMCC_INLINE void __syncthreads()
{
    simcc_block_barrier(0, false);
}
SIMCC_DEFINE(int, __syncthreads_count(int predicate), simcc_block_barrier(predicate != 0, false))
SIMCC_DEFINE(int, __syncthreads_or(int predicate), __syncthreads_count(predicate) > 0)
SIMCC_DEFINE(int, __syncthreads_and(int predicate), __syncthreads_count(!predicate) == 0)

SIMCC_DEFINE(void, __threadfence_block(),
             simcc_ordered_fence(SIMCC_BLOCK_SCOPE, SIMCC_ACQUIRE_RELEASE))
SIMCC_DEFINE(void, __threadfence(), simcc_ordered_fence(SIMCC_DEVICE_SCOPE, SIMCC_ACQUIRE_RELEASE))
SIMCC_DEFINE(void, __threadfence_system(),
             simcc_ordered_fence(SIMCC_SYSTEM_SCOPE, SIMCC_ACQUIRE_RELEASE))

SIMCC_DEFINE(void, __nanosleep(unsigned), simcc_pause())
SIMCC_DEFINE(long long, clock64(), simcc_clock())
SIMCC_DEFINE(void, __trap(), simcc_trap(cudaErrorLaunchFailure))

/* ---- Memory. A cache hint changes no result, so each is a plain access. ---- */

template <class T>
struct simcc_same {
    using type = T;
};

template <class T>
SIMCC_INLINE T __ldg(const T *address)
{
    return *address;
}

/** A loop may wait on one of these, so an optimised build must read again each time. */
#define SIMCC_LOAD(name)                                                                           \
    template <class T>                                                                             \
    SIMCC_INLINE T name(const T *address)                                                          \
    {                                                                                              \
        asm volatile("" ::: "memory");                                                             \
        return *address;                                                                           \
    }
#define SIMCC_STORE(name)                                                                          \
    template <class T>                                                                             \
    SIMCC_INLINE void name(T *address, typename simcc_same<T>::type value)                         \
    {                                                                                              \
        *address = value;                                                                          \
    }
SIMCC_LOAD(__ldca)
SIMCC_LOAD(__ldcg)
SIMCC_LOAD(__ldcs)
SIMCC_LOAD(__ldlu)
SIMCC_LOAD(__ldcv)
SIMCC_STORE(__stwb)
SIMCC_STORE(__stcg)
SIMCC_STORE(__stcs)
SIMCC_STORE(__stwt)
#undef SIMCC_LOAD
#undef SIMCC_STORE

SIMCC_DEFINE(unsigned, __isShared(const void *pointer),
             simcc_locate(pointer, nullptr, nullptr) == SIMCC_SHARED)
SIMCC_DEFINE(unsigned, __isConstant(const void *pointer),
             simcc_locate(pointer, nullptr, nullptr) == SIMCC_CONSTANT)
/* Every cluster is one block. */
SIMCC_DEFINE(unsigned, __isClusterShared(const void *pointer), __isShared(pointer))
SIMCC_INLINE unsigned __isGlobal(const void *pointer)
{
    const simcc_space space = simcc_locate(pointer, nullptr, nullptr);
    return space == SIMCC_GLOBAL || space == SIMCC_MANAGED || space == SIMCC_PINNED;
}

#ifndef __clang__
#define __builtin_assume(condition) ((void)0)
#endif
