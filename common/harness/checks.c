/** @file
 *  Checks of single values. */
#include "internal.h"

#include <math.h>
#include <string.h>

static bool quiet;

void check_quietly(bool be_quiet)
{
    quiet = be_quiet;
}

void check_heading(const char *label)
{
    table_restart();
    table_add(&(struct row){phrase_of("%s", label), {"expected"}, {"got"}, {""}});
}

bool check_record(bool holds, struct row row, const char *expected, const char *got)
{
    report_check(row.name.text, expected, got, holds);
    if (!holds || !quiet) {
        row.verdict = text_coloured(holds ? "ok" : "WRONG", holds);
        table_add(&row);
    }
    return holds;
}

static bool check_value(bool holds, struct row row, const char *expected, const char *got,
                        const char *name, va_list arguments)
{
    vsnprintf(row.name.text, sizeof row.name.text, name, arguments);
    return check_record(holds, row, expected, got);
}

/** Two whole numbers are equal if their digits are. */
static bool check_digits(struct phrase expected, struct phrase got, const char *name,
                         va_list arguments)
{
    return check_value(strcmp(expected.text, got.text) == 0,
                       (struct row){.expected = expected, .got = got}, expected.text, got.text,
                       name, arguments);
}

bool check_int(long long expected, long long got, const char *name, ...)
{
    va_list arguments;
    va_start(arguments, name);
    const bool holds =
        check_digits(phrase_of("%lld", expected), phrase_of("%lld", got), name, arguments);
    va_end(arguments);
    return holds;
}

bool check_unsigned(unsigned long long expected, unsigned long long got, const char *name, ...)
{
    va_list arguments;
    va_start(arguments, name);
    const bool holds =
        check_digits(phrase_of("%llu", expected), phrase_of("%llu", got), name, arguments);
    va_end(arguments);
    return holds;
}

/** JSON has no word for an infinity or a NaN. */
static struct phrase json_number(double number)
{
    return isfinite(number) ? phrase_of("%.17g", number) : phrase_of("null");
}

bool check_float(double expected, double got, double bound, const char *name, ...)
{
    const bool holds = got == expected || (isfinite(expected) && fabs(got - expected) <= bound);
    const int digits = holds ? 7 : 17; // A failure may be in the last digit.
    const struct row row = {.expected = phrase_of("%.*g", digits, expected),
                            .got = phrase_of("%.*g", digits, got)};
    va_list arguments;
    va_start(arguments, name);
    check_value(holds, row, json_number(expected).text, json_number(got).text, name, arguments);
    va_end(arguments);
    return holds;
}
