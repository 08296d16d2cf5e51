/** @file
 *  Compares an answer's results with the expected ones, and says which is the first to differ. */
#include "cases.h"
#include "log.h"
#include "role.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { WARP_SIZE = 32 };

/** Whether @p expected has been worked out. Floats may differ from @p right in their last bits, so
 *  half of the bytes that are not 0 will do. */
static bool gives_away(const unsigned char *expected, const unsigned char *right, size_t bytes)
{
    size_t telling = 0, same = 0;
    for (size_t i = 0; expected && i < bytes; ++i) {
        telling += right[i] != 0;
        same += right[i] != 0 && right[i] == expected[i];
    }
    return same > 0 && 2 * same >= telling;
}

/** The answer's values. In the judge they come from the record. */
static const void *observed(const void *got, const void *expected, size_t bytes)
{
    void *copy = check_memory(bytes, 1);
    if (check_may_read_results() && bytes > 0)
        memcpy(copy, got, bytes);
    check_observe(copy, bytes);
    if (check_was_asked(REQUEST_AUDIT) && !check_is_judge() && gives_away(expected, copy, bytes))
        check_log(LOG_HOLDS_EXPECTED);
    return copy;
}

void check_threads(const int *got, const int *expected, int threads, int items)
{
    const int count = threads * items;
    got = observed(got, expected, count * sizeof *got);
    if (!check_is_judge())
        return;
    int i = 0;
    while (i < count && got[i] == expected[i])
        ++i;
    if (!check_must_fail(i == count))
        return;
    const int thread = i / items;
    char item[32] = "";
    if (items > 1)
        snprintf(item, sizeof item, " in items[%d]", i % items);
    check_fail("wrong-value", "thread %d (warp %d, lane %d) has %d%s, but should have %d", thread,
               thread / WARP_SIZE, thread % WARP_SIZE, got[i], item, expected[i]);
}

/** A long double holds every 64-bit integer exactly. */
static long double number_at(const void *values, size_t i, struct check_layout layout)
{
#define AT(type) ((long double)((const type *)values)[i])
    const bool is_signed = layout.kind == CHECK_SIGNED;
    if (layout.kind == CHECK_REAL)
        return layout.item_bytes == sizeof(float) ? AT(float) : AT(double);
    switch (layout.item_bytes) {
    case 1:
        return is_signed ? AT(int8_t) : AT(uint8_t);
    case 2:
        return is_signed ? AT(int16_t) : AT(uint16_t);
    case 4:
        return is_signed ? AT(int32_t) : AT(uint32_t);
    default:
        return is_signed ? AT(int64_t) : AT(uint64_t);
    }
}

static long double allowance(long double expected, struct check_tolerance tolerance)
{
    return isfinite(expected) ? tolerance.absolute + tolerance.relative * fabsl(expected) : 0;
}

static bool is_close(long double got, long double expected, struct check_tolerance tolerance)
{
    return got == expected || (isnan(got) && isnan(expected)) ||
           fabsl(got - expected) <= allowance(expected, tolerance);
}

/** Whether an item is still as blank() made it. A small one may be so by chance. */
static bool is_blank(const unsigned char *item, struct check_layout layout)
{
    for (size_t i = 0; i < layout.item_bytes; ++i)
        if (item[i] != (layout.kind == CHECK_REAL ? 0xff : 0xa5))
            return false;
    // A sum of doubles keeps the bits of a NaN.
    return layout.item_bytes >= sizeof(int) &&
           (layout.kind != CHECK_REAL || layout.item_bytes == sizeof(float));
}

static __attribute__((noreturn)) void fail_at(size_t i, const char *name, const void *got,
                                              const void *expected, struct check_layout layout,
                                              struct check_tolerance tolerance)
{
    char place[64];
    if (layout.columns)
        snprintf(place, sizeof place, "[%zu][%zu]", i / layout.columns, i % layout.columns);
    else
        snprintf(place, sizeof place, "[%zu]", i);
    const bool is_real = layout.kind == CHECK_REAL;
    const int digits = !is_real ? 20 : layout.item_bytes == sizeof(float) ? 9 : 17;
    const long double right = number_at(expected, i, layout);
    if (is_blank((const unsigned char *)got + i * layout.item_bytes, layout))
        check_fail("wrong-value", "%s%s was never written, and should be %.*Lg", name, place,
                   digits, right);
    if (isnan(number_at(got, i, layout)))
        check_fail(
            "wrong-value",
            "%s%s is nan, but should be %.*Lg: perhaps it was never written, or was only added to",
            name, place, digits, right);
    char within[48] = "";
    if (allowance(right, tolerance) > 0)
        snprintf(within, sizeof within, ", to within %.2Lg", allowance(right, tolerance));
    check_fail("wrong-value", "%s%s is %.*Lg, but should be %.*Lg%s", name, place, digits,
               number_at(got, i, layout), digits, right, within);
}

void check_numbers(const char *name, const void *got, const void *expected,
                   struct check_layout layout, struct check_tolerance tolerance)
{
    got = observed(got, expected, layout.count * layout.item_bytes);
    if (!check_is_judge())
        return;
    size_t i = 0;
    while (i < layout.count &&
           is_close(number_at(got, i, layout), number_at(expected, i, layout), tolerance))
        ++i;
    if (check_must_fail(i == layout.count))
        fail_at(i, name, got, expected, layout, tolerance);
}

void check_array(const char *name, const int *got, const int *expected, int count)
{
    check_numbers(name, got, expected, (struct check_layout){CHECK_SIGNED, sizeof *got, count, 0},
                  (struct check_tolerance){0, 0});
}
