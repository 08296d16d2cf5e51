#include "exercise.cuh"

static __global__ void transpose(const float *in, float *out, int rows, int columns);

namespace driver {

static void test(int rows, int columns)
{
    check_case("%d rows and %d columns", rows, columns);
    const int count = rows * columns;
    const float *in = random_array<float>(count, -1000, 1000);
    float *expected = host_array<float>(count);
    for (int i = 0; check_is_judge() && i < count; ++i)
        expected[i] = in[i % rows * columns + i / rows];

    float *out = blank<float>(count);
    transpose<<<dim3((columns + 31) / 32, (rows + 31) / 32), dim3(32, 8)>>>(upload(in, count), out,
                                                                            rows, columns);
    compare_2d("out", download(out, count), expected, columns, rows);
    const simcc_cost cost = check_take_cost();
    if (rows % 32 != 0 || columns % 32 != 0)
        return;
    check_budget("sectors of global memory", cost.global_sectors, 2 * count / 8);
    check_budget("bank conflicts", cost.bank_conflicts, 0);
    check_budget("atomics", cost.global_atomics + cost.shared_atomics, 0);
}

} // namespace driver

void check_exercise(void)
{
    driver::test(check_size(33, 63), check_size(65, 95));
    driver::test(70, 1);
    driver::test(1, 5);
    driver::test(96, 64);
    driver::test(32, 128);
    driver::test(33, 33);
}
