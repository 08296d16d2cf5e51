#include "exercise.cuh"

static void classify(const float *x, const float *w1, const float *b1, const float *w2,
                     const float *b2, float *p, int rows, int inputs, int hidden, int classes);

namespace driver {

struct Layer {
    int terms, columns;
    const float *weights, *biases;
};

static Layer random_layer(int terms, int columns, double centre)
{
    const double reach = 2 / sqrt((double)terms);
    return {terms, columns, random_array<float>(terms * columns, -reach, reach),
            random_array<float>(columns, centre - 1, centre + 1)};
}

static double *through(Layer layer, const double *in, double least)
{
    double *out = host_array<double>(layer.columns);
    for (int j = 0; j < layer.columns; ++j) {
        for (int i = 0; i < layer.terms; ++i)
            out[j] += in[i] * layer.weights[i * layer.columns + j];
        out[j] = fmax(out[j] + layer.biases[j], least);
    }
    return out;
}

static void classify_row(const float *x, Layer first, Layer second, float *p)
{
    double mean = 0, variance = 0, total = 0, *normal = host_array<double>(first.terms);
    for (int i = 0; i < first.terms; ++i)
        mean += (double)x[i] / first.terms;
    for (int i = 0; i < first.terms; ++i)
        variance += (x[i] - mean) * (x[i] - mean) / first.terms;
    for (int i = 0; i < first.terms; ++i)
        normal[i] = (x[i] - mean) / sqrt(variance + 0.00001);
    const double *scores = through(second, through(first, normal, 0), -INFINITY);
    for (int j = 0; j < second.columns; ++j)
        total += exp(scores[j]);
    for (int j = 0; j < second.columns; ++j)
        p[j] = (float)(exp(scores[j]) / total);
}

/** The scores are near @p centre, and the inputs within @p reach of @p middle. */
static void test(int rows, int inputs, int hidden, int classes, int centre = 0, double reach = 9,
                 double middle = 0)
{
    check_case("rows = %d, inputs = %d, hidden = %d, classes = %d and scores near %d", rows, inputs,
               hidden, classes, centre);
    const float *x = random_array<float>(rows * inputs, middle - reach / 3, middle + reach);
    const Layer first = random_layer(inputs, hidden, 0),
                second = random_layer(hidden, classes, centre);
    float *expected = host_array<float>(rows * classes);
    for (int row = 0; check_is_judge() && row < rows; ++row)
        classify_row(x + row * inputs, first, second, expected + row * classes);

    float *p = blank<float>(rows * classes);
    check_needs_kernel();
    classify(upload(x, rows * inputs), upload(first.weights, inputs * hidden),
             upload(first.biases, hidden), upload(second.weights, hidden * classes),
             upload(second.biases, classes), p, rows, inputs, hidden, classes);
    compare_2d("p", download(p, rows * classes), expected, rows, classes, {1e-6, 0.002});
}

} // namespace driver

void check_exercise(void)
{
    using namespace driver;
    check_use_all_sms();
    test(2, 5, 7, 3);
    test(5, check_size(33, 40), check_size(65, 70), check_size(41, 50));
    test(1, 1, 1, 1);
    test(3, 8, 4, 5, 200);
    test(3, 37, 64, 64, 0, 1.5, 500);
    test(3, 8, 4, 5, -200, 0.01);
    if (check_round() == 1) {
        test(1, 2000, 3, 2);
        test(1, 3, 2000, 2);
    }
    if (check_round() == 2) {
        test(1, 3, 2, 2000);
        test(1030, 2, 2, 2, 0, 0.01);
    }
    if (check_round() == 0) {
        test(48, 100, 130, 20);
        check_budget_step("estimated nanoseconds on an H100", check_take_cost().estimated_ns, 30000,
                          0.5);
    }
}
