/** @file
 *  Lesson 18: softmax and layer norm as one pattern of two reductions.
 *
 *  The first folds a row's items into its *centre*. The second adds up a term for each item's
 *  distance from that centre. The result is each distance, shaped and scaled by that sum. */
#pragma once
#include "1_plain_softmax.cuh"
#include "words.cuh"

//! [items]
/** Width neighbours of type T, which one instruction moves. */
template <int Width, typename T>
using Packed = WordOfSize<Width * sizeof(T)>;

/** Turns a @p word into floats. */
template <typename T, int Width>
__device__ void unpack_floats(float (&values)[Width], Packed<Width, T> word)
{
    T items[Width];
    memcpy(static_cast<void *>(items), &word, sizeof word);
#pragma unroll
    for (int i = 0; i < Width; i++)
        values[i] = items[i];
}
//! [items]

/** The reverse of unpack_floats(). */
template <typename T, int Width>
__device__ Packed<Width, T> pack_floats(const float (&values)[Width])
{
    T items[Width];
#pragma unroll
    for (int i = 0; i < Width; i++)
        items[i] = values[i];
    Packed<Width, T> word;
    memcpy(&word, items, sizeof word);
    return word;
}

//! [softmax]
/** The centre is the maximum, and the terms are exponentials. */
struct Softmax {
    static constexpr float NOTHING = LOWEST_SCORE; ///< The fold of no items.

    /** Folds two items. */
    __device__ float operator()(float left, float right) const { return fmaxf(left, right); }
    /** The centre of @p count items. */
    __device__ float centre(float folded, [[maybe_unused]] float count) const { return folded; }
    /** What an item at this @p distance from the centre adds to the total. */
    __device__ float term(float distance) const { return __expf(distance); }
    /** A part's @p total, as it would be from a centre that is @p shift lower. */
    __device__ float moved(float total, float shift, [[maybe_unused]] float count) const { return total * __expf(shift); }
    /** The factor for a whole row. */
    __device__ float scale(float total, [[maybe_unused]] float count) const { return share_of(total); }

    /** Turns the distances of the items from @p column on into results. */
    template <int Width>
    __device__ void finish(float (&values)[Width], float scale, [[maybe_unused]] int column) const
    {
#pragma unroll
        for (float &value : values)
            value = term(value) * scale;
    }
};
//! [softmax]

//! [layer]
/** The centre is the mean, and the terms are squares. Its members are those of Softmax. */
template <typename T>
struct LayerNorm {
    const T *gain; ///< Multiplies each column.
    const T *bias; ///< Is then added to each column.
    float epsilon; ///< Is added to the variance, which may be 0.

    /// @cond
    static constexpr float NOTHING = 0;
    __device__ float operator()(float left, float right) const { return left + right; }
    __device__ float centre(float folded, float count) const { return folded / count; }
    __device__ float term(float distance) const { return distance * distance; }
    __device__ float moved(float total, float shift, float count) const { return total + count * shift * shift; }
    __device__ float scale(float total, float count) const { return rsqrtf(total / count + epsilon); }

    template <int Width>
    __device__ void finish(float (&values)[Width], float scale, int column) const
    {
        float gains[Width], biases[Width];
        // __ldg promises that the kernel does not write these, so they may be loaded early.
        unpack_floats<T>(gains, __ldg(reinterpret_cast<const Packed<Width, T> *>(gain + column)));
        unpack_floats<T>(biases, __ldg(reinterpret_cast<const Packed<Width, T> *>(bias + column)));
#pragma unroll
        for (int i = 0; i < Width; i++)
            values[i] = values[i] * scale * gains[i] + biases[i];
    }
    /// @endcond
};
//! [layer]
