/** @file
 *  The lists of platform/program.h. Each platform's linker gathers them in the same way. */
#include "platform/program.h"

#include "simcc/declarations.h"

const struct simcc_listed *sim_listed_variables(size_t *count)
{
    // The linker marks both ends of a section that it has gathered.
    extern const struct simcc_listed first[] __asm__("__start_simcc_variables")
        __attribute__((weak)),
        end[] __asm__("__stop_simcc_variables") __attribute__((weak));
    *count = (size_t)(end - first);
    return first;
}

const struct simcc_function *sim_listed_functions(size_t *count)
{
    extern const struct simcc_function first_function[] __asm__("__start_simcc_functions")
        __attribute__((weak)),
        end_of_functions[] __asm__("__stop_simcc_functions") __attribute__((weak));
    *count = (size_t)(end_of_functions - first_function);
    return first_function;
}
