/** @file
 *  Lesson 9: a histogram with no atomics on the counts. Sort the bins, then measure the runs. */
#pragma once
#include "04_block_scan.cuh"
#include "05_block_shuffle.cuh"
#include "08_histogram_shared.cuh"

//! [tally]
/** Four 16-bit counts in one word, one for each two-bit digit. One addition adds all four, and none
 *  carries into the next, because a block holds fewer than 65536 keys. */
using Tally = unsigned long long;

/** Where a Tally counts @p key, going by the key's two bits from @p bit up. */
inline __device__ unsigned field_of(unsigned key, int bit)
{
    return (key >> bit & 3) * 16;
}
//! [tally]

/** Reorders the block's keys by their two bits from @p bit up, keeping equal digits in order.
 *
 *  Thread i holds keys i * Items onwards, before and after. All the block's threads must call it.
 *  @p exchange is shared memory for all the keys, and may be used again at once. */
//! [split]
template <int Items>
__device__ void split_keys(unsigned (&keys)[Items], int bit, unsigned short *exchange)
{
    __shared__ Tally warp_totals[MAX_WARPS];
    Tally mine = 0;
    for (const unsigned key : keys)
        mine += Tally{1} << field_of(key, bit);

    // A key goes behind all keys of a smaller digit, and behind earlier keys of its own.
    const Scanned<Tally> scan = block_inclusive_scan(mine, Sum(), warp_totals);
    const Tally smaller = (scan.total << 16) + (scan.total << 32) + (scan.total << 48);
    Tally places = smaller + scan.prefix - mine;
    for (const unsigned key : keys) {
        exchange[places >> field_of(key, bit) & 0xffff] = key;
        places += Tally{1} << field_of(key, bit);
    }
    __syncthreads(); // Every key is in its new place before any is fetched.
    for (int item = 0; item < Items; item++)
        keys[item] = exchange[thread_rank() * Items + item];
    __syncthreads(); // All are fetched before the next split, whose scan may have no barrier.
}
//! [split]

/** Adds the length of each run among the block's first @p valid sorted keys to counts[key].
 *  All the block's threads must call it. A barrier is due before other code reads @p counts. */
//! [runs]
template <int Items, typename Counter>
__device__ void add_run_lengths(const unsigned (&keys)[Items], int valid, Counter *counts)
{
    // A length is an end minus a start. A key has one of each, so no two threads meet at a count,
    // and the barrier inside each shuffle keeps the ends apart from the starts.
    __shared__ unsigned down_slots[MAX_BLOCK_SIZE];
    __shared__ unsigned up_slots[MAX_BLOCK_SIZE];
    constexpr unsigned NO_KEY = ~0U; // What the block's two ends see beyond them.
    const int first = thread_rank() * Items;
    unsigned neighbours[Items];

    neighbours[Items - 1] = NO_KEY;
    block_down(keys, neighbours, down_slots);
    for (int item = 0; item < Items; item++) {
        if (keys[item] != neighbours[item])
            counts[keys[item]] += min(first + item + 1, valid); // The padding is cut off here.
    }

    neighbours[0] = NO_KEY;
    block_up(keys, neighbours, up_slots);
    for (int item = 0; item < Items; item++) {
        if (keys[item] != neighbours[item])
            counts[keys[item]] -= first + item;
    }
}
//! [runs]

/** Loads the bins of one channel of @p valid pixels. If Full, there is a pixel for every key. */
//! [load]
template <bool Full, int Items, typename Sample>
__device__ void load_keys(unsigned (&keys)[Items], const Sample *samples, int valid,
                          HistogramShape shape)
{
    for (int item = 0; item < Items; item++) {
        const int pixel = item * block_size() + thread_rank();
        // Padding takes the last bin, so it sorts to the places from valid on.
        keys[item] = Full || pixel < valid ? bin_of(samples[pixel * shape.channels], shape.bins)
                                           : shape.bins - 1;
    }
}
//! [load]

/** Adds one channel of @p pixels pixels to @p counts. All the block's threads must call it. */
//! [sort]
template <int Items, typename Sample, typename Counter>
__device__ void sort_and_count(const Sample *samples, int pixels, HistogramShape shape,
                               unsigned short *exchange, Counter *counts)
{
    // A tile with more keys than the block's registers hold is sorted in pieces.
    const int capacity = block_size() * Items;
    for (int done = 0; done < pixels; done += capacity) {
        const int valid = min(capacity, pixels - done);
        unsigned keys[Items];
        if (valid == capacity)
            load_keys<true>(keys, samples + done * shape.channels, valid, shape);
        else
            load_keys<false>(keys, samples + done * shape.channels, valid, shape);
        // Lowest digit first: each split keeps the order that the earlier ones made.
        for (int bit = 0; (1 << bit) < shape.bins; bit += 2)
            split_keys(keys, bit, exchange);
        add_run_lengths(keys, valid, counts);
    }
}
//! [sort]

/** Each block writes the histogram of its tiles to its row of @p copies. */
//! [kernel]
template <int Items, typename Sample, typename Counter>
__global__ void __launch_bounds__(MAX_BLOCK_SIZE)
    count_by_sorting(const Sample *samples, Counter *copies, HistogramShape shape, TileMap map)
{
    extern __shared__ __align__(16) unsigned char block_memory[];
    auto *exchange = reinterpret_cast<unsigned short *>(block_memory);
    auto *copy = reinterpret_cast<Counter *>(exchange + block_size() * Items);

    clear_copy(copy, counts_in(shape)); // add_run_lengths() waits before it touches a count.
    const TileRange range = first_tiles(map);
    for (size_t tile = range.first; tile < range.end; tile = next_tile(map, tile)) {
        const Sample *first = samples + tile * map.tile_size * shape.channels;
        for (int channel = 0; channel < shape.active; channel++)
            sort_and_count<Items>(first + channel, items_in_tile(map, tile), shape, exchange,
                                  copy + channel * shape.bins);
    }
    __syncthreads(); // The last runs are counted before the counts are read.
    write_copy(copy, counts_in(shape), copies);
}
//! [kernel]

/** The keys that each thread sorts at a time. Registers need a constant, so there are two sizes. */
inline int keys_per_thread(TilePlan plan)
{
    return plan.items <= 4 ? 4 : 16;
}

/** The dynamic shared memory of each block: its keys, then its copy. */
template <typename Counter>
size_t sort_shared_bytes(HistogramShape shape, TilePlan plan)
{
    const size_t keys = static_cast<size_t>(block_size_of(plan)) * keys_per_thread(plan);
    return keys * sizeof(unsigned short) + copy_bytes<Counter>(shape);
}

/** As histogram_shared(), but it is sort_shared_bytes() that must fit. Fastest with 16 items. */
template <typename Sample, typename Counter>
cudaError_t histogram_sort(const Sample *samples, Counter *counts, HistogramShape shape,
                           TilePlan plan, void *scratch, cudaStream_t stream = nullptr)
{
    const auto kernel = keys_per_thread(plan) == 4 ? count_by_sorting<4, Sample, Counter>
                                                   : count_by_sorting<16, Sample, Counter>;
    return count_in_copies(kernel, sort_shared_bytes<Counter>(shape, plan), samples, counts, shape,
                           plan, scratch, stream);
}
