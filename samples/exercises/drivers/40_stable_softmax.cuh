#include "exercise.cuh"

#include <float.h>

static __global__ void softmax(const float *scores, float *out, int columns);

namespace driver {

enum { ROWS = 3 };

static void test(const float *scores, int columns)
{
    float *expected = host_array<float>(ROWS * columns);
    for (int first = 0; check_is_judge() && first < ROWS * columns; first += columns) {
        double most = -FLT_MAX, total = 0;
        for (int i = first; i < first + columns; ++i)
            most = fmax(most, (double)scores[i]);
        for (int i = first; i < first + columns; ++i)
            total += exp(scores[i] - most);
        for (int i = first; total > 0 && i < first + columns; ++i)
            expected[i] = (float)(exp(scores[i] - most) / total);
    }
    float *out = blank<float>(ROWS * columns);
    softmax<<<ROWS, 32>>>(upload(scores, ROWS * columns), out, columns);
    compare_2d("out", download(out, ROWS * columns), expected, ROWS, columns, {1e-30, 1e-4});
}

static void test_range(int columns, double low, double high)
{
    check_case("rows of %d scores from %g to %g", columns, low, high);
    test(random_array<float>(ROWS * columns, low, high), columns);
}

static void test_peak(int columns, int peak)
{
    check_case("rows of %d scores, of which score %d is far the largest", columns, peak);
    float *scores = random_array<float>(ROWS * columns, -5, 5);
    for (int row = 0; row < ROWS; ++row)
        scores[row * columns + peak] = 1000;
    test(scores, columns);
}

static void test_masks(int columns)
{
    check_case("rows of %d scores: one half masked, one all masked, and one not", columns);
    float *scores = random_array<float>(ROWS * columns, -5, 5);
    for (int column = 0; column < columns; ++column) {
        scores[columns + column] = -INFINITY;
        if (column < columns / 2 || column % 3 == 0)
            scores[column] = -INFINITY;
    }
    test(scores, columns);
}

} // namespace driver

void check_exercise(void)
{
    using namespace driver;
    test_range(check_size(65, 95), -1, 1);
    test_range(64, 990, 1000);
    test_range(check_size(2, 31), -1000, -990);
    test_range(1, -9, 9);
    test_peak(100, 0);
    test_peak(63, 62);
    test_peak(1100, 1087);
    test_masks(check_size(65, 95));
    test_range(40, -3e38, -2e38);
    test_range(40, -FLT_MAX, -FLT_MAX);
}
