/** @file
 *  Lesson 19, rung 4: each thread filters a patch of pixels in its registers. */
#pragma once
#include "parts/19_convolution/1_plain_filter.cuh"
#include "parts/19_convolution/2_stencil.cuh"
#include "warp.cuh"
#include "words.cuh"

#include <string.h>

constexpr int PATCH_WIDTH = 4;  ///< Pixels in a row of a thread's patch: one 16-byte load.
constexpr int PATCH_HEIGHT = 8; ///< Its rows.
constexpr int PATCH_WARPS = 4;  ///< blockDim.y. Each warp has a row of 32 patches.
constexpr int PATCHES_WIDTH = WARP_SIZE * PATCH_WIDTH;     ///< Of a block's tile.
constexpr int PATCHES_HEIGHT = PATCH_WARPS * PATCH_HEIGHT; ///< Of a block's tile.

/** How a patch's pixels move. */
enum class Moving {
    BY_PIXELS, ///< For rows that are not made of whole chunks.
    BY_CHUNKS, ///< Four pixels are one aligned chunk, and all inside or all outside.
    UNTESTED   ///< Likewise, and the patch is far from the picture's edges.
};

/** Loads the four pixels from (@p x, @p y) on. @p x is a multiple of 4. */
//! [four]
template <Moving How>
__device__ void load_four_pixels(float *four, Plane plane, int x, int y)
{
    if constexpr (How == Moving::BY_PIXELS) {
        for (int i = 0; i < PATCH_WIDTH; i++)
            four[i] = pixel_at(plane, x + i, y);
    } else {
        float4 chunk = {};
        if (How == Moving::UNTESTED || is_inside(plane, x, y))
            chunk = *reinterpret_cast<const float4 *>(plane.pixels +
                                                      static_cast<size_t>(y) * plane.width + x);
        memcpy(four, &chunk, sizeof chunk);
    }
}
//! [four]

/** Stores those of @p four results that are inside a picture of the shape of @p plane. */
template <Moving How>
__device__ void store_four_pixels(float *output, const float *four, Plane plane, int x, int y)
{
    const size_t first = static_cast<size_t>(y) * plane.width + x;
    if constexpr (How == Moving::BY_PIXELS) {
        for (int i = 0; i < PATCH_WIDTH; i++) {
            if (is_inside(plane, x + i, y))
                output[first + i] = four[i];
        }
    } else if (How == Moving::UNTESTED || is_inside(plane, x, y)) {
        *reinterpret_cast<float4 *>(output + first) =
            make_float4(four[0], four[1], four[2], four[3]);
    }
}

/** Filters the patch whose top left is (@p x, @p y). It loads each input row once, and adds it to
 *  every row of the patch that it is near. */
//! [patch]
template <Moving How, int Radius>
__device__ void filter_patch(Plane input, float *output, const Filter<Radius> &filter, int x, int y)
{
    float sums[PATCH_HEIGHT][PATCH_WIDTH] = {};
    // Once the loops are unrolled every index is a constant, so the arrays are registers.
#pragma unroll
    for (int down = -Radius; down < PATCH_HEIGHT + Radius; down++) {
        float line[3 * PATCH_WIDTH];
        for (int i = 0; i < 3 * PATCH_WIDTH; i += PATCH_WIDTH)
            load_four_pixels<How>(line + i, input, x - PATCH_WIDTH + i, y + down);
#pragma unroll
        for (int row = 0; row < PATCH_HEIGHT; row++) {
            if (down < row - Radius || down > row + Radius)
                continue;
            for (int i = 0; i < PATCH_WIDTH; i++) {
                for (int across = -Radius; across <= Radius; across++)
                    sums[row][i] += filter.weights[Radius + down - row][Radius + across] *
                                    line[PATCH_WIDTH + i + across];
            }
        }
    }
#pragma unroll
    for (int row = 0; row < PATCH_HEIGHT; row++)
        store_four_pixels<How>(output, sums[row], input, x, y + row);
}
//! [patch]

/** Most warps are far from the edges, and need no test on any pixel. */
//! [kernel]
template <Moving How, int Radius>
__global__ void __launch_bounds__(WARP_SIZE *PATCH_WARPS)
    filter_patches(Plane input, float *output, Filter<Radius> filter)
{
    static_assert(Radius <= PATCH_WIDTH, "a row's halo is one load on each side");
    const int2 origin = tile_origin(input, PATCHES_WIDTH, PATCHES_HEIGHT);
    const int x = origin.x + threadIdx.x * PATCH_WIDTH, y = origin.y + threadIdx.y * PATCH_HEIGHT;
    if (How == Moving::BY_CHUNKS && is_inside(input, origin.x - 1, y - Radius) &&
        is_inside(input, origin.x + PATCHES_WIDTH, y + PATCH_HEIGHT - 1 + Radius))
        filter_patch<Moving::UNTESTED>(input, output, filter, x, y);
    else
        filter_patch<How>(input, output, filter, x, y);
}
//! [kernel]

/** Sets @p output to the @p input under a @p filter, whose Radius is 1 to 4.
 *
 *  Both pictures are in device memory, have the same shape, and may not overlap. Pixels outside
 * count as 0. The weights are not mirrored, as is usual in machine learning. */
template <int Radius>
cudaError_t device_filter(Plane input, float *output, const Filter<Radius> &filter,
                          cudaStream_t stream = nullptr)
{
    const size_t tiles = pieces(input.width, PATCHES_WIDTH) * pieces(input.height, PATCHES_HEIGHT);
    const bool is_aligned = input.width % PATCH_WIDTH == 0 && aligned_for<float4>(input.pixels) &&
                            aligned_for<float4>(output);
    const auto kernel = is_aligned ? filter_patches<Moving::BY_CHUNKS, Radius>
                                   : filter_patches<Moving::BY_PIXELS, Radius>;
    if (tiles > 0)
        kernel<<<tiles, dim3(WARP_SIZE, PATCH_WARPS), 0, stream>>>(input, output, filter);
    return cudaGetLastError();
}
