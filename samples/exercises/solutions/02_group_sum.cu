// Exercise 2 (Fill, lesson 01): One sum for any group, known to all
//
// Return the sum of the group's values to EVERY thread of the group. The group is a whole block of
// 2 to 256 threads, odd sizes too, or one tile of a block whose other tiles may be busy elsewhere.
// `scratch` is shared memory with one slot for each thread of this group. The caller may use it
// again as soon as you return, without waiting for the other threads.
#include <cooperative_groups.h>

__device__ int group_sum(cooperative_groups::thread_group group, int *scratch, int value)
{
    // SOLUTION
    const int rank = group.thread_rank();
    const int size = group.size();
    scratch[rank] = value;
    group.sync(); // Every value is stored before any is read.
    for (int stride = 1; stride < size; stride *= 2) {
        if (rank % (2 * stride) == 0 && rank + stride < size)
            scratch[rank] += scratch[rank + stride];
        group.sync(); // The next round reads this round's sums.
    }
    const int total = scratch[0];
    group.sync(); // Everyone has the total before the caller reuses the slot.
    return total;
    // STARTER
    // // TODO: use group.thread_rank(), group.size() and group.sync().
    // return value;
    // END
}
