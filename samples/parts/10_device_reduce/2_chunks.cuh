/** @file
 *  Lesson 10, for the third rung: reading an array 16 bytes at a time, wherever it starts and ends.
 */
#pragma once
#include <cuda_runtime.h>
#include <stdint.h>
#include <string.h>

//! [chunk]
/** The most that a thread loads with one instruction. Its address must be a multiple of 16. A chunk
 *  travels as CUDA's uint4, because the compiler may load a struct of our own field by field. */
using Chunk = uint4;

/** The items of type T in a chunk. */
template <typename T>
constexpr int CHUNK_ITEMS = sizeof(Chunk) / sizeof(T);

/** Takes the @p items out of a @p chunk. Both are in registers, so the copy costs nothing. */
template <typename T>
__device__ void unpack(Chunk chunk, T (&items)[CHUNK_ITEMS<T>])
{
    memcpy(items, &chunk, sizeof(Chunk));
}
//! [chunk]

//! [split]
/** An array seen as whole chunks, with a few loose items before and after them. */
template <typename T>
struct Chunked {
    const T *items;      ///< The array.
    const Chunk *chunks; ///< The first whole chunk.
    size_t chunk_count;  ///< The number of whole chunks.
    unsigned head;       ///< Loose items before the first chunk.
    unsigned loose;      ///< Loose items in all, before and after: 30 at most.
};

/** Cuts @p count @p items at the addresses that are multiples of 16. */
template <typename T>
__host__ __device__ Chunked<T> cut_into_chunks(const T *items, size_t count)
{
    const size_t past_boundary = reinterpret_cast<uintptr_t>(items) % sizeof(Chunk);
    const size_t to_boundary = past_boundary == 0 ? 0 : (sizeof(Chunk) - past_boundary) / sizeof(T);
    const unsigned head = count < to_boundary ? count : to_boundary;
    const unsigned tail = (count - head) % CHUNK_ITEMS<T>;
    const auto *chunks = reinterpret_cast<const Chunk *>(items + head);
    return {items, chunks, (count - head) / CHUNK_ITEMS<T>, head, head + tail};
}

/** Where in the array loose item @p number is. */
template <typename T>
__device__ size_t loose_index(Chunked<T> array, unsigned number)
{
    return number < array.head ? number : number + array.chunk_count * CHUNK_ITEMS<T>;
}
//! [split]

/** The loads that a thread starts before it waits for the first. A load takes some 500 ns, so
 *  memory stays busy only while megabytes are on their way. */
constexpr int CHUNKS_IN_FLIGHT = 4;
