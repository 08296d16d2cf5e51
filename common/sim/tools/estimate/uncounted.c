/** @file
 *  Stands in until tools/cost counts a launch's work. */
#include "tools/cost/work.h"

__attribute__((weak)) void sim_count_work(struct sim_caches caches)
{
    (void)caches;
}

__attribute__((weak)) const struct sim_launch_work *sim_counted_work(void)
{
    static const struct sim_launch_work work = {.blocks = 1, .threads = 32};
    return &work;
}

__attribute__((weak)) void sim_leave_in_l2(const void *start, size_t bytes)
{
    (void)start, (void)bytes;
}
