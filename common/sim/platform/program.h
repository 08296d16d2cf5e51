/** @file
 *  The running program: its call stacks, its code and its constants. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** Where device code called the simulator: the return address, and the caller's frame. */
struct sim_call {
    const void *pc;
    const void *frame;
};

/* What must be a macro, or inline. Each platform has a header that defines the same names. */
#ifdef __wasm__
#include "platform/web/inline.h"
#else
#include "platform/linux/inline.h"
#endif

/** The ends of the lists of subscripts that simcc writes, which the linker joins. */
extern __attribute__((weak)) const char sim_subscripts[] __asm__("__start_simcc_subscripts"),
    sim_subscripts_end[] __asm__("__stop_simcc_subscripts");

/** C++'s own operators, under their linker names. */
void *sim_cxx_new(size_t bytes) __asm__("_Znwm");
void sim_cxx_delete(void *pointer) __asm__("_ZdlPv");

/** What a failed `assert` calls in the C library. */
__attribute__((noreturn)) void sim_host_assert_fail(const char *condition, const char *file,
                                                    unsigned line,
                                                    const char *function) __asm__("__assert_fail");

/** The file name of the shared library that this simulator is in, or null if it is in a program. */
const char *sim_library_name(void);

/** Hands @p visit an address in each call on this stack, innermost first, while it returns true. */
void sim_walk_stack(bool (*visit)(void *data, uintptr_t pc), void *data);
/** The start of the function to which a call returns at @p pc. */
const void *sim_function_holding(const void *pc);
/** An address in the code of @p function that stands for its first line. */
uintptr_t sim_code_of(const void *function);

/** Calls a function that takes parameters but never reads them, and returns nothing. */
void sim_call_without_arguments(const void *function);

/** The rows that simcc lists the program's variables in. */
const struct simcc_listed *sim_listed_variables(size_t *count);
/** Likewise, for the functions whose addresses device code takes. */
const struct simcc_function *sim_listed_functions(size_t *count);
/** Whether @p address is in a string literal, a constant table, code or the like. */
bool sim_is_constant(const void *address);
