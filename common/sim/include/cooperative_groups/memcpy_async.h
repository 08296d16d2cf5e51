/** @file
 *  A copy that a group's threads share. Each does its part at once, so reading another thread's
 *  part before `wait` is a race, as it is on a GPU. */
#pragma once
#include "../cooperative_groups.h"

namespace cooperative_groups {

template <class Group, class T>
SIMCC_INLINE void memcpy_async(const Group &group, T *to, size_t to_count, const T *from,
                               size_t from_count)
{
    for (size_t i = group.thread_rank(); i < min(to_count, from_count); i += group.size())
        to[i] = from[i];
}

template <class Group, class T>
SIMCC_INLINE void memcpy_async(const Group &group, T *to, const T *from, size_t bytes)
{
    cooperative_groups::memcpy_async(group, to, bytes / sizeof(T), from, bytes / sizeof(T));
}

template <class Group>
SIMCC_INLINE void wait(const Group &group)
{
    group.sync();
}

template <unsigned Stage, class Group>
SIMCC_INLINE void wait_prior(const Group &group)
{
    group.sync();
}

} // namespace cooperative_groups
