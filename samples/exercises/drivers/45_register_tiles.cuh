#include "exercise.cuh"

static __global__ void multiply(const float *a, const float *b, float *c, int m, int n, int k);

namespace driver {

static void test(int m, int n, int k)
{
    check_case("m = %d, n = %d and k = %d", m, n, k);
    const float *a = random_array<float>(m * k, -1, 1), *b = random_array<float>(n * k, -1, 1);
    float *expected = host_array<float>(m * n);
    for (int item = 0; check_is_judge() && item < m * n; ++item) {
        double sum = 0;
        for (int i = 0; i < k; ++i)
            sum += (double)a[item / n * k + i] * b[item % n * k + i];
        expected[item] = (float)sum;
    }
    const dim3 grid((n + 63) / 64, (m + 63) / 64);
    float *c = blank<float>(m * n);
    multiply<<<grid, dim3(16, 16)>>>(upload(a, m * k), upload(b, n * k), c, m, n, k);
    compare_2d("c", download(c, m * n), expected, m, n, {1e-4, 0});
    const simcc_cost cost = check_take_cost();
    const int warps = grid.x * grid.y * 8, rounds = (k + 15) / 16;
    check_budget("requests to shared memory", cost.shared_requests, warps * rounds * 150);
    check_budget("requests to global memory", cost.global_requests, warps * (8 * rounds + 16));
    check_budget("atomics", cost.global_atomics + cost.shared_atomics, 0);
}

} // namespace driver

void check_exercise(void)
{
    using namespace driver;
    test(64, 64, 32);
    if (check_round() % 2 == 0)
        test(check_size(65, 70), check_size(3, 9), check_size(17, 23));
    else
        test(check_size(3, 9), check_size(65, 70), check_size(33, 39));
    test(1, 1, 1);
}
