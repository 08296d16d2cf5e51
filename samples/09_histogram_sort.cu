/** @file
 *  Driver for lesson 9: counts by sorting, and compares that with lessons 7 and 8. */
#include "09_histogram_sort.cuh"

#include "histogram_driver.cuh"

template <typename Sample, typename Counter>
struct Lesson {
    static constexpr Strategy<Sample, Counter> STRATEGIES[] = {
        GLOBAL_ATOMICS<Sample, Counter>,
        SHARED_ATOMICS<Sample, Counter>,
        {"sorting", histogram_sort, sort_shared_bytes<Counter>, size_t{9} * 1024},
    };
};

int main(int argc, char **argv)
{
    option_note("The bins of all the active channels must fit in one block's shared memory.");
    return histogram_main<Lesson>(argc, argv, "09_histogram_sort",
                                  "sort each tile, then measure its runs");
}
