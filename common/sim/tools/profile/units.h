/** @file
 *  Numbers and times as a profile and its pictures give them. */
#pragma once
#include "base/text.h"
#include <math.h>

/** With a decimal point, whatever locale the program has set. @p number is not negative. */
static inline struct ww_phrase sim_decimal(double number, int places)
{
    const long long unit = llround(pow(10, places)), units = llround(number * (double)unit);
    return places ? ww_phrase("%lld.%0*lld", units / unit, places, units % unit)
                  : ww_phrase("%lld", units);
}

/** To three figures, such as `152 us` or `1.30 ms`. */
static inline struct ww_phrase sim_time_text(double us)
{
    const char *unit = us < 999.5 ? "us" : us < 999500 ? "ms" : "s";
    const double number = us < 999.5 ? us : us < 999500 ? us / 1e3 : us / 1e6;
    return ww_phrase("%s %s", sim_decimal(number, (number < 9.995) + (number < 99.95)).text, unit);
}
