#include "exercise.cuh"

static void add_vectors(const float *a, const float *b, float *sum, int count);

namespace driver {

static size_t free_device_bytes()
{
    size_t available = 0, total = 0;
    check_cuda(cudaMemGetInfo(&available, &total));
    check_observe(&available, sizeof available);
    return available;
}

static void test(int count)
{
    check_case("vectors of %d floats", count);
    const float *a = random_array<float>(count, -100, 100);
    const float *b = random_array<float>(count, -100, 100);
    float *expected = host_array<float>(count);
    for (int i = 0; check_is_judge() && i < count; ++i)
        expected[i] = a[i] + b[i];

    float *sum = blank_host_array<float>(count);
    const size_t before = free_device_bytes();
    check_needs_kernel();
    add_vectors(a, b, sum, count);
    check_cuda(cudaGetLastError());
    compare("sum", sum, expected, count);
    const size_t after = free_device_bytes();
    // Other programs share a real GPU's memory, so only the simulator's figure is exact.
    if (check_is_simulated() && after < before)
        check_fail("wrong-method", "device memory is still allocated: call cudaFree on each array");
}

} // namespace driver

void check_exercise(void)
{
    driver::test(1024);
    driver::test(2 * check_size(1500, 2500) + 1);
    driver::test(1);
    if (check_round() == 0)
        driver::test(1100001);
}
