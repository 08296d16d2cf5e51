/** @file
 *  Driver for lesson 17: transposes a matrix by each rung of the ladder. */
#include "17_transpose.cuh"
#include "transpose_ladder.cuh"

#include "array_workload.cuh"
#include "ladder_driver.cuh"

#include <initializer_list>
#include <math.h>

struct Matrix {
    size_t rows = 100;
    size_t columns = 150;
    int random = 0;
};

/** Checks the @p output a piece at a time. Its item (i, j) is item (j, i) of the @p input. */
template <typename T>
static void check_transposed(const Items<T> &input, const T *output, Matrix matrix,
                             const char *name)
{
    T *expected = host_array<T>(piece_size(0, input.count));
    T *got = host_array<T>(piece_size(0, input.count));
    bool holds = true;
    check_quietly(true);
    for (size_t first = 0; first < input.count && holds; first += PIECE) {
        const size_t size = piece_size(first, input.count);
        for (size_t index = first; index < first + size; index++) {
            const size_t i = index / matrix.rows, j = index % matrix.rows;
            expected[index - first] = item_at(input, j * matrix.columns + i);
        }
        download(got, output + first, size);
        holds = check_array(expected, got, size, {}, "%s, from item %zu", name, first);
    }
    check_quietly(false);
    free(got);
    free(expected);
}

/** Shows the four corners of the @p output beside their closed form. */
template <typename T>
static void check_corners(const Items<T> &input, const T *output, Matrix matrix)
{
    check_heading("the output");
    if (input.count == 0) {
        check_unsigned(0, matrix.rows * matrix.columns, "items");
        return;
    }
    for (const size_t i : {size_t{0}, matrix.columns - 1}) {
        for (const size_t j : {size_t{0}, matrix.rows - 1}) {
            char name[64];
            snprintf(name, sizeof name, "item (%zu, %zu)", i, j);
            check_number(item_at(input, j * matrix.columns + i),
                         fetch(output + i * matrix.rows + j), name);
        }
    }
}

template <typename T>
static void climb_ladder(Matrix matrix)
{
    require_device_memory(matrix.rows, 2 * sizeof(T) * matrix.columns);
    const size_t count = matrix.rows * matrix.columns;
    const Items<T> input = make_items<T>({count, 0, matrix.random});
    T *output = device_array<T>(count);

    for (const TransposeRung<T> rung : TRANSPOSE_LADDER<T>) {
        if (option_given("cost"))
            say("The %s transpose:\n", rung.name);
        poison(output, count);
        show_begin();
        require_cuda(rung.run(input.device, output, matrix.rows, matrix.columns, nullptr),
                     rung.name);
        finish_launch(rung.name);
        show_end();
        check_transposed(input, output, matrix, rung.name);
    }
    check_corners(input, output, matrix);
    add_device_result(output, count);

    Ladder ladder = begin_ladder(count, "items");
    for (const TransposeRung<T> rung : TRANSPOSE_LADDER<T>)
        measure_rung(&ladder, rung.name, 2 * count * sizeof(T), rung.run, input.device, output,
                     matrix.rows, matrix.columns, nullptr);
    end_ladder(&ladder);
    device_free(output);
    device_free(input.allocation);
}

int main(int argc, char **argv)
{
    Matrix matrix;
    size_t items = 0;
    int type = 0;
    option_size("rows", &matrix.rows, 0, MAX_ITEMS, "rows of the input");
    option_size("columns", &matrix.columns, 0, MAX_ITEMS, "columns of the input");
    option_size("n", &items, 1, MAX_ITEMS,
                "instead, the largest square of at most this many items");
    option_choice("data", &matrix.random, "ramp|uniform", "1, 2, 3 and so on, or random items");
    option_choice("type", &type, NUMBER_TYPES, "an item's type");
    harness_start(argc, argv, "17_transpose", "rows become columns, through shared memory");
    option_conflict("n", "rows");
    option_conflict("n", "columns");
    if (option_given("n"))
        matrix.rows = matrix.columns = static_cast<size_t>(sqrt(static_cast<double>(items)));

    say("The input has %zu rows and %zu columns.\n", matrix.rows, matrix.columns);
    if (!matrix.random)
        say("Its item (r, c) is %zur + c + 1.\nSo item (i, j) of the output is %zuj + i + 1.\n",
            matrix.columns, matrix.columns);
    say("\n");
    constexpr void (*CLIMB[])(Matrix) = {climb_ladder<unsigned>, climb_ladder<unsigned long long>,
                                         climb_ladder<float>, climb_ladder<double>};
    CLIMB[type](matrix);
    return harness_finish("--cost    --rows 3 --columns 5000    --type double");
}
