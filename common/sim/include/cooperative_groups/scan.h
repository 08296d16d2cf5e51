/** @file
 *  Scans over a tile or a coalesced group. */
#pragma once
#include "simcc_operators.h"

namespace cooperative_groups {

template <class Group, class T, class Operator = plus<T>>
SIMCC_INLINE T inclusive_scan(const Group &group, T value, Operator combine = {})
{
    for (unsigned distance = 1; distance < group.size(); distance *= 2) {
        const T left = group.shfl_up(value, distance);
        if (group.thread_rank() >= distance)
            value = combine(value, left);
    }
    return value;
}

/** The first thread gets `T{}`, whatever the operator. */
template <class Group, class T, class Operator = plus<T>>
SIMCC_INLINE T exclusive_scan(const Group &group, T value, Operator combine = {})
{
    const T left = group.shfl_up(cooperative_groups::inclusive_scan(group, value, combine), 1);
    return group.thread_rank() == 0 ? T{} : left;
}

} // namespace cooperative_groups
