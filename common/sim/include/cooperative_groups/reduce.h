/** @file
 *  Reductions over a tile or a coalesced group. Every thread gets the result. */
#pragma once
#include "scan.h"

namespace cooperative_groups {

/** Within a warp this pairs values as a GPU does, so that a float sum has the same bits. */
template <unsigned Size, class Parent, class T, class Operator>
SIMCC_INLINE auto reduce(const thread_block_tile<Size, Parent> &tile, T value, Operator combine)
    -> decltype(combine(value, value))
{
    decltype(combine(value, value)) result = value;
    for (unsigned bit = (Size < warpSize ? Size : warpSize) / 2; bit > 0; bit /= 2)
        result = combine(result, tile.shfl_xor(result, bit));
    for (unsigned bit = Size / 2; bit >= warpSize; bit /= 2)
        result = combine(result, tile.shfl_xor(result, bit));
    return result;
}

template <class T, class Operator>
SIMCC_INLINE auto reduce(const coalesced_group &group, T value, Operator combine)
    -> decltype(combine(value, value))
{
    if (group.size() == warpSize)
        return cooperative_groups::reduce(thread_block_tile<warpSize>(0, 1), value, combine);
    return group.shfl(cooperative_groups::inclusive_scan(group, value, combine), group.size() - 1);
}

} // namespace cooperative_groups
