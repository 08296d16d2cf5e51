#include "exercise.cuh"

static __global__ void log_sum_exp(const float *scores, float *out, int columns);

namespace driver {

static void test(const float *scores, int rows, int columns)
{
    float *expected = host_array<float>(rows);
    for (int row = 0; check_is_judge() && row < rows; ++row) {
        double most = -INFINITY, total = 0;
        for (int i = row * columns; i < (row + 1) * columns; ++i)
            most = fmax(most, (double)scores[i]);
        for (int i = row * columns; i < (row + 1) * columns; ++i)
            total += exp(scores[i] - most);
        expected[row] = (float)(most + log(total));
    }
    float *out = blank<float>(rows);
    log_sum_exp<<<rows, 32>>>(upload(scores, rows * columns), out, columns);
    compare("out", download(out, rows), expected, rows, {1e-4, 1e-6});
    const simcc_cost cost = check_take_cost();
    check_budget("requests to global memory", cost.global_requests,
                 rows * ((columns + 31) / 32 + 1));
    check_budget("atomics", cost.global_atomics + cost.shared_atomics, 0);
}

static void test_range(int rows, int columns, double low, double high)
{
    check_case("rows of %d scores from %g to %g", columns, low, high);
    test(random_array<float>(rows * columns, low, high), rows, columns);
}

static void test_slopes(int columns)
{
    check_case("rows of %d scores: one rising, one falling, and one mostly masked", columns);
    float *scores = random_array<float>(3 * columns, -1, 1);
    for (int column = 0; column < columns; ++column) {
        scores[column] += column;
        scores[columns + column] -= column;
        if (column < 70 || column % 4 != 1)
            scores[2 * columns + column] = -INFINITY;
    }
    test(scores, 3, columns);
}

} // namespace driver

void check_exercise(void)
{
    using namespace driver;
    test_range(2, 64, -3, 3);
    test_range(3, check_size(97, 127), 990, 1000);
    test_range(3, check_size(2, 31), -1000, -990);
    test_range(2, 1, -1e30, -1e29);
    test_slopes(check_size(200, 300));
    if (check_round() == 0)
        test_range(1, 20001, -5, 5);
}
