/** @file
 *  Lesson 11's ladder: the plainer ways to chain tiles that lead up to sum-ahead.
 *
 *  Each runs a job with the arguments and the scratch memory of run_tiles(). */
#pragma once
#include "04_block_scan.cuh"
#include "11_device_scan.cuh"

//! [three]
/** Kernel 1 of 3: each block stores the sum of its tile. */
template <typename Job>
__global__ void sum_each_tile(Job job, typename Job::Total *tile_sums)
{
    const Part part = part_of<typename Job::Item>(static_cast<int>(blockIdx.x), job.count);
    typename Job::Item rows[PART_ROWS<typename Job::Item>];
    load_part(job.input, part, rows);
    const TileSums<typename Job::Total> sums = sum_tile(job.total(rows, part));
    if (threadIdx.x == 0)
        tile_sums[blockIdx.x] = sums.tile;
}

/** Kernel 2 of 3: one block replaces each tile's sum by the sum of the tiles before it. */
template <typename T>
__global__ void scan_tile_sums(T *tile_sums, int tiles)
{
    __shared__ T warp_totals[TILE_WARPS];
    const int each = static_cast<int>(pieces(tiles, TILE_THREADS));
    const int first = thread_rank() * each;
    const int end = min(first + each, tiles);
    T mine = 0;
    for (int tile = first; tile < end; tile++)
        mine += tile_sums[tile];
    T before = block_exclusive_scan(mine, T{0}, Sum(), warp_totals).prefix;
    for (int tile = first; tile < end; tile++) {
        const T sum = tile_sums[tile];
        tile_sums[tile] = before;
        before += sum;
    }
}

/** Kernel 3 of 3: each block loads its tile a second time, and finishes it. */
template <typename Job>
__global__ void finish_each_tile(Job job, const typename Job::Total *before)
{
    __shared__ typename Job::Held held[TILE_WARPS][PART_ITEMS<typename Job::Item>];
    const Part part = part_of<typename Job::Item>(static_cast<int>(blockIdx.x), job.count);
    const TileSums<typename Job::Total> sums = hold_tile(job, part, held[warp_id()]);
    job.write(held[warp_id()], part, before[blockIdx.x] + sums.before, sums.part);
}
//! [three]

/** Rung 1: no block waits for another, but the input is read twice. Floats give the same bits on
 *  every run, at any size. */
template <typename Job>
cudaError_t run_three_kernels(Job job, void *scratch, cudaStream_t stream)
{
    const int tiles = tiles_for<typename Job::Item>(job.count);
    auto *tile_sums = static_cast<typename Job::Total *>(scratch);
    sum_each_tile<<<tiles, TILE_THREADS, 0, stream>>>(job, tile_sums);
    if (const cudaError_t error = cudaGetLastError())
        return error;
    scan_tile_sums<<<1, TILE_THREADS, 0, stream>>>(tile_sums, tiles);
    if (const cudaError_t error = cudaGetLastError())
        return error;
    finish_each_tile<<<tiles, TILE_THREADS, 0, stream>>>(job, tile_sums);
    return cudaGetLastError();
}

/** Each block sums one tile, publishes the sum, and waits for the tiles before it. */
//! [one-pass]
template <typename Job>
__global__ void __launch_bounds__(TILE_THREADS, TILE_RESIDENT) one_pass(Job job, Board board)
{
    using Total = typename Job::Total;
    __shared__ typename Job::Held held[TILE_WARPS][PART_ITEMS<typename Job::Item>];
    const int tile = take_ticket(board);
    const Part part = part_of<typename Job::Item>(tile, job.count);
    const TileSums<Total> sums = hold_tile(job, part, held[warp_id()]);
    if (threadIdx.x == 0)
        publish(&board.statuses[tile], KNOWN_SUM, sums.tile);
    const Total before = look_back(board, tile, sums.tile) + sums.before;
    job.write(held[warp_id()], part, before, sums.part);
}
//! [one-pass]

/** Rung 2: the input is read once, but a waiting block moves no data. */
template <typename Job>
cudaError_t run_one_pass(Job job, void *scratch, cudaStream_t stream)
{
    const int tiles = tiles_for<typename Job::Item>(job.count);
    Board board;
    if (const cudaError_t error = clear_board(&board, tiles, scratch, stream))
        return error;
    one_pass<<<tiles, TILE_THREADS, 0, stream>>>(job, board);
    return cudaGetLastError();
}

/** One way to chain tiles. */
template <typename Job>
struct ScanRung {
    const char *name;                              ///< The idea that it adds.
    cudaError_t (*run)(Job, void *, cudaStream_t); ///< As run_tiles().
};

/** The rungs, from the plainest to the tuned. */
template <typename Job>
constexpr ScanRung<Job> SCAN_LADDER[] = {{"three kernels", run_three_kernels<Job>},
                                         {"look-back", run_one_pass<Job>},
                                         {"sum-ahead", run_sum_ahead<Job>},
                                         {"one wave if it fits", run_tiles<Job>}};
