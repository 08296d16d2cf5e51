/** @file
 *  Lesson 19's rungs in two lists: the filter's, and the stencil's. */
#pragma once
#include "19_convolution.cuh"

/** Where rung 1 finds its weights. */
template <int Radius>
__device__ Filter<Radius> global_filter;

/** Copies the weights to global memory, and launches rung 1. */
template <int Radius>
cudaError_t run_with_global(Plane input, float *output, const Filter<Radius> &filter,
                            cudaStream_t stream)
{
    Filter<Radius> *weights = nullptr;
    if (const cudaError_t error =
            cudaGetSymbolAddress(reinterpret_cast<void **>(&weights), global_filter<Radius>))
        return error;
    if (const cudaError_t error =
            cudaMemcpyAsync(weights, &filter, sizeof filter, cudaMemcpyHostToDevice, stream))
        return error;
    return launch_by_pixels(filter_global<Radius>, stream, input, output, weights);
}

/** Copies the weights to constant memory, and launches rung 2. */
//! [constant]
template <int Radius>
cudaError_t run_with_constant(Plane input, float *output, const Filter<Radius> &filter,
                              cudaStream_t stream)
{
    if (const cudaError_t error = cudaMemcpyToSymbolAsync(
            constant_filter<Radius>, &filter, sizeof filter, 0, cudaMemcpyHostToDevice, stream))
        return error;
    return launch_by_pixels(filter_constant<Radius>, stream, input, output);
}
//! [constant]

/** Launches rung 3. */
template <int Radius>
cudaError_t run_with_halo(Plane input, float *output, const Filter<Radius> &filter,
                          cudaStream_t stream)
{
    return launch_by_pixels(filter_tiled<Radius>, stream, input, output, filter);
}

/** One way to filter. Its arguments are those of device_filter(). */
template <int Radius>
struct FilterRung {
    const char *name; ///< The idea that it adds.
    cudaError_t (*run)(Plane, float *, const Filter<Radius> &, cudaStream_t); ///< The call.
};

/** The rungs, from the plainest up. */
template <int Radius>
constexpr FilterRung<Radius> FILTER_LADDER[] = {{"naive", run_with_global<Radius>},
                                                {"constant weights", run_with_constant<Radius>},
                                                {"tile with a halo", run_with_halo<Radius>},
                                                {"registers", device_filter<Radius>}};

/** One way to apply the stencil. Its arguments are those of device_stencil(). */
struct StencilRung {
    const char *name;                                               ///< The idea that it adds.
    cudaError_t (*run)(Plane, int, float *, Stencil, cudaStream_t); ///< The call.
};

/** Likewise. */
constexpr StencilRung STENCIL_LADDER[] = {{"thread per cell", device_stencil<1>},
                                          {"thread per column", device_stencil<>}};
