/** @file
 *  The driver that lessons 20 and 21 share: each rung multiplies two triangles of ones, and then
 *  random matrices. */
#pragma once
#include "product_rung.cuh"

#include "ladder_driver.cuh"
#include "reference.cuh"

/** The three matrices of a product, on both sides. */
template <typename T>
struct Matrices {
    Product<T> product; ///< Their shape, and where they are on the device.
    Numbers<T> a;       ///< The left factor.
    Numbers<T> b;       ///< The right factor.
    Numbers<T> c;       ///< The result.
};

/** What rounding a float sum of this @p value to T may add. A half has 11 bits. */
template <typename T>
double last_rounding(double value)
{
    return sizeof(T) == sizeof(float) ? 0 : 0x1p-11 * fabs(value) + 0x1p-25;
}

/** A has ones up to its diagonal, and B from its diagonal on. */
template <typename T>
Reference send_triangles(Matrices<T> matrices)
{
    const size_t n = matrices.product.n, k = matrices.product.k;
    for (size_t index = 0; index < matrices.a.count; index++)
        matrices.a.host[index] = index % k <= index / k ? 1.0F : 0.0F;
    for (size_t index = 0; index < matrices.b.count; index++)
        matrices.b.host[index] = index / n <= index % n ? 1.0F : 0.0F;
    send(matrices.a);
    send(matrices.b);
    Reference reference = begin_reference(matrices.c.count);
    for (size_t index = 0; index < matrices.c.count; index++) {
        const double value = fmin(fmin(index / n, index % n) + 1, k);
        reference.items[reference.count++] = {index, value,
                                              value <= 2048 ? 0 : last_rounding<T>(value)};
    }
    return reference;
}

/** Each of a sum's k additions may lose 2^-23 of the sum of its terms' sizes. */
template <typename T>
Reference multiply_serially(Matrices<T> matrices)
{
    const size_t n = matrices.product.n, k = matrices.product.k;
    const size_t count = matrices.c.count, stride = reference_stride(count, 4.0 * k);
    Reference reference = begin_reference(pieces(count, stride));
    for (size_t back = 0; back < count; back += stride) {
        const size_t index = count - 1 - back;
        double sum = 0, sizes = 0;
        for (size_t i = 0; i < k; i++) {
            const double term = matrices.a[index / n * k + i] * matrices.b[i * n + index % n];
            sum += term;
            sizes += fabs(term);
        }
        reference.items[reference.count++] = {index, sum,
                                              0x1p-23 * k * sizes + last_rounding<T>(sum)};
    }
    return reference;
}

/** Checks and measures all the @p rungs on matrices of this @p shape. */
template <typename T, size_t Rungs>
void climb_products(const ProductRung<T> (&rungs)[Rungs], Product<T> shape)
{
    const size_t m = shape.m, n = shape.n, k = shape.k;
    require_device_memory(m * k + k * n + m * n, sizeof(T));
    require_host_memory((m * k + k * n + m * n) * sizeof(T) + m * n * sizeof(Wanted), 1);
    const Numbers<T> a = make_numbers<T>(m * k), b = make_numbers<T>(k * n),
                     c = make_numbers<T>(m * n);
    const Matrices<T> matrices = {
        {a.device, b.device, c.device, shape.m, shape.n, shape.k}, a, b, c};

    Reference reference = send_triangles(matrices);
    bool runs[Rungs];
    check_heading("the worst item");
    for (size_t rung = 0; rung < Rungs; rung++) {
        spoil(c);
        runs[rung] = show_rung(rungs[rung].name, rungs[rung].run, matrices.product, nullptr);
        if (runs[rung])
            check_reference(reference, c, rungs[rung].name);
    }
    add_numbers(c);
    free(reference.items);

    send_random(a, -1, 1);
    send_random(b, -1, 1);
    reference = multiply_serially(matrices);
    Ladder ladder = begin_ladder(m * n, "random sums", "GFLOP/s", on_gpu() ? "--n 16M" : "--n 1M");
    check_quietly(true);
    for (size_t rung = 0; rung < Rungs; rung++) {
        if (!runs[rung])
            continue;
        spoil(c);
        measure_rung(&ladder, rungs[rung].name, 2 * m * n * k, rungs[rung].run, matrices.product,
                     nullptr);
        check_reference(reference, c, rungs[rung].name);
    }
    end_ladder(&ladder);
    check_quietly(false);
    free(reference.items);
    free_numbers(c);
    free_numbers(b);
    free_numbers(a);
}

/** The whole of a driver's `main`. The sizes of @p shape are the defaults. */
template <typename T, size_t Rungs>
int drive_products(int argc, char **argv, const char *name, const char *summary,
                   const ProductRung<T> (&rungs)[Rungs], Product<T> shape)
{
    constexpr size_t LONGEST_SIDE = 60000; // A sum of more ones would be too large for a half.
    size_t rows = shape.m, columns = shape.n, terms = shape.k, items = 0;
    option_size("rows", &rows, 0, 1 << 24, "rows of A and of C");
    option_size("columns", &columns, 0, 1 << 24, "columns of B and of C");
    option_size("terms", &terms, 0, LONGEST_SIDE, "terms in each sum");
    option_size("n", &items, 1, 1 << 30, "instead, the largest squares of at most this many items");
    harness_start(argc, argv, name, summary);
    option_conflict("n", "rows");
    option_conflict("n", "columns");
    option_conflict("n", "terms");
    if (option_given("n"))
        rows = columns = terms = static_cast<size_t>(sqrt(static_cast<double>(items)));

    say("A is %zu x %zu, and B is %zu x %zu. Each is a triangle of ones,\n"
        "so item (i, j) of C is the least of i + 1, j + 1 and %zu.\n\n",
        rows, terms, terms, columns, terms);
    climb_products(rungs, Product<T>{nullptr, nullptr, nullptr, static_cast<int>(rows),
                                     static_cast<int>(columns), static_cast<int>(terms)});
    return harness_finish("--cost    --rows 129 --columns 1 --terms 33");
}
