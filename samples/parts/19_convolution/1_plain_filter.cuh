/** @file
 *  Lesson 19, rungs 1 to 3: a square filter on a picture, with a thread for each pixel.
 *
 *  Each output pixel is the weighted sum of the input pixels up to Radius away. Pixels outside the
 *  picture count as 0. */
#pragma once
#include "card.cuh"

//! [filter]
/** The weights of a filter, with the centre's at [Radius][Radius]. */
template <int Radius>
struct Filter {
    float weights[2 * Radius + 1][2 * Radius + 1]; ///< Row by row, from the top left.
};

/** A picture in device memory, stored row by row with no gaps. */
struct Plane {
    const float *pixels; ///< The top left pixel.
    int width;           ///< Pixels in a row.
    int height;          ///< Rows.
};

/** Whether the picture has a pixel at (@p x, @p y). */
inline __device__ bool is_inside(Plane plane, int x, int y)
{
    return x >= 0 && x < plane.width && y >= 0 && y < plane.height;
}

/** That pixel, or 0 outside the picture. */
inline __device__ float pixel_at(Plane plane, int x, int y)
{
    return is_inside(plane, x, y) ? plane.pixels[static_cast<size_t>(y) * plane.width + x] : 0;
}
//! [filter]

constexpr int FILTER_TILE_WIDTH = 32;  ///< blockDim.x.
constexpr int FILTER_TILE_HEIGHT = 16; ///< blockDim.y.

/** The top left corner of the calling block's tile, of this size, in a one-dimensional grid. */
inline __device__ int2 tile_origin(Plane plane, int width, int height)
{
    const unsigned tiles_across = pieces(plane.width, width);
    return make_int2(blockIdx.x % tiles_across * width, blockIdx.x / tiles_across * height);
}

/** Filters the calling thread's pixel. */
//! [direct]
template <int Radius>
__device__ void filter_pixel(Plane input, float *output, const Filter<Radius> &filter)
{
    const int2 origin = tile_origin(input, FILTER_TILE_WIDTH, FILTER_TILE_HEIGHT);
    const int x = origin.x + threadIdx.x, y = origin.y + threadIdx.y;
    if (x >= input.width || y >= input.height)
        return;
    float sum = 0;
    for (int down = -Radius; down <= Radius; down++) {
        for (int across = -Radius; across <= Radius; across++)
            sum += filter.weights[Radius + down][Radius + across] *
                   pixel_at(input, x + across, y + down);
    }
    output[static_cast<size_t>(y) * input.width + x] = sum;
}

/** Rung 1. The weights are in global memory, so each product takes two loads. */
template <int Radius>
__global__ void filter_global(Plane input, float *output, const Filter<Radius> *filter)
{
    filter_pixel(input, output, *filter);
}
//! [direct]

//! [constant]
/** Rung 2's weights. The host sets them with cudaMemcpyToSymbol(). */
template <int Radius>
__constant__ Filter<Radius> constant_filter;

/** Rung 2. A weight in constant memory is an operand of the multiply, and needs no load. */
template <int Radius>
__global__ void filter_constant(Plane input, float *output)
{
    filter_pixel(input, output, constant_filter<Radius>);
}
//! [constant]

/** Rung 3. The block loads its tile once, with the halo round it. A kernel's parameters are in
 *  constant memory too, and unlike a variable they are each launch's own. */
//! [tiled]
template <int Radius>
__global__ void filter_tiled(Plane input, float *output, Filter<Radius> filter)
{
    constexpr int WIDTH = FILTER_TILE_WIDTH + 2 * Radius, HEIGHT = FILTER_TILE_HEIGHT + 2 * Radius;
    __shared__ float tile[HEIGHT][WIDTH];
    const int2 origin = tile_origin(input, FILTER_TILE_WIDTH, FILTER_TILE_HEIGHT);
    const int rank = threadIdx.y * FILTER_TILE_WIDTH + threadIdx.x;
    // With its halo, the tile has more pixels than the block has threads.
    for (int i = rank; i < WIDTH * HEIGHT; i += FILTER_TILE_WIDTH * FILTER_TILE_HEIGHT)
        tile[i / WIDTH][i % WIDTH] =
            pixel_at(input, origin.x - Radius + i % WIDTH, origin.y - Radius + i / WIDTH);
    __syncthreads(); // The whole tile is stored before a thread reads its neighbours' pixels.

    float sum = 0;
    for (int down = 0; down <= 2 * Radius; down++) {
        for (int across = 0; across <= 2 * Radius; across++)
            sum += filter.weights[down][across] * tile[threadIdx.y + down][threadIdx.x + across];
    }
    const int x = origin.x + threadIdx.x, y = origin.y + threadIdx.y;
    if (x < input.width && y < input.height)
        output[static_cast<size_t>(y) * input.width + x] = sum;
}
//! [tiled]

/** Launches one of the kernels above, with any @p filter argument that it takes. */
template <typename Kernel, typename... Weights>
cudaError_t launch_by_pixels(Kernel kernel, cudaStream_t stream, Plane input, float *output,
                             Weights... filter)
{
    const size_t tiles =
        pieces(input.width, FILTER_TILE_WIDTH) * pieces(input.height, FILTER_TILE_HEIGHT);
    if (tiles > 0)
        kernel<<<tiles, dim3(FILTER_TILE_WIDTH, FILTER_TILE_HEIGHT), 0, stream>>>(input, output,
                                                                                  filter...);
    return cudaGetLastError();
}
