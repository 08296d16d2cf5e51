/** @file
 *  Lesson 21: a tile of halves in shared memory, as rows of 16-byte chunks. */
#pragma once
#include "async_copy.cuh"
#include "parts/20_matmul/1_plain_matmul.cuh"
#include "parts/21_tensor_cores/2_instructions.cuh"

constexpr int CHUNK_HALVES = 8; ///< Halves in a chunk, which is one row of an 8 by 8 matrix.

//! [swizzle]
/** Rows by Columns halves. The banks are 8 chunks wide, and so is a row, or a multiple of that. */
template <int Rows, int Columns, bool IsSwizzled = true>
struct HalfTile {
    uint4 chunks[Rows][Columns / CHUNK_HALVES]; ///< Use chunk_at() to find one.
};

/** `ldmatrix` reads the same @p chunk of 8 rows at once, and those would all be in the same banks.
 * So a swizzled tile keeps each row's chunks in another order. */
template <int Rows, int Columns, bool IsSwizzled>
__device__ uint4 *chunk_at(HalfTile<Rows, Columns, IsSwizzled> &tile, unsigned row, unsigned chunk)
{
    return &tile.chunks[row][IsSwizzled ? chunk ^ row % 8 : chunk];
}
//! [swizzle]

/** Loads the square whose top left is at this @p row and @p column, which are multiples of 16. */
template <bool IsTransposed, typename Tile>
__device__ Square square_at(Tile &tile, int row, int column)
{
    const unsigned lane = threadIdx.x % WARP_SIZE;
    return load_square<IsTransposed>(
        chunk_at(tile, row + lane % 16, column / CHUNK_HALVES + lane / 16));
}

/** How a tile's chunks come from global memory. */
enum class Copying {
    BY_HALVES, ///< For rows that are not made of whole chunks.
    BY_CHUNKS, ///< Through registers.
    ASYNC      ///< By copy_async().
};

/** The block's Threads threads fill @p tile from the item at @p corner on, in a matrix whose rows
 *  have @p length items. Only so many @p rows and @p columns exist, and the rest become zeros. */
//! [fill]
template <Copying How, int Threads, int Rows, int Columns, bool IsSwizzled>
__device__ void fill_tile(HalfTile<Rows, Columns, IsSwizzled> &tile, const half *corner, int length,
                          int rows, int columns)
{
    constexpr int ACROSS = Columns / CHUNK_HALVES, DOWN = Threads / ACROSS;
    const unsigned chunk = threadIdx.x % ACROSS, first_row = threadIdx.x / ACROSS;
    const int column = chunk * CHUNK_HALVES;
    const half *from = corner + place_of(first_row, column, length);
#pragma unroll
    for (int step = 0; step < Rows / DOWN; step++, from += place_of(DOWN, 0, length)) {
        const int row = step * DOWN + first_row;
        const bool is_inside = row < rows && column < columns;
        uint4 *to = chunk_at(tile, row, chunk);
        if constexpr (How == Copying::ASYNC) {
            copy_async<sizeof(uint4)>(to, from, is_inside);
        } else if constexpr (How == Copying::BY_CHUNKS) {
            *to = is_inside ? *reinterpret_cast<const uint4 *>(from) : uint4{};
        } else {
            for (int i = 0; i < CHUNK_HALVES; i++)
                reinterpret_cast<half *>(to)[i] =
                    is_inside && column + i < columns ? from[i] : half{};
        }
    }
}
//! [fill]
