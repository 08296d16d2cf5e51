/** @file
 *  Lesson 18's rungs in one list. */
#pragma once
#include "18_softmax.cuh"

/** Launches Kernel by launch_by_rows(). */
template <typename T, void (*Kernel)(const T *, T *, size_t, int), int Lanes>
cudaError_t run_by_rows(const T *input, T *output, size_t rows, int columns, void * /*scratch*/,
                        cudaStream_t stream)
{
    return launch_by_rows(Kernel, Lanes, input, output, rows, columns, stream);
}

/** One way to take a softmax. Its arguments are those of device_softmax(). */
template <typename T>
struct SoftmaxRung {
    const char *name; ///< The idea that it adds.
    cudaError_t (*run)(const T *, T *, size_t, int, void *, cudaStream_t); ///< The call.
};

/** The rungs, from the plainest up. */
template <typename T>
constexpr SoftmaxRung<T> SOFTMAX_LADDER[] = {
    {"three passes", run_by_rows<T, softmax_three_passes<T>, 1>},
    {"running maximum", run_by_rows<T, softmax_running<1, T>, 1>},
    {"warp per row", run_by_rows<T, softmax_running<WARP_SIZE, T>, WARP_SIZE>},
    {"read once", device_softmax<T>}};
