/** @file
 *  A copy that a group's threads share. To use its memory before `wait` is a race. */
#pragma once
#include "../cooperative_groups.h"

namespace cooperative_groups {

template <class Group, class T>
SIMCC_INLINE void memcpy_async(const Group &group, T *to, size_t to_count, const T *from,
                               size_t from_count)
{
    for (size_t i = group.thread_rank(); i < min(to_count, from_count); i += group.size())
        simcc_async_copy(to + i, from + i, sizeof(T), sizeof(T), 1);
    simcc_async_commit();
}

template <class Group, class T>
SIMCC_INLINE void memcpy_async(const Group &group, T *to, const T *from, size_t bytes)
{
    cooperative_groups::memcpy_async(group, to, bytes / sizeof(T), from, bytes / sizeof(T));
}

template <class Group>
SIMCC_INLINE void wait(const Group &group)
{
    simcc_async_commit();
    simcc_async_wait(0);
    group.sync();
}

template <unsigned Stage, class Group>
SIMCC_INLINE void wait_prior(const Group &group)
{
    simcc_async_wait(Stage);
    group.sync();
}

} // namespace cooperative_groups
