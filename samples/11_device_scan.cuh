/** @file
 *  Lesson 11: the prefix sums of a whole array, reading and writing each item once. */
#pragma once
#include "11_look_back.cuh"

#include <cooperative_groups.h>

/** Blocks that should fit on each processor. It holds the compiler to 64 registers a thread. */
constexpr int TILE_RESIDENT = 4;

/** Runs @p job on any number of tiles, with any number of blocks.
 *
 *  A block that looks back as soon as it has summed a tile must wait for its neighbours, whose
 *  loads began at the same moment. So it sums ahead: the tile waits in shared memory while the
 *  block loads and sums its next one. By then the neighbours have published. */
//! [sum-ahead]
template <typename Job>
__global__ void __launch_bounds__(TILE_THREADS, TILE_RESIDENT) sum_ahead(Job job, Board board)
{
    using Item = typename Job::Item;
    using Total = typename Job::Total;
    __shared__ typename Job::Held held[TILE_WARPS][PART_ITEMS<Item>];
    const int tiles = tiles_for<Item>(job.count);
    int held_tile = -1;
    TileSums<Total> held_sums = {};
    while (held_tile < tiles) {
        // Sum the tile ahead. Nothing here waits for another block, so every sum gets published.
        const int tile = take_ticket(board);
        const Part part = part_of<Item>(tile, job.count);
        Item rows[PART_ROWS<Item>];
        load_part(job.input, part, rows);
        const TileSums<Total> sums = sum_tile(job.total(rows, part));
        if (threadIdx.x == 0 && tile < tiles)
            publish(&board.statuses[tile], KNOWN_SUM, sums.tile);

        // Finish the tile that has been waiting, and hold the new one in its place.
        if (held_tile >= 0) {
            const Total before = look_back(board, held_tile, held_sums.tile) + held_sums.before;
            job.write(held[warp_id()], part_of<Item>(held_tile, job.count), before, held_sums.part);
        }
        if (tile < tiles)
            job.hold(rows, part, held[warp_id()]);
        held_tile = tile;
        held_sums = sums;
    }
}
//! [sum-ahead]

/** Loads the calling warp's @p part into @p held, and sums the tile. All the block's threads must
 *  call it. */
//! [hold-tile]
template <typename Job>
__device__ TileSums<typename Job::Total> hold_tile(Job job, Part part, typename Job::Held *held)
{
    typename Job::Item rows[PART_ROWS<typename Job::Item>];
    load_part(job.input, part, rows);
    job.hold(rows, part, held);
    return sum_tile(job.total(rows, part));
}
//! [hold-tile]

/** Runs @p job with a block for each tile, in a cooperative launch. When the card holds every tile
 *  at once, one barrier replaces the tickets, the waiting, and the clearing of the board. */
//! [one-wave]
template <typename Job>
__global__ void __launch_bounds__(TILE_THREADS, TILE_RESIDENT)
    one_wave(Job job, typename Job::Total *tile_sums)
{
    using Total = typename Job::Total;
    __shared__ typename Job::Held held[TILE_WARPS][PART_ITEMS<typename Job::Item>];
    const Part part = part_of<typename Job::Item>(static_cast<int>(blockIdx.x), job.count);
    const TileSums<Total> sums = hold_tile(job, part, held[warp_id()]);
    if (threadIdx.x == 0)
        tile_sums[blockIdx.x] = sums.tile;
    const cooperative_groups::grid_group grid = cooperative_groups::this_grid();
    grid.sync(); // Every tile's sum is stored before any is read.

    Total earlier = 0;
    for (unsigned tile = threadIdx.x; tile < blockIdx.x; tile += TILE_THREADS)
        earlier += tile_sums[tile];
    job.write(held[warp_id()], part, sum_tile(earlier).tile + sums.before, sums.part);
}
//! [one-wave]

/** Runs @p job by sum_ahead(). The blocks that fill the card each hold a tile, so the sums run
 *  that many tiles ahead of the writes. */
template <typename Job>
cudaError_t run_sum_ahead(Job job, void *scratch, cudaStream_t stream)
{
    const int tiles = tiles_for<typename Job::Item>(job.count);
    int resident = 0;
    if (const cudaError_t error = resident_blocks(&resident, sum_ahead<Job>, TILE_THREADS))
        return error;
    Board board;
    if (const cudaError_t error = clear_board(&board, tiles, scratch, stream))
        return error;
    sum_ahead<<<grid_size(tiles, resident), TILE_THREADS, 0, stream>>>(job, board);
    return cudaGetLastError();
}

/** Runs @p job in the way that suits its size on this card. */
//! [launch]
template <typename Job>
cudaError_t run_tiles(Job job, void *scratch, cudaStream_t stream)
{
    const int tiles = tiles_for<typename Job::Item>(job.count);
    int resident = 0;
    if (const cudaError_t error = resident_blocks(&resident, one_wave<Job>, TILE_THREADS))
        return error;
    if (tiles > resident)
        return run_sum_ahead(job, scratch, stream);
    void *arguments[] = {&job, &scratch};
    return cudaLaunchCooperativeKernel(reinterpret_cast<void *>(one_wave<Job>), tiles, TILE_THREADS,
                                       arguments, 0, stream);
}
//! [launch]

/** The scratch memory that a scan of @p count items needs: about a thousandth of their size. */
template <typename T>
size_t device_scan_scratch_bytes(size_t count)
{
    return board_bytes(tiles_for<T>(count));
}

/** Sets output[i] to input[0] + ... + input[i], for each i below @p count.
 *
 *  T is an integer or floating-point type of 4 or 8 bytes. All pointers are to device memory.
 *  @p output may be @p input, but may not overlap it otherwise. @p scratch holds
 *  device_scan_scratch_bytes(), is aligned to 8 bytes, and need not be cleared.
 *
 *  Floats give the same bits on every run only if the card holds all the tiles at once. Past that,
 *  timing decides where each look-back stops, and so how the additions are grouped. */
//! [inclusive]
template <typename T>
cudaError_t device_inclusive_sum(const T *input, T *output, size_t count, void *scratch,
                                 cudaStream_t stream = nullptr)
{
    return run_tiles(ScanJob<T>{input, output, count, true}, scratch, stream);
}
//! [inclusive]

/** As device_inclusive_sum(), but output[i] stops short of input[i], and output[0] is 0. */
template <typename T>
cudaError_t device_exclusive_sum(const T *input, T *output, size_t count, void *scratch,
                                 cudaStream_t stream = nullptr)
{
    return run_tiles(ScanJob<T>{input, output, count, false}, scratch, stream);
}
