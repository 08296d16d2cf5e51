/** @file
 *  The groups that can shuffle and vote: tiles, coalesced lanes, and their partitions. */
#pragma once
#include "simcc_groups.h"

namespace cooperative_groups {

SIMCC_DEFINE(unsigned, simcc_lane(), simcc_thread_rank() % warpSize)

SIMCC_INLINE unsigned simcc_rank_among(unsigned mask)
{
    return (unsigned)__popc(mask & ((1u << simcc_lane()) - 1));
}

/** A group can shuffle a value of any type. */
template <class T>
SIMCC_INLINE T simcc_shuffle(simcc_warp_operation operation, unsigned mask, T value, int lane,
                             int width)
{
    unsigned words[(sizeof(T) + 3) / 4] = {};
    __builtin_memcpy(words, &value, sizeof(T));
    for (unsigned &word : words)
        word = (unsigned)simcc_warp(operation, mask, word, SIMCC_BYTES, sizeof word, lane, width);
    __builtin_memcpy((void *)&value, words, sizeof(T));
    return value;
}

/** A number travels whole, so that a trace can print it. */
#define SIMCC_NUMBER(T, Bits)                                                                      \
    SIMCC_DEFINE(T,                                                                                \
                 simcc_shuffle(simcc_warp_operation operation, unsigned mask, T value, int lane,   \
                               int width),                                                         \
                 __builtin_bit_cast(T, SIMCC_MEET(operation, T, Bits, lane, width)))
SIMCC_NUMBERS(SIMCC_NUMBER)
#undef SIMCC_NUMBER

/** What a tile and a coalesced group have in common. */
class simcc_partition : public thread_group {
  public:
    SIMCC_INLINE simcc_partition(const thread_group &group, unsigned index, unsigned count)
        : thread_group(group), simcc_index_(index), simcc_count_(count)
    {
    }

    SIMCC_INLINE unsigned thread_rank() const { return (unsigned)simcc_rank_; }
    SIMCC_INLINE unsigned num_threads() const { return (unsigned)simcc_size_; }
    SIMCC_INLINE unsigned size() const { return (unsigned)simcc_size_; }
    SIMCC_INLINE unsigned meta_group_rank() const { return simcc_index_; }
    SIMCC_INLINE unsigned meta_group_size() const { return simcc_count_; }

    SIMCC_INLINE int any(int predicate) const { return __any_sync(simcc_mask_, predicate); }
    SIMCC_INLINE int all(int predicate) const { return __all_sync(simcc_mask_, predicate); }
    SIMCC_INLINE unsigned ballot(int predicate) const
    {
        return simcc_to_ranks(__ballot_sync(simcc_mask_, predicate), simcc_mask_);
    }

    template <class T>
    SIMCC_INLINE unsigned match_any(T value) const
    {
        return simcc_to_ranks(__match_any_sync(simcc_mask_, value), simcc_mask_);
    }

    template <class T>
    SIMCC_INLINE unsigned match_all(T value, int &all_agree) const
    {
        return simcc_to_ranks(__match_all_sync(simcc_mask_, value, &all_agree), simcc_mask_);
    }

    unsigned simcc_index_, simcc_count_;
};

/* ---- Any set of a warp's lanes ---- */

class coalesced_group : public simcc_partition {
  public:
    SIMCC_INLINE coalesced_group(unsigned mask, unsigned index, unsigned count)
        : simcc_partition({simcc_lanes, mask, simcc_rank_among(mask), (unsigned)__popc(mask)},
                          index, count)
    {
    }

    template <class T>
    SIMCC_INLINE T shfl(T value, unsigned source) const
    {
        const int lane = (int)__fns(simcc_mask_, 0, (int)(source % size()) + 1);
        return simcc_shuffle(SIMCC_SHUFFLE, simcc_mask_, value, lane, warpSize);
    }

    template <class T>
    SIMCC_INLINE T shfl_up(T value, unsigned distance) const
    {
        return shfl(value, thread_rank() - (distance <= thread_rank() ? distance : 0));
    }

    template <class T>
    SIMCC_INLINE T shfl_down(T value, unsigned distance) const
    {
        return shfl(value, thread_rank() + (distance < size() - thread_rank() ? distance : 0));
    }
};

SIMCC_DEFINE(coalesced_group, coalesced_threads(), {__activemask(), 0, 1})

template <class Label>
SIMCC_INLINE coalesced_group labeled_partition(const simcc_partition &parent, Label label)
{
    // The groups are numbered in the order of their first lanes.
    const unsigned lanes = __match_any_sync(parent.simcc_mask_, label);
    const unsigned firsts = __ballot_sync(parent.simcc_mask_, simcc_rank_among(lanes) == 0);
    return {lanes, (unsigned)__popc(firsts & ((lanes & -lanes) - 1)), (unsigned)__popc(firsts)};
}

template <class Label>
SIMCC_INLINE coalesced_group labeled_partition(const simcc_partition &parent, Label *label)
{
    return labeled_partition(parent, (size_t)label);
}

SIMCC_INLINE coalesced_group binary_partition(const simcc_partition &parent, bool predicate)
{
    const unsigned yes = __ballot_sync(parent.simcc_mask_, predicate);
    const unsigned no = parent.simcc_mask_ & ~yes;
    return {predicate ? yes : no, yes && no && predicate, yes && no ? 2u : 1u};
}

/* ---- Tiles whose size is known at run time: at most a warp, and the last may be short ---- */

SIMCC_INLINE coalesced_group simcc_tile_of(const thread_group &parent, unsigned size)
{
    if (size == 0 || size > warpSize || (size & (size - 1)) != 0)
        __trap();
    const unsigned left_in_block = simcc_block_size() - (simcc_thread_rank() - simcc_lane());
    const unsigned present = left_in_block < warpSize ? (1u << left_in_block) - 1 : 0xffffffffu;
    const unsigned lanes = parent.simcc_mask_ & present;
    return {simcc_tile_mask(lanes, size, simcc_rank_among(lanes) / size),
            (unsigned)(parent.thread_rank() / size), (unsigned)((parent.size() + size - 1) / size)};
}

SIMCC_DEFINE(thread_group, tiled_partition(const thread_group &parent, unsigned size),
             simcc_tile_of(parent, size))
SIMCC_DEFINE(coalesced_group, tiled_partition(const coalesced_group &parent, unsigned size),
             simcc_tile_of(parent, size))

/* ---- Tiles whose size is a constant ---- */

template <unsigned Size, class Parent = void>
class thread_block_tile;

template <unsigned Size>
class thread_block_tile<Size, void> : public simcc_partition {
    static_assert(Size > 0 && Size <= 1024 && (Size & (Size - 1)) == 0,
                  "a tile's size must be a power of two, up to 1024");
    static constexpr bool is_wide = Size > warpSize;
    static constexpr unsigned lanes = is_wide ? warpSize : Size;

  public:
    SIMCC_INLINE thread_block_tile(unsigned index, unsigned count)
        : simcc_partition({is_wide ? simcc_warps : simcc_lanes, mask(), thread_rank(), Size}, index,
                          count)
    {
    }

    static SIMCC_INLINE unsigned thread_rank() { return simcc_thread_rank() % Size; }
    static SIMCC_INLINE constexpr unsigned num_threads() { return Size; }
    static SIMCC_INLINE constexpr unsigned size() { return Size; }

    template <class T>
    SIMCC_INLINE T shfl(T value, int source) const
    {
        if (!is_wide)
            return simcc_shuffle(SIMCC_SHUFFLE, simcc_mask_, value, source, Size);
        T result = value;
        simcc_tile_shuffle(simcc_first(), Size, &value, &result, sizeof(T),
                           (unsigned)source % Size);
        return result;
    }

    template <class T>
    SIMCC_INLINE T shfl_up(T value, unsigned distance) const
    {
        if (!is_wide)
            return simcc_shuffle(SIMCC_SHUFFLE_UP, simcc_mask_, value, (int)distance, Size);
        return shfl(value, (int)(thread_rank() - (distance <= thread_rank() ? distance : 0)));
    }

    template <class T>
    SIMCC_INLINE T shfl_down(T value, unsigned distance) const
    {
        static_assert(!is_wide, "a tile wider than a warp has no shfl_down");
        return simcc_shuffle(SIMCC_SHUFFLE_DOWN, simcc_mask_, value, (int)distance, Size);
    }

    template <class T>
    SIMCC_INLINE T shfl_xor(T value, unsigned bits) const
    {
        if (!is_wide)
            return simcc_shuffle(SIMCC_SHUFFLE_XOR, simcc_mask_, value, (int)bits, Size);
        return shfl(value, (int)(thread_rank() ^ bits));
    }

    SIMCC_INLINE int any(int predicate) const
    {
        int found = simcc_partition::any(predicate);
        for (unsigned bit = warpSize; bit < Size; bit *= 2)
            found |= shfl_xor(found, bit);
        return found;
    }

    SIMCC_INLINE int all(int predicate) const { return !any(!predicate); }

  private:
    static SIMCC_INLINE unsigned mask()
    {
        return 0xffffffffu >> (warpSize - lanes) << (simcc_lane() & ~(lanes - 1));
    }
};

template <unsigned Size, class Parent>
class thread_block_tile : public thread_block_tile<Size, void> {
  public:
    using thread_block_tile<Size, void>::thread_block_tile;
};

template <unsigned Size, class Parent>
SIMCC_INLINE thread_block_tile<Size, Parent> tiled_partition(const Parent &parent)
{
    return {(unsigned)parent.thread_rank() / Size, ((unsigned)parent.size() + Size - 1) / Size};
}

SIMCC_DEFINE(thread_block_tile<1>, this_thread(), {0, 1})

/** Where CUDA 11 kept the tiles that are wider than a warp. */
namespace experimental {
using cooperative_groups::block_tile_memory;
using cooperative_groups::this_thread_block;
using cooperative_groups::tiled_partition;
} // namespace experimental

/* ---- One thread acts for all ---- */

template <class Group, class Function, class... Arguments>
SIMCC_INLINE void invoke_one(const Group &group, Function &&function, Arguments &&...arguments)
{
    if (group.thread_rank() == 0)
        function(static_cast<Arguments &&>(arguments)...);
}

template <class Group, class Function, class... Arguments>
SIMCC_INLINE auto invoke_one_broadcast(const Group &group, Function &&function,
                                       Arguments &&...arguments)
    -> decltype(group.shfl(function(static_cast<Arguments &&>(arguments)...), 0))
{
    decltype(group.shfl(function(static_cast<Arguments &&>(arguments)...), 0)) result{};
    if (group.thread_rank() == 0)
        result = function(static_cast<Arguments &&>(arguments)...);
    return group.shfl(result, 0);
}

} // namespace cooperative_groups
