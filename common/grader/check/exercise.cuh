/** @file
 *  What a driver includes: arrays of any number type, in one or two dimensions, and data files.
 *
 *  A driver is also built without the answer, as the judge (see protocol.h).
 *  There no kernel runs, and the answer's functions do nothing. So the driver may learn about the
 *  answer only through download(), the comparisons, check_take_cost() and check_observe(). */
#pragma once
#include "driver.cuh"

#include <string.h>

/** A driver whose object file lacks this name is built with migration.cuh. */
char check_knows_judge;

namespace driver {

template <class T>
constexpr bool is_real = (T)0.5 != (T)0 && (T)0.5 != (T)1;

/** Zeroed host memory. */
template <class T>
static T *host_array(size_t count)
{
    return (T *)check_memory(count, sizeof(T));
}

/** Seeded random values from @p low to @p high. */
template <class T>
static T *random_array(size_t count, double low, double high)
{
    T *values = host_array<T>(count);
    for (size_t i = 0; i < count; ++i)
        values[i] = (T)(is_real<T> ? check_random_real(low, high)
                                   : __builtin_floor(check_random_real(low, high + 1)));
    return values;
}

/** A host array in which a missing write shows. Floats start as NaN. */
template <class T>
static T *blank_host_array(size_t count)
{
    return (T *)memset(host_array<T>(count), is_real<T> ? 0xff : 0xa5, count * sizeof(T));
}

/** The numbers in a data file, which has a row on each line. */
template <class T>
static T *read_numbers(const char *name, int *rows, int *columns)
{
    const double *numbers = check_file_numbers(name, rows, columns);
    const size_t count = (size_t)*rows * *columns;
    T *values = host_array<T>(count);
    for (size_t i = 0; i < count; ++i) {
        values[i] = (T)numbers[i];
        if (!is_real<T> && (double)values[i] != numbers[i])
            check_fail("driver", "%s holds %g, which does not fit its type", name, numbers[i]);
    }
    return values;
}

/* ---- driver.cuh's device arrays, for any type ---- */

template <class T>
static T *fresh(size_t count)
{
    return (T *)device_bytes(count * sizeof(T));
}

template <class T>
static T *upload(const T *values, size_t count)
{
    return (T *)upload_bytes(values, count * sizeof(T));
}

template <class T>
static T *zeros(size_t count)
{
    return upload<T>(host_array<T>(count), count);
}

template <class T>
static T *blank(size_t count)
{
    return upload<T>(blank_host_array<T>(count), count);
}

template <class T>
static T *download(const T *device, size_t count)
{
    return (T *)download_bytes(device, count * sizeof(T));
}

/* ---- Comparisons of host arrays. With no tolerance, values must be equal. ---- */

template <class T>
static check_layout layout_of(size_t count, size_t columns)
{
    static_assert(sizeof(T) <= 8, "compare a struct or a vector as an array of its numbers");
    return {is_real<T>     ? check_layout::CHECK_REAL
            : (T)-1 > (T)0 ? check_layout::CHECK_UNSIGNED
                           : check_layout::CHECK_SIGNED,
            sizeof(T), count, columns};
}

template <class T>
static void compare(const char *name, const T *got, const T *expected, size_t count,
                    check_tolerance tolerance = {})
{
    check_numbers(name, got, expected, layout_of<T>(count, 0), tolerance);
}

/** For rows that follow one another with no gap. */
template <class T>
static void compare_2d(const char *name, const T *got, const T *expected, size_t rows,
                       size_t columns, check_tolerance tolerance = {})
{
    check_numbers(name, got, expected, layout_of<T>(rows * columns, columns), tolerance);
}

} // namespace driver
