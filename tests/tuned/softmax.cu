/** @file
 *  Lesson 18 against plain loops: lengths round each kernel's limits, masks, and any alignment. */
#include "reals.cuh"
#include "softmax_ladder.cuh"

template <typename T>
constexpr double SHARE = sizeof(T) == 2 ? 0x1p-8 + 1e-5 : 1e-5;

/** Row 0 is masked in its first half and row 1 wholly. The scores' exponentials would overflow. */
template <typename T>
static void check_softmax(SoftmaxRung<T> rung, size_t rows, size_t columns, size_t offset)
{
    const size_t count = rows * columns;
    begin_case(rung.name, sizeof(T), columns, offset);
    Fenced<T> input(count, offset), output(count, offset);
    for (size_t index = 0; index < count; index++) {
        const bool is_masked = index < columns / 2 || index / columns == 1;
        input.expected[index] = is_masked ? -INFINITY : 100.0F + index * 7919 % 23;
    }
    input.all.upload();
    std::vector<double> wanted(count);
    for (size_t first = 0; first < count; first += columns) {
        double total = 0;
        for (size_t index = first; index < first + columns; index++)
            total += wanted[index] = exp(real_at(input, index));
        for (size_t index = first; total > 0 && index < first + columns; index++)
            wanted[index] /= total;
    }
    const Array<char> scratch(device_softmax_scratch_bytes(rows, columns));
    Fenced<T> &result = cases_run % 2 == 0 ? input : output;
    CUDA_CHECK(rung.run(input.device, result.device, rows, columns, scratch.device, nullptr));
    verify_near(result, wanted, SHARE<T>, 0);
}

/** The items are near 100, and rise along the row, so that its parts have different means. */
template <typename T>
static void check_layer_norm(size_t rows, size_t columns, size_t offset)
{
    const size_t count = rows * columns;
    begin_case("layer norm", sizeof(T), columns, offset);
    Fenced<T> input(count, 0), output(count, 0), gain(columns, offset), bias(columns, 0);
    fill_reals(gain, columns, -1, 1, 0.125F);
    fill_reals(bias, columns, -1, 1, 0.125F);
    for (size_t index = 0; index < count; index++)
        input.expected[index] = 100.0F + index * 7919 % 11 + 16.0F * (index % columns) / columns;
    input.all.upload();
    std::vector<double> wanted(count);
    for (size_t first = 0; first < count; first += columns) {
        double mean = 0, variance = 0;
        for (size_t i = 0; i < columns; i++)
            mean += real_at(input, first + i) / columns;
        for (size_t i = 0; i < columns; i++)
            variance += pow(real_at(input, first + i) - mean, 2) / columns;
        for (size_t i = 0; i < columns; i++)
            wanted[first + i] =
                (real_at(input, first + i) - mean) / sqrt(variance + 0.5) * real_at(gain, i) +
                real_at(bias, i);
    }
    const Array<char> scratch(device_softmax_scratch_bytes(rows, columns));
    CUDA_CHECK(device_layer_norm<T>(input.device, output.device, rows, columns,
                                    {gain.device, bias.device, 0.5F}, scratch.device));
    verify_near(output, wanted, SHARE<T>, 1e-4);
}

template <typename T>
static void check_tuned(size_t rows, size_t columns, size_t offset = 0)
{
    check_softmax<T>({"tuned", device_softmax<T>}, rows, columns, offset);
    check_layer_norm<T>(rows, columns, offset);
}

template <typename T>
static void check_type()
{
    for (const SoftmaxRung<T> rung : SOFTMAX_LADDER<T>) {
        for (const size_t columns : {0, 1, 31, 32, 33})
            check_softmax(rung, 5, columns, 1);
        for (const size_t rows : {0, 1, 127, 128, 129})
            check_softmax(rung, rows, 16, 0);
    }
    for (const size_t columns : {0, 1, 2, 3, 8, 24, 127, 128, 129, 136, 255, 256, 257, 1024, 1032,
                                 2047, 2048, 2049, 15001})
        check_tuned<T>(3, columns);
    check_tuned<T>(3, 1024, 1);
    for (const size_t columns : {32768, 32776})
        check_tuned<T>(1, columns);
    check_tuned<T>(2, 15 * ROW_PART + 1);
    check_tuned<T>(1, 15 * ROW_PART + 8);
}

int main()
{
    check_type<float>();
    check_type<__nv_bfloat16>();
    return report_cases();
}
