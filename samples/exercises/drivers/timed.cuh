// For the exercises that are marked on estimated time.
#pragma once
#include "exercise.cuh"

namespace driver {

static void check_time(unsigned long long estimated_ns, int microseconds)
{
    check_budget("estimated nanoseconds on an H100", estimated_ns, 1000ULL * microseconds);
}

} // namespace driver
