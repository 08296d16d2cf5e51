/** @file
 *  Lesson 18: softmax and layer norm as one pattern of two reductions.
 *
 *  The first folds a row's items into its *centre*. Each item's distance from that centre is then
 *  *shaped*, and the second adds up a term for each. The results are the shaped items, scaled. */
#pragma once
#include "parts/18_softmax/1_plain_softmax.cuh"
#include "parts/18_softmax/2_packed.cuh"

constexpr float LOG2_OF_E = 1.44269504F; ///< exp(x) is 2 to the power x * LOG2_OF_E.

/** 2 to the @p power, in one instruction. `exp2f` takes three more, for results below 2^-126. */
inline __device__ float power_of_two(float power)
{
    asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(power));
    return power;
}

//! [softmax]
/** The centre is the maximum, and the terms are exponentials. */
struct Softmax {
    static constexpr float NOTHING = LOWEST_SCORE; ///< The fold of no items.

    /** Folds two items. */
    __device__ float operator()(float left, float right) const { return fmaxf(left, right); }
    /** The centre of @p count items. */
    __device__ float centre(float folded, [[maybe_unused]] float count) const { return folded; }
    /** What an item at this @p distance from the centre becomes. */
    __device__ float shape(float distance) const { return power_of_two(distance * LOG2_OF_E); }
    /** What it then adds to the total. */
    __device__ float term(float shaped) const { return shaped; }
    /** The @p total of @p count items, as it would be from a centre that is @p shift lower. */
    __device__ float moved(float total, float shift, [[maybe_unused]] float count) const
    {
        return total * shape(shift);
    }
    /** The factor for a whole row. */
    __device__ float scale(float total, [[maybe_unused]] float count) const
    {
        return share_of(total);
    }

    /** Turns the shaped @p values from @p column on into results. */
    template <int Width>
    __device__ void finish(float (&values)[Width], float scale, [[maybe_unused]] int column) const
    {
        for (float &value : values)
            value *= scale;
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
    __device__ float shape(float distance) const { return distance; }
    __device__ float term(float shaped) const { return shaped * shaped; }
    __device__ float moved(float total, float shift, float count) const
    {
        return total + count * shift * shift;
    }
    __device__ float scale(float total, float count) const
    {
        return rsqrtf(total / count + epsilon);
    }

    template <int Width>
    __device__ void finish(float (&values)[Width], float scale, int column) const
    {
        float gains[Width], biases[Width];
        // __ldg promises that the kernel does not write these, so they may be loaded early.
        unpack_floats<T>(gains, __ldg(reinterpret_cast<const Packed<Width, T> *>(gain + column)));
        unpack_floats<T>(biases, __ldg(reinterpret_cast<const Packed<Width, T> *>(bias + column)));
        for (int i = 0; i < Width; i++)
            values[i] = values[i] * scale * gains[i] + biases[i];
    }
    /// @endcond
};
//! [layer]
