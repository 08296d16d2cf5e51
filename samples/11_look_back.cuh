/** @file
 *  Lesson 11, second part: how a block learns the sum of all earlier tiles, with no second launch.
 *
 *  The method is decoupled look-back, from Merrill and Garland, "Single-pass Parallel Prefix Scan
 *  with Decoupled Look-back" (NVIDIA, 2016). */
#pragma once
#include "11_scan_tile.cuh"

#include <string.h>
#include <type_traits>

//! [status]
/** What a tile has published so far. */
enum Known : unsigned {
    KNOWN_NOTHING, ///< No block has summed it yet.
    KNOWN_SUM,     ///< The sum of this tile alone.
    KNOWN_PREFIX   ///< The sum of this tile and of all before it.
};

/** A tile's notice to later tiles. Each word packs a Known with 32 bits of the value, so the two
 *  arrive together and need no fence. It fills a 32-byte sector, because tiles that share one
 *  queue up for it in L2. */
struct Status {
    unsigned long long words[4]; ///< A value uses the first one or two.
};

/** The scratch memory of one launch, which must be zero when the launch starts. */
struct Board {
    unsigned *tickets; ///< Counts the tiles handed out.
    Status *statuses;  ///< One a tile.
};

/** An unsigned integer that holds the bits of a T. */
template <typename T>
using Bits = std::conditional_t<sizeof(T) == 4, unsigned, unsigned long long>;

/** One thread announces that @p value is what is now @p known of a tile. */
template <typename T>
__device__ void publish(Status *status, Known known, T value)
{
    static_assert(sizeof(T) == 4 || sizeof(T) == 8, "a status holds a value of 4 or 8 bytes");
    Bits<T> copy = 0;
    memcpy(&copy, &value, sizeof(T));
    const unsigned long long bits = copy;
    atomicExch(&status->words[0], bits << 32 | known);
    if (sizeof(T) == 8)
        atomicExch(&status->words[1], bits >> 32 << 32 | known);
}

/** Returns what is known of a tile, and sets @p value to it. The status is volatile here, so that a
 *  waiting loop really reads it again. */
template <typename T>
__device__ Known peek(const volatile Status *status, T *value)
{
    const unsigned long long low = status->words[0];
    unsigned long long high = low;
    if (sizeof(T) == 8)
        high = status->words[1];
    const Bits<T> bits = high >> 32 << 32 | low >> 32;
    memcpy(value, &bits, sizeof(T));
    const auto known = static_cast<Known>(low);
    // Words that disagree were caught in the middle of an update.
    return known == static_cast<Known>(high) ? known : KNOWN_NOTHING;
}
//! [status]

/** The next tile that no block has taken. Blocks may start in any order, so going by blockIdx a
 *  block could wait for one that has no room to start. Every earlier ticket is in running hands.
 *
 *  All the block's threads must call it, and a barrier is due before they call it again. */
//! [ticket]
inline __device__ int take_ticket(Board board)
{
    __shared__ int ticket;
    if (threadIdx.x == 0)
        ticket = static_cast<int>(atomicAdd(board.tickets, 1U));
    __syncthreads(); // The ticket is written before anyone reads it.
    return ticket;
}
//! [ticket]

/** Every lane of one warp returns the sum of the tiles before @p tile. The warp reads 32 statuses
 *  at a time, nearest first, and stops at the first that holds a prefix. */
//! [window]
template <typename T>
__device__ T sum_statuses(Board board, int tile)
{
    T sum = 0;
    unsigned prefixes = 0;
    for (int mine = tile - 1 - lane_id(); prefixes == 0; mine -= WARP_SIZE) {
        T value = 0;
        Known known = KNOWN_PREFIX; // Before tile 0, the prefix is zero.
        do {
            if (mine >= 0)
                known = peek(&board.statuses[mine], &value);
        } while (__any_sync(FULL_MASK, known == KNOWN_NOTHING));

        // The nearest prefix already includes every tile beyond it.
        prefixes = __ballot_sync(FULL_MASK, known == KNOWN_PREFIX);
        if ((prefixes & first_lanes_mask(lane_id())) == 0)
            sum += value;
    }
    return warp_sum(sum);
}
//! [window]

/** Returns the sum of the tiles before @p tile, and publishes its prefix to shorten the walk of
 *  later tiles. All the block's threads must call it, and a barrier is due before the next call. */
//! [look-back]
template <typename T>
__device__ T look_back(Board board, int tile, T tile_sum)
{
    __shared__ T before;
    if (warp_id() == 0) {
        const T sum = sum_statuses<T>(board, tile);
        if (lane_id() == 0) {
            publish(&board.statuses[tile], KNOWN_PREFIX, sum + tile_sum);
            before = sum;
        }
    }
    __syncthreads(); // Warp 0 has stored the sum before the other warps read it.
    return before;
}
//! [look-back]

/** The size of the board for @p tiles tiles. The ticket counter takes a sector of its own. */
inline size_t board_bytes(int tiles)
{
    return (tiles + size_t{1}) * sizeof(Status);
}

/** Lays out a blank board in @p scratch. Call it before every launch. */
//! [board]
inline cudaError_t clear_board(Board *board, int tiles, void *scratch, cudaStream_t stream)
{
    *board = {static_cast<unsigned *>(scratch), static_cast<Status *>(scratch) + 1};
    return cudaMemsetAsync(scratch, 0, board_bytes(tiles), stream);
}
//! [board]
