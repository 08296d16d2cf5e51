/** @file
 *  The test that most exercises need: one block, in which each thread turns a value into a result.
 */
#pragma once
#include "serial.cuh"

namespace driver {

/** The driver defines this, to call the answer. @p scratch has a slot for each thread, if asked. */
static __device__ int call_answer(int *scratch, int value, int argument);

/** Where only thread 0's result counts. Another's may be undefined, and so must not be stored. */
static inline __device__ int in_thread_0(int result)
{
    return threadIdx.x == 0 ? result : 0;
}

static __global__ void run(const int *in, int *out, int argument)
{
    extern __shared__ int scratch[];
    const int rank = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
    out[rank] = call_answer(scratch, in[rank], argument);
}

enum scratch_use { NO_SCRATCH, WITH_SCRATCH };

/** Gives each thread one of @p values, and returns what each thread made of it. */
static inline const int *run_block(dim3 block, scratch_use use, const int *values, int argument = 0)
{
    const int threads = block.x * block.y * block.z;
    const size_t shared_bytes = use == WITH_SCRATCH ? threads * sizeof(int) : 0;
    int *out = blank(threads);
    run<<<1, block, shared_bytes>>>(upload(values, threads), out, argument);
    return download(out, threads);
}

/** The cost of run_block(), for an exercise whose budget allows no global memory. */
static inline simcc_cost cost_without_global_memory(int threads)
{
    const simcc_cost cost = check_take_cost();
    check_no_global_memory(cost, threads, 2);
    return cost;
}

} // namespace driver
