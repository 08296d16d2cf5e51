/** @file
 *  How the simulator learns of a program's device and `__shared__` variables. */
#pragma once
#include "core.h"

/** The fewest unused bytes on each side of a `__shared__` variable, in which an overrun is its own.
 */
enum { SIMCC_SHARED_GAP = 8 << 10, SIMCC_MOST_DYNAMIC_SHARED = 227 << 10 };

/** What simcc adds after a declaration, for each name that it can find there. */
struct simcc_declaration {
    struct simcc_variable variable;
    const volatile void *address; /**< Of a device variable. */
    const volatile void *(*locate)(
        void);                   /**< Of a `__shared__` one, which each core has its own of. */
    const void *(*kernel)(void); /**< simcc_code::body, if a kernel's own body declares it. */
    int is_unannounced;          /**< A thread may use it and never call simcc_shared(). */
};

/** A row of the section `simcc_variables`, which simcc fills from the object file's symbols. */
struct simcc_listed {
    void *address;
    size_t bytes;
    enum simcc_space space; /**< SIMCC_HOST if the row is for a struct simcc_declaration. */
    int is_zeroed;
    char name[72];
};

/** A row of the section `simcc_functions`: device code takes this address. */
struct simcc_function {
    const void *address;
    int is_device_code; /**< Otherwise it may be the C library's, which serves both sides. */
};

#ifdef __cplusplus
extern "C" {
#endif
/** A thread has reached the declaration of a `__shared__` variable. */
void simcc_shared(const struct simcc_declaration *declaration);
#ifdef __cplusplus
}
#endif
