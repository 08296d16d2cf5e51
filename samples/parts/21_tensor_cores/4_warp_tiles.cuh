/** @file
 *  Lesson 21, rungs 2 and 3: each warp multiplies 64 by 64 items of C with `mma.sync`. */
#pragma once
#include "parts/21_tensor_cores/3_half_tiles.cuh"

constexpr int WARP_TILE = 64; ///< The side of a warp's tile of C.
constexpr int MMA_DEPTH = 64; ///< The terms that one round adds to each sum.
constexpr int MMA_ROWS = 128; ///< Rows of a block's tile of C. It is two warps high.

//! [operands]
/** One round's parts of A and B, for a block that is Across warps wide. */
template <int Across, bool IsSwizzled>
struct Stage {
    static constexpr int COLUMNS = Across * WARP_TILE;     ///< Of the block's tile of C.
    static constexpr int THREADS = 2 * Across * WARP_SIZE; ///< In the block.
    HalfTile<MMA_ROWS, MMA_DEPTH, IsSwizzled> a;           ///< Rows of C by terms.
    HalfTile<MMA_DEPTH, COLUMNS, IsSwizzled> b;            ///< Terms by columns of C.
};

/** What a warp needs for 16 terms. */
struct Operands {
    Square a[4]; ///< From its top row down.
    Square b[4]; ///< From its left column on. Each is transposed, as add_product() wants.
};

/** A lane's 128 sums: for each 16 rows and each 8 columns, the four of add_product(). */
using WarpSums = float[4][8][4];

/** The first column and row of the calling warp's tile within the block's. */
inline __device__ int2 warp_corner()
{
    const int warp = threadIdx.x / WARP_SIZE;
    return make_int2(warp / 2 * WARP_TILE, warp % 2 * WARP_TILE);
}

/** Loads the calling warp's operands, from @p term on. */
template <typename Stage>
__device__ Operands load_operands(Stage &stage, int term)
{
    Operands operands;
#pragma unroll
    for (int i = 0; i < 4; i++) {
        operands.a[i] = square_at<false>(stage.a, warp_corner().y + 16 * i, term);
        operands.b[i] = square_at<true>(stage.b, term, warp_corner().x + 16 * i);
    }
    return operands;
}

/** Eight loads give 32 products, which go to and fro as those of lesson 20 do. */
inline __device__ void add_operands(WarpSums &sums, const Operands &operands)
{
#pragma unroll
    for (int i = 0; i < 4; i++) {
#pragma unroll
        for (int step = 0; step < 8; step++) {
            const int j = i % 2 == 0 ? step : 7 - step;
            add_product(sums[i][j], operands.a[i], operands.b[j / 2].pairs + j % 2 * 2);
        }
    }
}
//! [operands]

/** The block fills a @p stage with the terms from @p first on. */
template <Copying How, typename Stage>
__device__ void fill_stage(Stage &stage, Product<half> product, int2 tile, int first)
{
    const auto [a, b, c, m, n, k] = product;
    fill_tile<How, Stage::THREADS>(stage.a, a + place_of(tile.y, first, k), k, m - tile.y,
                                   k - first);
    fill_tile<How, Stage::THREADS>(stage.b, b + place_of(first, tile.x, n), n, k - first,
                                   n - tile.x);
}

/** Rounds the calling warp's @p sums to halves, and stores those that are inside C. */
template <Copying How>
__device__ void store_warp_sums(Product<half> product, int2 tile, const WarpSums &sums)
{
    const int lane = threadIdx.x % WARP_SIZE;
#pragma unroll
    for (int i = 0; i < 8; i++) {
#pragma unroll
        for (int j = 0; j < 8; j++) {
            const int row = tile.y + warp_corner().y + 8 * i + lane / 4;
            const int column = tile.x + warp_corner().x + 8 * j + lane % 4 * 2;
            const half2 pair =
                __floats2half2_rn(sums[i / 2][j][i % 2 * 2], sums[i / 2][j][i % 2 * 2 + 1]);
            half *to = product.c + place_of(row, column, product.n);
            if (row >= product.m || column >= product.n)
                continue;
            if constexpr (How != Copying::BY_HALVES) {
                *reinterpret_cast<half2 *>(to) = pair;
            } else {
                to[0] = pair.x;
                if (column + 1 < product.n)
                    to[1] = pair.y;
            }
        }
    }
}

/** Rungs 2 and 3. It has the shape of lesson 20's tiled multiply. */
//! [kernel]
template <bool IsSwizzled, Copying How>
__global__ void __launch_bounds__(Stage<2, IsSwizzled>::THREADS)
    multiply_by_mma(Product<half> product)
{
    __shared__ Stage<2, IsSwizzled> stage;
    const int2 tile = tile_of_product(product, MMA_ROWS, 2 * WARP_TILE);
    WarpSums sums = {};
    for (int first = 0; first < product.k; first += MMA_DEPTH) {
        fill_stage<How>(stage, product, tile, first);
        __syncthreads(); // The stage is stored before any warp loads from it.
#pragma unroll
        for (int term = 0; term < MMA_DEPTH; term += 16)
            add_operands(sums, load_operands(stage, term));
        __syncthreads(); // Every warp has loaded it before the next round overwrites it.
    }
    store_warp_sums<How>(product, tile, sums);
}
//! [kernel]

/** Whether every row of all three matrices is made of whole, aligned chunks. */
inline bool has_whole_chunks(Product<half> product)
{
    return product.n % CHUNK_HALVES == 0 && product.k % CHUNK_HALVES == 0 &&
           aligned_for<uint4>(product.a) && aligned_for<uint4>(product.b) &&
           aligned_for<uint4>(product.c);
}

/** Launches multiply_by_mma(). It fails with cudaErrorNotSupported on a GPU before sm_80. */
template <bool IsSwizzled>
cudaError_t launch_by_mma(Product<half> product, cudaStream_t stream)
{
    using Shape = Stage<2, IsSwizzled>;
    const auto kernel = has_whole_chunks(product) ? multiply_by_mma<IsSwizzled, Copying::BY_CHUNKS>
                                                  : multiply_by_mma<IsSwizzled, Copying::BY_HALVES>;
    if (const cudaError_t error = check_for_mma(kernel))
        return error;
    return launch_product(kernel, product, MMA_ROWS, Shape::COLUMNS, Shape::THREADS, stream);
}
