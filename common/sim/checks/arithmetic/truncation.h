/** @file
 *  `(int)pow(2, d)` and its kin: a whole number that a GPU computes only nearly, and that is then
 *  cut down to an integer. */
#pragma once
#include "core/arithmetic.h"

/** Compiled code calls an operator's hook only if its result is as large as this, or one of them is
 *  a NaN. They are infinity, but NaN while an inexact value is followed. */
extern float simcc_watched_float;
extern double simcc_watched_double;

/** The true result of this function is whole, and a GPU's may be just below. */
void sim_note_inexact(const struct sim_computation *function);
/** An operator, which may hand such a value on. */
void sim_follow_inexact(const struct sim_computation *operation);
/** The thread rounds a value, which makes it exact. */
void sim_forget_inexact(void);
void sim_check_truncation(double value, struct sim_call call);
