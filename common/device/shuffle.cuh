/** @file
 *  Warp shuffles for any trivially copyable type. CUDA's own move only numbers.
 *
 *  Every lane named in the mask must call, and the lane that is read must be one of them. */
#pragma once
#include "warp.cuh"

#include <string.h>
#include <type_traits>

/** Whether CUDA has a shuffle for T. */
template <typename T>
constexpr bool has_native_shuffle = std::is_arithmetic_v<T> && (sizeof(T) == 4 || sizeof(T) == 8);

/** Returns the @p value that lane @p source passed. */
//! [from]
template <typename T>
__device__ T shuffle_from(unsigned mask, T value, int source)
{
    static_assert(std::is_trivially_copyable_v<T>, "a shuffle copies the value's bytes");
    if constexpr (has_native_shuffle<T>) {
        return __shfl_sync(mask, value, source);
    } else {
        // Any other type travels as 32-bit words, one shuffle each.
        unsigned words[(sizeof(T) + 3) / 4] = {};
        memcpy(words, &value, sizeof(T));
        for (unsigned &word : words)
            word = __shfl_sync(mask, word, source);
        memcpy(static_cast<void *>(&value), words, sizeof(T));
        return value;
    }
}
//! [from]

/** Returns the @p value of the lane @p distance places below the caller, in segments of @p width
 *  lanes (a power of two). A lane with none that far below it in its segment gets its own. */
template <typename T>
__device__ T shuffle_up(unsigned mask, T value, int distance, int width = WARP_SIZE)
{
    if constexpr (has_native_shuffle<T>) {
        return __shfl_up_sync(mask, value, distance, width);
    } else {
        const int lane = lane_id();
        return shuffle_from(mask, value, lane % width >= distance ? lane - distance : lane);
    }
}
