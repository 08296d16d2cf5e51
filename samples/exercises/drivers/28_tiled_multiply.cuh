#include "exercise.cuh"

static __global__ void multiply(const float *a, const float *b, float *c, int m, int k, int n);

namespace driver {

static void test(int m, int k, int n)
{
    check_case("m = %d, k = %d and n = %d", m, k, n);
    const float *a = random_array<float>(m * k, -1, 1);
    const float *b = random_array<float>(k * n, -1, 1);
    float *expected = host_array<float>(m * n);
    for (int item = 0; check_is_judge() && item < m * n; ++item) {
        double sum = 0;
        for (int i = 0; i < k; ++i)
            sum += (double)a[item / n * k + i] * b[i * n + item % n];
        expected[item] = (float)sum;
    }

    const dim3 grid((n + 15) / 16, (m + 15) / 16);
    float *c = blank<float>(m * n);
    multiply<<<grid, dim3(16, 16)>>>(upload(a, m * k), upload(b, k * n), c, m, k, n);
    compare_2d("c", download(c, m * n), expected, m, n, {1e-4, 0});
    const simcc_cost cost = check_take_cost();
    const int warps = grid.x * grid.y * 8;
    check_budget("requests to global memory", cost.global_requests,
                 warps * (2 * ((k + 15) / 16) + 1));
    check_budget("atomics", cost.global_atomics + cost.shared_atomics, 0);
}

} // namespace driver

void check_exercise(void)
{
    driver::test(16, 32, 16);
    driver::test(check_size(17, 23), check_size(33, 39), check_size(25, 31));
    driver::test(1, 5, 3);
    driver::test(35, 1, 15);
    driver::test(2, 17, 49);
    if (check_round() == 0)
        driver::test(3, 300, 2);
}
