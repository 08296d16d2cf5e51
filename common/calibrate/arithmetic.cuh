/** @file
 *  An SM's rate and latency for each kind of instruction. */
#pragma once
#include "measuring.cuh"
#include <cuda_fp16.h>

/* Each step is one instruction that needs the result of the one before. */
__device__ inline float float_step(float x, float y)
{
    return x * y + y;
}
__device__ inline double double_step(double x, double y)
{
    return x * y + y;
}
__device__ inline __half2 half_step(__half2 x, __half2 y)
{
    return __hfma2(x, y, y);
}
__device__ inline unsigned integer_step(unsigned x, unsigned y)
{
    return __funnelshift_l(x, y, x);
}
__device__ inline unsigned multiply_step(unsigned x, unsigned y)
{
    return x * x + y;
}
__device__ inline float special_step(float x, float)
{
    asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(x));
    return x;
}
__device__ inline unsigned shuffle_step(unsigned x, unsigned)
{
    return __shfl_xor_sync(~0u, x, 1);
}
__device__ inline unsigned barrier_step(unsigned x, unsigned)
{
    __syncthreads();
    return x;
}

enum { STEPS = 8192 };

/** Each thread takes STEPS steps, in @p Chains chains that do not wait for each other. */
template <typename T, T Step(T, T), int Chains>
__global__ void take_steps(T *values)
{
    T x[Chains];
    const T y = values[threadIdx.x];
    for (int chain = 0; chain < Chains; chain++)
        x[chain] = values[threadIdx.x + chain];
#pragma unroll 64
    for (int step = 0; step < STEPS / Chains; step++)
        for (int chain = 0; chain < Chains; chain++)
            x[chain] = Step(x[chain], y);
    for (int chain = 0; chain < Chains; chain++)
        values[(thread_in_grid() + THREADS) * Chains + chain] = x[chain];
}

template <typename T, T Step(T, T)>
double lanes_per_cycle()
{
    return 32 * STEPS / cycles_per_warp(take_steps<T, Step, 4>, (T *)gpu.scratch);
}

template <typename T, T Step(T, T)>
double step_cycles(int threads = 32)
{
    return kernel_cycles(take_steps<T, Step, 1>, 1, threads, (T *)gpu.scratch) / STEPS;
}

/** The same chain of floats, with a branch after each step. */
__global__ void branch_at_each_step(float *values)
{
    float x = values[0];
#pragma unroll 1
    for (int step = 0; step < STEPS; step++)
        x = float_step(x, x);
    values[threadIdx.x] = x;
}

/** Each warp makes STEPS products of 16 x 8 x 16. Before Ampere, each is two instructions. */
template <int Chains>
__global__ void multiply_tiles(float *values)
{
    float sums[Chains][4] = {};
    const unsigned x = __float_as_uint(values[threadIdx.x]);
#pragma unroll 16
    for (int step = 0; step < STEPS / Chains; step++) {
        for (float *sum : sums) {
#if __CUDA_ARCH__ >= 800
            asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, "
                         "{%4, %4, %4, %4}, {%4, %4}, {%0, %1, %2, %3};"
                         : "+f"(sum[0]), "+f"(sum[1]), "+f"(sum[2]), "+f"(sum[3])
                         : "r"(x));
#else
            for (int half = 0; half < 2; half++)
                asm volatile("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, "
                             "{%4, %4}, {%4}, {%0, %1, %2, %3};"
                             : "+f"(sum[0]), "+f"(sum[1]), "+f"(sum[2]), "+f"(sum[3])
                             : "r"(x));
#endif
        }
    }
    for (const float *sum : sums)
        values[thread_in_grid() + THREADS] += sum[0] + sum[1] + sum[2] + sum[3];
}

static void measure_arithmetic()
{
    heading("Lanes that one SM serves in a cycle");
    constant("float_lanes", lanes_per_cycle<float, float_step>());
    constant("double_lanes", lanes_per_cycle<double, double_step>());
    constant("half_lanes", lanes_per_cycle<__half2, half_step>());
    constant("integer_lanes", lanes_per_cycle<unsigned, integer_step>());
    constant("multiply_lanes", lanes_per_cycle<unsigned, multiply_step>());
    constant("special_lanes", lanes_per_cycle<float, special_step>());
    constant("tensor_lanes",
             16.0 * 8 * 16 * STEPS / cycles_per_warp(multiply_tiles<4>, (float *)gpu.scratch));
    constant("shuffle_lanes", lanes_per_cycle<unsigned, shuffle_step>());
    constant("barrier_lanes", lanes_per_cycle<unsigned, barrier_step>());

    heading("Cycles until a warp can go on after an instruction");
    const double arithmetic = step_cycles<float, float_step>();
    constant("arithmetic_latency", arithmetic);
    constant("double_latency", step_cycles<double, double_step>());
    constant("special_latency", step_cycles<float, special_step>());
    constant("tensor_latency",
             kernel_cycles(multiply_tiles<1>, 1, 32, (float *)gpu.scratch) / STEPS);
    constant("shuffle_latency", step_cycles<unsigned, shuffle_step>());
    constant("barrier_latency", step_cycles<unsigned, barrier_step>(THREADS));
    // The loop's add and comparison are left out.
    constant("branch_latency",
             kernel_cycles(branch_at_each_step, 1, 32, (float *)gpu.scratch) / STEPS -
                 2 * arithmetic);
}
