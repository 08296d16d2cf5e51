/** @file
 *  Lesson 19: a stencil of seven points in three dimensions, as in one step of heat flow.
 *
 *  Each cell becomes `centre` times itself plus `side` times each of its six neighbours. Cells
 *  outside the box count as 0. */
#pragma once
#include "parts/19_convolution/1_plain_filter.cuh"

/** The two weights of the stencil. */
struct Stencil {
    float centre; ///< Of the cell itself.
    float side;   ///< Of each neighbour.
};

/** Each thread walks through Depth layers, which have the shape of @p layer and follow it in
 * memory. The cell in front becomes the cell here and then the cell behind, so those two need no
 * load. */
//! [stencil]
template <int Depth>
__global__ void stencil_columns(Plane layer, int layers, float *output, Stencil stencil)
{
    const int2 origin = tile_origin(layer, FILTER_TILE_WIDTH, FILTER_TILE_HEIGHT);
    const int x = origin.x + threadIdx.x, y = origin.y + threadIdx.y;
    if (x >= layer.width || y >= layer.height)
        return;
    const float *cells = layer.pixels;
    const size_t area = static_cast<size_t>(layer.width) * layer.height;
    for (int first = blockIdx.y * Depth; first < layers; first += gridDim.y * Depth) {
        size_t cell = first * area + static_cast<size_t>(y) * layer.width + x;
        float behind = first > 0 ? cells[cell - area] : 0;
        float here = cells[cell];
        for (int z = first; z < min(first + Depth, layers); z++, cell += area) {
            const float in_front = z + 1 < layers ? cells[cell + area] : 0;
            layer.pixels = cells + z * area;
            const float around = pixel_at(layer, x - 1, y) + pixel_at(layer, x + 1, y) +
                                 pixel_at(layer, x, y - 1) + pixel_at(layer, x, y + 1);
            output[cell] = stencil.centre * here + stencil.side * (around + behind + in_front);
            behind = here;
            here = in_front;
        }
    }
}
//! [stencil]

/** Applies the @p stencil to @p layers layers, of which @p first_layer is the first. The output may
 *  not overlap them. With a Depth of 1, it is the plain kernel with a thread for each cell. */
template <int Depth = 16>
cudaError_t device_stencil(Plane first_layer, int layers, float *output, Stencil stencil,
                           cudaStream_t stream = nullptr)
{
    const dim3 grid(pieces(first_layer.width, FILTER_TILE_WIDTH) *
                        pieces(first_layer.height, FILTER_TILE_HEIGHT),
                    grid_size(pieces(layers, Depth), 65535));
    if (grid.x > 0)
        stencil_columns<Depth><<<grid, dim3(FILTER_TILE_WIDTH, FILTER_TILE_HEIGHT), 0, stream>>>(
            first_layer, layers, output, stencil);
    return cudaGetLastError();
}
