/** @file
 *  CUDA's keywords. In a .cu file they stay in the text for simcc to rewrite. In host-only files
 *  they mean nothing. */
#pragma once

#ifdef __CUDA__ // clang's own CUDA, which only an editor uses: see editor.h.
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __host__ __attribute__((host))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#elif defined __CUDACC__
#define __global__ __global__
#define __device__ __device__
#define __host__ __host__
#define __shared__ __shared__
#define __constant__ __constant__
#define __managed__ __managed__
#else
#define __global__
#define __device__
#define __host__
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
#endif

#define __forceinline__ inline
#define __grid_constant__
#define __cluster_dims__(...)
#define __maxnreg__(count)
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define CUDARTAPI
#define CUDART_CB

/** For the simulator's own wrappers: a finding or a debugger sees only the line that called one. */
#define SIMCC_INLINE inline __attribute__((always_inline, artificial))

/** For a name that CUDA 12 has, and that many books still use. */
#define SIMCC_REMOVED(instead) __attribute__((deprecated("CUDA 13 has removed it; use " instead)))

#ifdef __cplusplus
#define SIMCC_DEFAULT(value) = value
#else
#define SIMCC_DEFAULT(value)
#endif

#ifdef __clang__
/** Tells simcc, which reads the preprocessed text, whose options to use. */
typedef void simcc_compiled_by_clang;
#if __clang_major__ >= 15
typedef void simcc_compiled_by_clang_15;
#endif
#endif

/** Defines a function that returns one expression. */
#define SIMCC_DEFINE(Result, heading, ...)                                                         \
    SIMCC_INLINE Result heading                                                                    \
    {                                                                                              \
        return __VA_ARGS__;                                                                        \
    }
