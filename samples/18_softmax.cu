/** @file
 *  Driver for lesson 18: a softmax by each rung, then layer norm, and rows for each tuned kernel.
 */
#include "18_softmax.cuh"
#include "softmax_ladder.cuh"

#include "ladder_driver.cuh"
#include "reference.cuh"

#include <initializer_list>

constexpr float EPSILON = 1e-5F;
constexpr float LARGE_SCORE = 1000; // Its exponential is far past the largest float.

/** A result may be off by this share of its size. */
template <typename T>
constexpr double SHARE = sizeof(T) == sizeof(float) ? 1e-5 : 0x1p-8 + 1e-5;

template <typename T>
struct Rows {
    size_t rows;
    int columns;
    Numbers<T> input, output;
    void *scratch;
};

template <typename T>
static Rows<T> make_rows(size_t rows, int columns)
{
    require_device_memory(rows, 2 * sizeof(T) * columns);
    require_host_memory(rows, (2 * sizeof(T) + sizeof(Wanted)) * columns);
    return {rows, columns, make_numbers<T>(rows * columns), make_numbers<T>(rows * columns),
            device_array<char>(device_softmax_scratch_bytes(rows, columns))};
}

template <typename T>
static void free_rows(Rows<T> matrix)
{
    device_free(matrix.scratch);
    free_numbers(matrix.output);
    free_numbers(matrix.input);
}

/** Row r has r + 1 equal scores, or as many as fit. The rest are masked. */
template <typename T>
static Reference send_triangle(Rows<T> matrix)
{
    Reference reference = begin_reference(matrix.input.count);
    for (size_t index = 0; index < matrix.input.count; index++) {
        const size_t row = index / matrix.columns, column = index % matrix.columns;
        matrix.input.host[index] = column <= row ? LARGE_SCORE : -INFINITY;
        const double value = column <= row ? 1 / fmin(row + 1.0, matrix.columns) : 0;
        reference.items[reference.count++] = {index, value, SHARE<T> * value};
    }
    send(matrix.input);
    return reference;
}

/** The first rungs add a row's terms one by one, and the @p rounding of that grows with its length.
 */
template <typename T>
static Reference softmax_serially(Rows<T> matrix, double rounding)
{
    Reference reference = begin_reference(matrix.input.count);
    for (size_t first = 0; first < matrix.input.count; first += matrix.columns) {
        double total = 0;
        for (size_t index = first; index < first + matrix.columns; index++)
            total += exp(matrix.input[index]);
        for (size_t index = first; index < first + matrix.columns; index++) {
            const double value = exp(matrix.input[index]) / total;
            reference.items[reference.count++] = {index, value, (SHARE<T> + rounding) * value};
        }
    }
    return reference;
}

/** The @p weights are the gains, and then the biases. */
template <typename T>
static Reference layer_norm_serially(Rows<T> matrix, Numbers<T> weights)
{
    const int columns = matrix.columns;
    Reference reference = begin_reference(matrix.input.count);
    for (size_t first = 0; first < matrix.input.count; first += columns) {
        double mean = 0, variance = 0;
        for (int column = 0; column < columns; column++)
            mean += matrix.input[first + column] / columns;
        for (int column = 0; column < columns; column++)
            variance += pow(matrix.input[first + column] - mean, 2) / columns;
        const double deviation = sqrt(variance + EPSILON);
        for (int column = 0; column < columns; column++) {
            const double value =
                (matrix.input[first + column] - mean) / deviation * weights[column] +
                weights[columns + column];
            const double bound =
                SHARE<T> * fabs(value) + SHARE<float> * (1 + fabs(mean) / deviation);
            reference.items[reference.count++] = {first + column, value, bound};
        }
    }
    return reference;
}

/** Checks both tuned calls on random rows of this shape. */
template <typename T>
static void check_tuned(size_t rows, int columns)
{
    const Rows<T> matrix = make_rows<T>(rows, columns);
    const Numbers<T> weights = make_numbers<T>(2 * static_cast<size_t>(columns));
    send_random(matrix.input, -4, 12);
    send_random(weights, -1, 1);
    const LayerNorm<T> norm = {weights.device, weights.device + columns, EPSILON};
    for (const bool is_softmax : {true, false}) {
        char name[64];
        snprintf(name, sizeof name, "%s of %d", is_softmax ? "softmax" : "layer norm", columns);
        spoil(matrix.output);
        const T *input = matrix.input.device;
        T *output = matrix.output.device;
        require_cuda(is_softmax
                         ? device_softmax(input, output, rows, columns, matrix.scratch)
                         : device_layer_norm(input, output, rows, columns, norm, matrix.scratch),
                     name);
        finish_launch(name);
        const Reference reference =
            is_softmax ? softmax_serially(matrix, 0) : layer_norm_serially(matrix, weights);
        check_reference(reference, matrix.output, name);
        free(reference.items);
    }
    free_numbers(weights);
    free_rows(matrix);
}

template <typename T>
static void run_lesson(size_t rows, int columns)
{
    const Rows<T> matrix = make_rows<T>(rows, columns);
    Reference reference = send_triangle(matrix);
    check_heading("the worst item");
    for (const SoftmaxRung<T> rung : SOFTMAX_LADDER<T>) {
        spoil(matrix.output);
        show_rung(rung.name, rung.run, matrix.input.device, matrix.output.device, rows, columns,
                  matrix.scratch, nullptr);
        check_reference(reference, matrix.output, rung.name);
    }
    add_numbers(matrix.output);
    free(reference.items);

    check_tuned<T>(rows, columns);
    check_quietly(true);
    for (const int length : {16, 2000, 1001, 120000}) // Each takes another kernel.
        check_tuned<T>(length < 100000 ? 2 : 1, length);

    send_random(matrix.input, -8, 8);
    reference = softmax_serially(matrix, columns * 0x1p-24);
    Ladder ladder =
        begin_ladder(matrix.input.count, "random scores", "GB/s", on_gpu() ? "--n 64M" : "--n 2M");
    for (const SoftmaxRung<T> rung : SOFTMAX_LADDER<T>) {
        spoil(matrix.output);
        measure_rung(&ladder, rung.name, 2 * matrix.input.count * sizeof(T), rung.run,
                     matrix.input.device, matrix.output.device, rows, columns, matrix.scratch,
                     nullptr);
        check_reference(reference, matrix.output, rung.name);
    }
    end_ladder(&ladder);
    check_quietly(false);
    free(reference.items);
    free_rows(matrix);
}

int main(int argc, char **argv)
{
    size_t rows = 50, columns = 200, items = 0;
    int type = 0;
    option_size("rows", &rows, 0, 1 << 30, "rows of scores");
    option_size("columns", &columns, 0, 1 << 24, "scores in each row");
    option_size("n", &items, 1, 1 << 30, "instead of --rows, as many rows as these items fill");
    option_choice("type", &type, "float|bfloat16", "a score's type");
    harness_start(argc, argv, "18_softmax", "two reductions and a scaling, in one kernel");
    option_conflict("n", "rows");
    if (option_given("n"))
        rows = columns == 0 ? 0 : items / columns;

    say("There are %zu rows of %zu scores. In row r, the first r + 1 are %g and the rest\n"
        "are masked. So each of the first gets 1 / (r + 1).\n\n",
        rows, columns, LARGE_SCORE);
    (type == 0 ? run_lesson<float> : run_lesson<__nv_bfloat16>)(rows, static_cast<int>(columns));
    return harness_finish("--cost    --columns 50257 --rows 2    --type bfloat16");
}
