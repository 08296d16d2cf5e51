/** @file
 *  The one table of SIMCC_* variables. `simcc --help` prints it, and the manual and the book take
 *  their lists from that. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

/** The value of the variable, or else its default, or else null. An empty value counts as none. */
const char *sim_variable(const char *name);
/** Whether the user has given it a value. */
bool sim_variable_is_set(const char *name);
/** The value as a number, with K, M or G for powers of 1024. It is 0 if there is none.
 *  A bad value ends the program. */
uint64_t sim_number_variable(const char *name);
/** Whether the value is @p word. One that is not among the table's words ends the program. */
bool sim_variable_is(const char *name, const char *word);
/** Ends the program, saying what the value may be. @p cause may be null. */
__attribute__((noreturn)) void sim_refuse_variable(const char *name, const char *cause);
void sim_print_variables(void);
