#include "timed.cuh"

#include <cuda_fp16.h>

static void layer(const half *x, const half *weights, float *y, int m, int n, int k);

namespace driver {

static half *random_halves(int count)
{
    half *values = host_array<half>(count);
    for (int i = 0; i < count; ++i)
        values[i] = __float2half((float)check_random_real(-2, 2));
    return values;
}

static simcc_cost test(int m, int n, int k)
{
    check_case("m = %d, n = %d and k = %d", m, n, k);
    const half *x = random_halves(m * k), *weights = random_halves(n * k);
    float *expected = host_array<float>(m * n);
    for (int item = 0; check_is_judge() && item < m * n; ++item) {
        double sum = 0;
        for (int i = 0; i < k; ++i)
            sum += __half2float(x[item / n * k + i]) * __half2float(weights[item % n * k + i]);
        expected[item] = (float)fmax(sum, 0.0);
    }
    float *y = blank<float>(m * n);
    check_needs_kernel();
    layer(upload(x, m * k), upload(weights, n * k), y, m, n, k);
    compare_2d("y", download(y, m * n), expected, m, n, {0.001, 0});
    return check_take_cost();
}

} // namespace driver

void check_exercise(void)
{
    using namespace driver;
    check_use_all_sms();
    test(16, 16, 16);
    test(32, 80, 48);
    test(48, 16, 32);
    test(check_round() % 2 ? 272 : 16, check_round() % 2 ? 16 : 272, 16);
    if (check_round() == 0) {
        const simcc_cost cost = test(144, 112, 96);
        check_budget("requests to memory", cost.global_requests + cost.shared_requests,
                     64 * 9 * 7 * 6);
        check_time(cost.estimated_ns, 8);
    }
}
