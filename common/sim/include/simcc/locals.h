/** @file
 *  How the checked pass shows the simulator what the compiler's hooks do not: a thread's local
 *  variables, the names of `extern __shared__` arrays, and some copies of structs.
 *  rewrite_locals() writes the uses. */
#pragma once
#include "core.h"
#include "qualifiers.h"

/** The bytes on each side of a guarded array. */
enum { SIMCC_GAP_BYTES = 32 };

enum simcc_local_flags {
    SIMCC_UNSET = 1,  /**< It has no value yet. */
    SIMCC_GUARDED = 2 /**< It has a gap on each side. */
};

/** A variable that is in scope. The record is a local variable too, and the simulator fills it. */
struct simcc_local {
    struct simcc_local *outer;
    const struct simcc_variable *variable; /**< Null if no GPU thread entered it. */
    unsigned char *start;
    unsigned flags;
    unsigned char written[32]; /**< A bit for each of 256 equal parts. */
};

#ifdef __cplusplus
extern "C" {
#endif
void simcc_enter_local(struct simcc_local *local, const struct simcc_variable *variable,
                       void *start, unsigned flags);
void simcc_leave_local(struct simcc_local *local);
/** The thread has subscripted the `extern __shared__` array of this @p name. */
void simcc_subscript(const char *name, const volatile void *element, size_t bytes);
#ifdef __cplusplus
}

template <class T>
SIMCC_INLINE T *simcc_through(const char *name, T *element)
{
    simcc_subscript(name, element, sizeof(T));
    return element;
}

template <class T>
SIMCC_INLINE T simcc_copy(T value)
{
    return value;
}

/** A constructor gives a variable its value, and an empty class has none to give. */
template <class T>
struct simcc_unset {
    static constexpr unsigned flag =
        __is_trivially_constructible(T) && !__is_empty(T) ? SIMCC_UNSET : 0;
};

struct simcc_gap {
    char bytes[SIMCC_GAP_BYTES];
};

/** Holds the array that a @p Pointer points to. It is aligned as a local array would be. */
template <class Pointer>
struct simcc_guarded;
template <class Array>
struct alignas(16) alignas(Array) simcc_guarded<Array *> {
    simcc_gap before;
    Array array;
    simcc_gap after;
};
#endif
