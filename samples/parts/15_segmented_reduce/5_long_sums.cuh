/** @file
 *  Lesson 15, for the last rung: a short cut for a share of long segments, if the job is a sum.
 *
 *  A sum may take its items in any order. So the lanes need no runs and no scan, and can load whole
 *  chunks as in lesson 10. All the warp's lanes call each function. */
#pragma once
#include "parts/10_device_reduce/2_chunks.cuh"
#include "parts/15_segmented_reduce/4_reduce_share.cuh"

#include <type_traits>

/** Whether @p share has so few ends that the warp should take its segments one by one. */
inline __device__ bool has_long_segments(PathShare share)
{
    constexpr int LONG_SEGMENT = 1024;
    return share.end.item - share.begin.item >=
           LONG_SEGMENT * (share.end.segment - share.begin.segment);
}

/** Lane 0 returns the sum of the @p input. */
template <typename T>
__device__ T warp_sum_chunks(Chunked<T> input)
{
    constexpr int IN_FLIGHT = 2 * CHUNKS_IN_FLIGHT;
    const unsigned lane = lane_id();
    T sum = lane < input.loose ? input.items[loose_index(input, lane)] : T{0};
    for (size_t first = lane; first < input.chunk_count; first += IN_FLIGHT * WARP_SIZE) {
        Chunk chunks[IN_FLIGHT] = {};
#pragma unroll
        for (int load = 0; load < IN_FLIGHT; load++) {
            if (first + load * WARP_SIZE < input.chunk_count)
                chunks[load] = input.chunks[first + load * WARP_SIZE];
        }
#pragma unroll
        for (const Chunk chunk : chunks) {
            T items[CHUNK_ITEMS<T>];
            unpack(chunk, items);
            for (const T item : items)
                sum += item;
        }
    }
    return warp_reduce(sum, Sum());
}

/** Does what reduce_share() does, but only lane 0 returns what is left over. */
//! [long]
template <typename T, typename Offset>
__device__ T sum_long_segments(SegmentedWork<T, const T *, Offset, Sum> work, PathShare share)
{
    for (PathPlace at = share.begin;; at.segment++) {
        const bool is_open = at.segment == share.end.segment;
        const size_t end = is_open ? share.end.item : work.offsets[at.segment + 1];
        const T sum = warp_sum_chunks(cut_into_chunks(work.items + at.item, end - at.item));
        if (is_open)
            return sum;
        if (lane_id() == 0)
            work.results[at.segment] = sum;
        at.item = end;
    }
}
//! [long]

/** Picks between the two. */
template <typename T, typename Items, typename Offset, typename Op>
__device__ T do_share(SegmentedWork<T, Items, Offset, Op> work, PathShare share, T *held,
                      unsigned *marks)
{
    if constexpr (std::is_arithmetic_v<T> && std::is_same_v<Items, const T *> &&
                  std::is_same_v<Op, Sum>) {
        if (has_long_segments(share))
            return sum_long_segments(work, share);
    }
    return reduce_share(work, share, held, marks);
}
