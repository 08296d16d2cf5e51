/** @file
 *  Lesson 22's rungs in one list. */
#pragma once
#include "22_attention.cuh"

/** Launches rung 2. */
template <int Size>
cudaError_t run_fused(Attention<Size> all, float * /*scores*/, cudaStream_t stream)
{
    return launch_fused(all, stream);
}

/** device_attention(), but only where it has the instructions that this rung is about. */
template <int Size>
cudaError_t run_on_tensor_cores(Attention<Size> all, float * /*scores*/, cudaStream_t stream)
{
    const cudaError_t error = check_for_mma(attend_by_mma<Size>);
    return error ? error : device_attention(all, stream);
}

/** One way to attend. It returns cudaErrorNotSupported if the GPU lacks its instructions. */
template <int Size>
struct AttentionRung {
    const char *name;                                                 ///< The idea that it adds.
    cudaError_t (*run)(Attention<Size>, float *scores, cudaStream_t); ///< The call.
    bool stores_scores; ///< If not, its `scores` may be null.
};

constexpr int ATTENTION_RUNGS = 3; ///< In the list below.

/** The rungs, from the plainest up. */
template <int Size>
constexpr AttentionRung<Size> ATTENTION_LADDER[ATTENTION_RUNGS] = {
    {"three kernels", attend_in_three_kernels<Size>, true},
    {"fused", run_fused<Size>, false},
    {"tensor cores", run_on_tensor_cores<Size>, false}};
