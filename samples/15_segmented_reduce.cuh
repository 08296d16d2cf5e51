/** @file
 *  Lesson 15, last rung: reducing every segment of an array, at much the same speed whether the
 *  segments are long, short, uneven or empty.
 *
 *  Read its parts first, in the order of their numbers. */
#pragma once
#include "grid_barrier.cuh"
#include "parts/10_device_reduce/5_ordered_reduce.cuh"
#include "parts/15_segmented_reduce/1_plain_segments.cuh"
#include "parts/15_segmented_reduce/2_even_share.cuh"
#include "parts/15_segmented_reduce/3_segment_part.cuh"
#include "parts/15_segmented_reduce/4_reduce_share.cuh"
#include "parts/15_segmented_reduce/5_long_sums.cuh"

/** Blocks that should fit on each SM. It limits the compiler to 64 registers per thread. */
constexpr int SHARE_RESIDENT = 4;

/** Does @p work, with @p each steps for every warp. It needs a cooperative launch, and one T of
 *  @p leftovers per warp. @p density is for find_share(). */
//! [kernel]
template <typename Work, typename T>
__global__ void __launch_bounds__(REDUCE_THREADS, SHARE_RESIDENT)
    reduce_even_shares(Work work, size_t each, double density, T *leftovers)
{
    __shared__ T held[REDUCE_WARPS][PART_ITEMS<T>];
    __shared__ unsigned marks[REDUCE_WARPS][WARP_SIZE];
    const size_t warp = blockIdx.x * REDUCE_WARPS + warp_id();
    const PathShare share = find_share(work.offsets, work.segments, density, warp * each, each);
    const T leftover = do_share(work, share, held[warp_id()], marks[warp_id()]);
    if (lane_id() == 0)
        leftovers[warp] = leftover;

    // The first segment that this warp ended may have begun in the share of an earlier warp.
    const GridArrival arrival = arrive_at_grid_barrier();
    const size_t segment = share.begin.segment;
    const bool ended = segment < share.end.segment;
    const size_t first_step = work.offsets[segment] + segment; // That segment's first step.
    const size_t first_warp = ended ? first_step / each : warp;
    const T own = ended ? work.results[segment] : work.identity;
    wait_at_grid_barrier(arrival); // Every warp's leftover is stored before any is read.
    const T earlier = reduce_leftovers(leftovers, first_warp, warp, work.identity, work.op);
    if (ended && lane_id() == 0)
        work.results[segment] = work.op(earlier, own);
}
//! [kernel]

/** The most blocks that have work to do on @p count items in @p segments segments. */
template <typename T>
int segmented_blocks_wanted(size_t count, size_t segments)
{
    return grid_size(pieces(count + segments, REDUCE_WARPS * PART_ITEMS<T>), REDUCE_MOST_BLOCKS);
}

/** The scratch memory for @p count items in @p segments segments: 8192 of T at most. */
template <typename T>
size_t device_segmented_scratch_bytes(size_t count, size_t segments)
{
    return segmented_blocks_wanted<T>(count, segments) * REDUCE_WARPS * sizeof(T);
}

/** Sets results[s] to items[offsets[s]] op ... op items[offsets[s + 1] - 1], for each s below
 *  @p segments. An empty segment gets @p identity, which must change nothing under @p op.
 *
 *  @p items points to @p count of T, or is a struct whose `operator[]` computes them. T is a number
 *  or a plain struct of up to 16 bytes. @p op must be associative, and need not be commutative.
 *  @p offsets has @p segments + 1 integers from 0 to @p count, which never decrease. All pointers
 *  are to device memory, and @p results may not overlap the inputs. @p scratch holds
 *  device_segmented_scratch_bytes(), is aligned as a T, and need not be cleared. On one GPU, the
 *  same call gives the same bits on every run. */
//! [launch]
template <typename T, typename Items, typename Offset, typename Op>
cudaError_t device_segmented_reduce(Items items, T *results, size_t count, const Offset *offsets,
                                    size_t segments, T identity, Op op, void *scratch,
                                    cudaStream_t stream = nullptr)
{
    static_assert(sizeof(Offset) >= 4, "offsets are integers of 32 or 64 bits");
    if (segments == 0)
        return cudaSuccess;
    SegmentedWork<T, Items, Offset, Op> work = {items, results, offsets, segments, identity, op};
    const auto kernel = reduce_even_shares<decltype(work), T>;
    int resident = 0;
    if (const cudaError_t error = resident_blocks(&resident, kernel, REDUCE_THREADS))
        return error;
    const int blocks = grid_size(segmented_blocks_wanted<T>(count, segments), resident);
    size_t each = pieces(count + segments, blocks * REDUCE_WARPS);
    double density = static_cast<double>(segments) / static_cast<double>(count + segments);
    void *arguments[] = {&work, &each, &density, &scratch};
    return cudaLaunchCooperativeKernel(reinterpret_cast<void *>(kernel), blocks, REDUCE_THREADS,
                                       arguments, 0, stream);
}
//! [launch]

/** device_segmented_reduce() for the sums of numbers. An empty segment sums to 0. */
template <typename T, typename Offset>
cudaError_t device_segmented_sum(const T *input, T *sums, size_t count, const Offset *offsets,
                                 size_t segments, void *scratch, cudaStream_t stream = nullptr)
{
    return device_segmented_reduce(input, sums, count, offsets, segments, T{0}, Sum(), scratch,
                                   stream);
}

//! [multiply]
/** A matrix in compressed sparse row (CSR) form: only its entries are stored, row after row. */
template <typename T>
struct SparseMatrix {
    size_t rows;        ///< The number of rows.
    size_t entries;     ///< The number of entries.
    const int *offsets; ///< Where each row's entries begin, and then where the last row's end.
    const int *columns; ///< The column of each entry, from 0.
    const T *values;    ///< The value of each entry.
};

/** The items to sum. Each is computed when it is loaded, so they are never stored. */
template <typename T>
struct EntryProducts {
    SparseMatrix<T> matrix; ///< The matrix.
    const T *x;             ///< The vector.

    /** One @p entry of the matrix times its element of the vector. */
    __device__ T operator[](size_t entry) const
    {
        return matrix.values[entry] * x[matrix.columns[entry]];
    }
};

/** Sets @p y to @p matrix times @p x. All pointers are to device memory. @p scratch holds
 *  device_segmented_scratch_bytes() for the matrix's entries and rows. */
template <typename T>
cudaError_t device_sparse_multiply(SparseMatrix<T> matrix, const T *x, T *y, void *scratch,
                                   cudaStream_t stream = nullptr)
{
    return device_segmented_reduce(EntryProducts<T>{matrix, x}, y, matrix.entries, matrix.offsets,
                                   matrix.rows, T{0}, Sum(), scratch, stream);
}
//! [multiply]
