/** @file
 *  Driver for lesson 7: counts with global atomics. */
#include "07_histogram_global.cuh"

#include "histogram_driver.cuh"

template <typename Sample, typename Counter>
struct Lesson {
    static constexpr Strategy<Sample, Counter> STRATEGIES[] = {GLOBAL_ATOMICS<Sample, Counter>};
};

int main(int argc, char **argv)
{
    return histogram_main<Lesson>(argc, argv, "07_histogram_global",
                                  "atomics straight into global memory");
}
