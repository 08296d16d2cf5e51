#include "timed.cuh"

static void layer_norm(const float *in, float *out, int rows, int columns);

namespace driver {

static void test(int rows, int columns, double low, double high)
{
    check_case("%d x %d items from %g to %g", rows, columns, low, high);
    const int count = rows * columns;
    const float *in = random_array<float>(count, low, high);
    float *expected = host_array<float>(count);
    for (int first = 0; check_is_judge() && first < count; first += columns) {
        double mean = 0, variance = 0;
        for (int i = first; i < first + columns; ++i)
            mean += (double)in[i] / columns;
        for (int i = first; i < first + columns; ++i)
            variance += (in[i] - mean) * (in[i] - mean) / columns;
        for (int i = first; i < first + columns; ++i)
            expected[i] = (float)((in[i] - mean) / sqrt(variance + 0.00001));
    }
    float *out = blank<float>(count);
    check_needs_kernel();
    layer_norm(upload(in, count), out, rows, columns);
    compare_2d("out", download(out, count), expected, rows, columns, {0.005, 0});
}

} // namespace driver

void check_exercise(void)
{
    using namespace driver;
    check_use_all_sms();
    test(3, 32, -9, 9);
    test(5, check_size(33, 63), -9, 3);
    test(1, 1, 1, 9);
    test(4, check_size(100, 120), 998, 1000);
    test(2, 7, -0.005, 0.005);
    if (check_round() == 1)
        test(1, 13001, -1, 5);
    if (check_round() == 2)
        test(1030, 2, -9, 9);
    if (check_round() == 0) {
        test(140, 500, -9, 9);
        check_time(check_take_cost().estimated_ns, 7);
    }
}
