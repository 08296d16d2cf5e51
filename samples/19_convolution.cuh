/** @file
 *  Lesson 19, rung 4: each thread filters a patch of pixels in its registers. */
#pragma once
#include "parts/19_convolution/2_stencil.cuh"
#include "warp.cuh"
#include "words.cuh"

constexpr int PATCH_WIDTH = 4;   ///< Pixels in a row of a thread's patch: one 16-byte load.
constexpr int PATCH_HEIGHT = PH; ///< Its rows.
constexpr int PATCH_WARPS = PW;  ///< blockDim.y. Each warp has a row of 32 patches.

/** Loads the four pixels from (@p x, @p y) on. @p x is a multiple of 4. If the picture IsWide, they
 *  are one aligned chunk, and all inside or all outside. */
//! [four]
template <bool IsWide>
__device__ void load_four_pixels(float *four, Plane plane, int x, int y)
{
    if constexpr (IsWide) {
        float4 chunk = {};
        if (x >= 0 && x < plane.width && y >= 0 && y < plane.height)
            chunk = *reinterpret_cast<const float4 *>(plane.pixels + static_cast<size_t>(y) * plane.width + x);
        memcpy(four, &chunk, sizeof chunk);
    } else {
        for (int i = 0; i < PATCH_WIDTH; i++)
            four[i] = pixel_at(plane, x + i, y);
    }
}
//! [four]

/** Stores those of @p four results that are inside a picture of the shape of @p plane. */
template <bool IsWide>
__device__ void store_four_pixels(float *output, const float *four, Plane plane, int x, int y)
{
    if (x >= plane.width || y >= plane.height)
        return;
    output += static_cast<size_t>(y) * plane.width + x;
    if constexpr (IsWide) {
        *reinterpret_cast<float4 *>(output) = make_float4(four[0], four[1], four[2], four[3]);
    } else {
#pragma unroll
        for (int i = 0; i < PATCH_WIDTH; i++) {
            if (x + i < plane.width)
                output[i] = four[i];
        }
    }
}

/** A thread loads each input row once, and adds it to every row of its patch that it is near. */
//! [patches]
template <bool IsWide, int Radius>
__global__ void __launch_bounds__(WARP_SIZE *PATCH_WARPS)
    filter_patches(Plane input, float *output, Filter<Radius> filter)
{
    static_assert(Radius <= PATCH_WIDTH, "a row's halo is one load on each side");
    const int2 origin = tile_origin(input, WARP_SIZE * PATCH_WIDTH, PATCH_WARPS * PATCH_HEIGHT);
    const int x = origin.x + threadIdx.x * PATCH_WIDTH, y = origin.y + threadIdx.y * PATCH_HEIGHT;
    float sums[PATCH_HEIGHT][PATCH_WIDTH] = {};
    // Once the loops are unrolled every index is a constant, so the arrays are registers.
#pragma unroll
    for (int down = -Radius; down < PATCH_HEIGHT + Radius; down++) {
        float line[3 * PATCH_WIDTH];
        for (int i = 0; i < 3 * PATCH_WIDTH; i += PATCH_WIDTH)
            load_four_pixels<IsWide>(line + i, input, x - PATCH_WIDTH + i, y + down);
#pragma unroll
        for (int row = 0; row < PATCH_HEIGHT; row++) {
            if (down < row - Radius || down > row + Radius)
                continue;
            for (int i = 0; i < PATCH_WIDTH; i++) {
                for (int across = -Radius; across <= Radius; across++)
                    sums[row][i] += filter.weights[Radius + down - row][Radius + across] * line[PATCH_WIDTH + i + across];
            }
        }
    }
#pragma unroll
    for (int row = 0; row < PATCH_HEIGHT; row++)
        store_four_pixels<IsWide>(output, sums[row], input, x, y + row);
}
//! [patches]

/** Sets @p output to the @p input under a @p filter, whose Radius is 1 to 4.
 *
 *  Both pictures are in device memory, have the same shape, and may not overlap. Pixels outside count
 *  as 0. The weights are not mirrored, as is usual in machine learning. */
template <int Radius>
cudaError_t device_filter(Plane input, float *output, const Filter<Radius> &filter,
                          cudaStream_t stream = nullptr)
{
    const size_t tiles = pieces(input.width, WARP_SIZE * PATCH_WIDTH) * pieces(input.height, PATCH_WARPS * PATCH_HEIGHT);
    const bool is_wide = input.width % PATCH_WIDTH == 0 && aligned_for<float4>(input.pixels) && aligned_for<float4>(output);
    const auto kernel = is_wide ? filter_patches<true, Radius> : filter_patches<false, Radius>;
    if (tiles > 0)
        kernel<<<tiles, dim3(WARP_SIZE, PATCH_WARPS), 0, stream>>>(input, output, filter);
    return cudaGetLastError();
}
