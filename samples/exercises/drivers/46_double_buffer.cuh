#include "exercise.cuh"

#include <limits.h>

static __global__ void nearest(const int *points, const int *sites, int count, int *distances);

namespace driver {

/** Half of the points are beside one of the last sites, so that none of those can be left out. */
static void test(int blocks, int count)
{
    check_case("%d points and %d sites", 64 * blocks, count);
    const int threads = 64 * blocks, tiles = (count + 63) / 64;
    const int *sites = random_array<int>(count, -1e9, 1e9);
    int *points = random_array<int>(threads, -1e9, 1e9), *expected = host_array<int>(threads);
    for (int i = 0; i < threads / 2 && i < count; ++i)
        points[i] = sites[count - 1 - i] + check_random(-9, 9);
    points[threads - 1] = 0;
    for (int i = 0; check_is_judge() && i < threads; ++i) {
        expected[i] = INT_MAX;
        for (int site = 0; site < count; ++site)
            expected[i] = min(expected[i], abs(sites[site] - points[i]));
    }
    int *distances = blank<int>(threads);
    nearest<<<blocks, 64>>>(upload(points, threads), upload(sites, count), count, distances);
    compare("distances", download(distances, threads), expected, threads);
    const simcc_cost cost = check_take_cost();
    check_budget("barriers", cost.block_barriers, blocks * (tiles + 1));
    check_budget("bytes of shared memory", cost.shared_bytes, 512);
    check_budget("requests to global memory", cost.global_requests + cost.global_atomics,
                 2 * blocks * (tiles + 4));
}

} // namespace driver

void check_exercise(void)
{
    using namespace driver;
    test(2, 128);
    test(3, check_size(257, 319));
    test(1, 1);
    test(1, 65);
}
