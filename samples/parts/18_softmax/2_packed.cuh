/** @file
 *  Lesson 18: items that are packed in memory, and floats in registers. */
#pragma once
#include "words.cuh"

#include <cuda_bf16.h>
#include <string.h>

/** Width neighbours of type T, which one instruction moves. */
template <int Width, typename T>
using Packed = WordOfSize<Width * sizeof(T)>;

/** Turns a @p word into floats. */
template <typename T, int Width>
__device__ void unpack_floats(float (&values)[Width], Packed<Width, T> word)
{
    T items[Width];
    memcpy(static_cast<void *>(items), &word, sizeof word);
    for (int i = 0; i < Width; i++)
        values[i] = items[i];
}

/** The reverse of unpack_floats(). */
template <typename T, int Width>
__device__ Packed<Width, T> pack_floats(const float (&values)[Width])
{
    Packed<Width, T> word;
    if constexpr (sizeof(T) == 2 && Width > 1) { // One instruction rounds two.
        __nv_bfloat162 pairs[Width / 2];
        for (int i = 0; i < Width; i += 2)
            pairs[i / 2] = __floats2bfloat162_rn(values[i], values[i + 1]);
        memcpy(&word, pairs, sizeof word);
    } else {
        T items[Width];
        for (int i = 0; i < Width; i++)
            items[i] = values[i];
        memcpy(&word, items, sizeof word);
    }
    return word;
}
