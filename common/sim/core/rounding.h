/** @file
 *  Conversions of 16-bit floats of which no listener hears. */
#pragma once
#include "simcc/rounding.h"

float sim_widen_quietly(enum simcc_format format, unsigned short bits);
unsigned short sim_narrow_quietly(enum simcc_format format, double value,
                                  enum simcc_rounding rounding);
