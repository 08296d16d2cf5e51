/** @file
 *  Driver for lesson 8: counts with shared atomics, and compares that with lesson 7. */
#include "08_histogram_shared.cuh"

#include "histogram_driver.cuh"

template <typename Sample, typename Counter>
struct Lesson {
    static constexpr Strategy<Sample, Counter> STRATEGIES[] = {GLOBAL_ATOMICS<Sample, Counter>,
                                                               SHARED_ATOMICS<Sample, Counter>};
};

int main(int argc, char **argv)
{
    option_note("The bins of all the active channels must fit in one block's shared memory.");
    return histogram_main<Lesson>(argc, argv, "08_histogram_shared",
                                  "each block counts into its own shared copy");
}
