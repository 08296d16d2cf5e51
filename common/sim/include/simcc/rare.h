/** @file
 *  The device functions that few programs use. Those with plain names are templates, so that a
 *  program's own function of the same name wins. */
#pragma once
#include "math.h"
#include "threads.h"
#include "unavailable.h"

extern "C" unsigned simcc_is_local(const void *pointer);

#define SIMCC_RARE(...)                                                                            \
    template <class = void>                                                                        \
    SIMCC_DEFINE(__VA_ARGS__)

/* ---- Mathematics ---- */

template <class T>
double simcc_norm(int count, const T *values)
{
    double length = 0;
    for (int i = 0; i < count; i++)
        length = hypot(length, (double)values[i]);
    return length;
}

#define SIMCC_FUNCTIONS(T, f)                                                                      \
    SIMCC_RARE(T, cyl_bessel_i0##f(T x), (T)simcc_bessel_i(0, x))                                  \
    SIMCC_RARE(T, cyl_bessel_i1##f(T x), (T)simcc_bessel_i(1, x))                                  \
    SIMCC_RARE(T, erfcx##f(T x), (T)simcc_erfcx(x))                                                \
    SIMCC_RARE(T, rhypot##f(T x, T y), 1 / hypot(x, y))                                            \
    SIMCC_RARE(T, norm3d##f(T x, T y, T z), hypot(hypot(x, y), z))                                 \
    SIMCC_RARE(T, rnorm3d##f(T x, T y, T z), 1 / hypot(hypot(x, y), z))                            \
    SIMCC_RARE(T, norm4d##f(T x, T y, T z, T w), hypot(hypot(x, y), hypot(z, w)))                  \
    SIMCC_RARE(T, rnorm4d##f(T x, T y, T z, T w), 1 / hypot(hypot(x, y), hypot(z, w)))             \
    SIMCC_RARE(T, norm##f(int count, const T *values), (T)simcc_norm(count, values))               \
    SIMCC_RARE(T, rnorm##f(int count, const T *values), (T)(1 / simcc_norm(count, values)))        \
    SIMCC_RARE(T, fdivide##f(T x, T y), x / y)                                                     \
    SIMCC_RARE(void, sincospi##f(T x, T *sine, T *cosine),                                         \
               (void)(*sine = sinpi(x), *cosine = cospi(x)))
SIMCC_FUNCTIONS(float, f)
SIMCC_FUNCTIONS(double, )
#undef SIMCC_FUNCTIONS
SIMCC_RARE(float, cyl_bessel_i0(float x), cyl_bessel_i0f(x))
SIMCC_RARE(float, cyl_bessel_i1(float x), cyl_bessel_i1f(x))
SIMCC_RARE(float, erfcx(float x), erfcxf(x))
SIMCC_RARE(void, sincospi(float x, float *sine, float *cosine), sincospif(x, sine, cosine))

/* ---- With the rounding as an argument ---- */

enum cudaRoundMode { cudaRoundNearest, cudaRoundZero, cudaRoundPosInf, cudaRoundMinInf };

#define SIMCC_IN_MODE(name, ...)                                                                   \
    mode == cudaRoundZero     ? __##name##_rz(__VA_ARGS__)                                         \
    : mode == cudaRoundPosInf ? __##name##_ru(__VA_ARGS__)                                         \
    : mode == cudaRoundMinInf ? __##name##_rd(__VA_ARGS__)                                         \
                              : __##name##_rn(__VA_ARGS__)
#define SIMCC_OPERATION(name)                                                                      \
    SIMCC_RARE(double, name(double x, double y, cudaRoundMode mode = cudaRoundNearest),            \
               SIMCC_IN_MODE(name, x, y))
#define SIMCC_CONVERSION(To, name, From, usual)                                                    \
    SIMCC_RARE(To, name(From x, cudaRoundMode mode = usual), SIMCC_IN_MODE(name, x))
#define SIMCC_EXACT(name, From)                                                                    \
    SIMCC_RARE(double, name(From x, cudaRoundMode = cudaRoundNearest), x)
SIMCC_OPERATION(dadd)
SIMCC_OPERATION(dsub)
SIMCC_OPERATION(dmul)
SIMCC_CONVERSION(int, double2int, double, cudaRoundZero)
SIMCC_CONVERSION(unsigned, double2uint, double, cudaRoundZero)
SIMCC_CONVERSION(long long, double2ll, double, cudaRoundZero)
SIMCC_CONVERSION(unsigned long long, double2ull, double, cudaRoundZero)
SIMCC_CONVERSION(double, ll2double, long long, cudaRoundNearest)
SIMCC_CONVERSION(double, ull2double, unsigned long long, cudaRoundNearest)
SIMCC_EXACT(int2double, int)
SIMCC_EXACT(uint2double, unsigned)
SIMCC_EXACT(float2double, float)
#undef SIMCC_EXACT
#undef SIMCC_CONVERSION
#undef SIMCC_OPERATION
#undef SIMCC_IN_MODE

/* ---- Barriers, addresses and profiling ---- */

SIMCC_RARE(int, syncthreads_count(bool predicate), __syncthreads_count(predicate))
SIMCC_RARE(bool, syncthreads_and(bool predicate), __syncthreads_and(predicate))
SIMCC_RARE(bool, syncthreads_or(bool predicate), __syncthreads_or(predicate))
SIMCC_RARE(void, __barrier_sync(unsigned name), (void)simcc_named_barrier(0, name, 0, SIMCC_WAITS))
SIMCC_RARE(void, __barrier_sync_count(unsigned name, unsigned threads),
           (void)simcc_named_barrier(0, name, threads, SIMCC_WAITS))
SIMCC_RARE(void, __threadfence_cluster(), __threadfence_block())
SIMCC_RARE(void, __brkpt(), __trap())
SIMCC_RARE(void, __prof_trigger(int), (void)0)
SIMCC_RARE(unsigned, __isLocal(const void *pointer), simcc_is_local(pointer))
SIMCC_RARE(unsigned, __isCtaShared(const void *pointer), __isShared(pointer))
SIMCC_RARE(void *, __nv_associate_access_property(const void *pointer, unsigned long long),
           const_cast<void *>(pointer))

#define SIMCC_SPACE(space)                                                                         \
    SIMCC_RARE(size_t, __cvta_generic_to_##space(const void *pointer), (size_t)pointer)            \
    SIMCC_RARE(void *, __cvta_##space##_to_generic(size_t address), (void *)address)
SIMCC_SPACE(constant)
SIMCC_SPACE(grid_constant)
SIMCC_SPACE(local)
#undef SIMCC_SPACE
#undef SIMCC_RARE

/* ---- What cannot run ---- */

#define SIMCC_CLUSTERS(Result, name) SIMCC_UNAVAILABLE(Result, name, "thread block clusters")
SIMCC_CLUSTERS(dim3, __clusterDim)
SIMCC_CLUSTERS(dim3, __clusterGridDimInClusters)
SIMCC_CLUSTERS(dim3, __clusterIdx)
SIMCC_CLUSTERS(dim3, __clusterRelativeBlockIdx)
SIMCC_CLUSTERS(unsigned, __clusterDimIsSpecified)
SIMCC_CLUSTERS(unsigned, __clusterRelativeBlockRank)
SIMCC_CLUSTERS(unsigned, __clusterSizeInBlocks)
SIMCC_CLUSTERS(unsigned, __cluster_query_shared_rank)
SIMCC_CLUSTERS(void, __cluster_barrier_arrive)
SIMCC_CLUSTERS(void, __cluster_barrier_arrive_relaxed)
SIMCC_CLUSTERS(void, __cluster_barrier_wait)
SIMCC_CLUSTERS(void *, __cluster_map_shared_rank)
SIMCC_CLUSTERS(uint2, __cluster_map_shared_multicast)
#undef SIMCC_CLUSTERS
SIMCC_UNAVAILABLE(void *, __nv_aligned_device_malloc, "__nv_aligned_device_malloc")
SIMCC_UNAVAILABLE(unsigned, __pm0, "performance counters")
SIMCC_UNAVAILABLE(unsigned, __pm1, "performance counters")
SIMCC_UNAVAILABLE(unsigned, __pm2, "performance counters")
SIMCC_UNAVAILABLE(unsigned, __pm3, "performance counters")
