/** @file
 *  The typed side of a launch: from a kernel's own parameters to simcc_start, and back again in
 *  each thread. simcc/rewrite/launch.c shows how a kernel comes to use these. */
#pragma once
#include "kernel.h"
#include "variables.h"

/** How a thread takes its own copy of an argument. A GPU copies the bytes and runs no constructor
 *  or destructor, so a class that has one is passed by reference to such a copy. */
template <class T, bool = __is_trivially_copyable(T)>
struct simcc_passed {
    using type = T;
};
template <class T>
struct simcc_passed<T, false> {
    using type = T &;
};

template <class T, class = char[1]>
struct simcc_size_of {
    static constexpr size_t value = 0, alignment = 1;
};
template <class T>
struct simcc_size_of<T, char[sizeof(T[1]) != 0]> {
    static constexpr size_t value = sizeof(T), alignment = alignof(T);
};

template <class T>
SIMCC_INLINE simcc_argument simcc_argument_of(const T &value, const char *name)
{
    return {name,      __builtin_addressof(value),
            sizeof(T), __is_trivially_copyable(T) ? SIMCC_VALUE : SIMCC_OBJECT,
            0,         SIMCC_BYTES,
            0,         false};
}

template <class T>
SIMCC_INLINE simcc_argument simcc_argument_of(T *const &value, const char *name)
{
    return {name,
            &value,
            sizeof(T *),
            SIMCC_POINTER,
            simcc_size_of<T>::value,
            simcc_type_of<T>::value,
            simcc_size_of<T>::alignment,
            false};
}

template <class T>
SIMCC_INLINE simcc_argument simcc_argument_of(T *const __restrict__ &value, const char *name)
{
    simcc_argument argument = simcc_argument_of(const_cast<T *const &>(value), name);
    argument.is_restricted = true;
    return argument;
}

/** A reference reaches a GPU as the address of what it names, which is not copied. */
template <class T>
SIMCC_INLINE simcc_argument simcc_reference_to(T &object, const char *name)
{
    return {name, __builtin_addressof(object), sizeof(T *), SIMCC_REFERENCE, 0, SIMCC_BYTES, 0,
            false};
}

template <class T>
struct simcc_stored {
    using pointer = T *;
};
template <class T>
struct simcc_stored<T &> {
    using pointer = T *;
};

/** Counts down from @p Left, to collect the index of each parameter. */
template <int Left, int... Indices>
struct simcc_caller : simcc_caller<Left - 1, Left - 1, Indices...> {
};

template <int... Indices>
struct simcc_caller<0, Indices...> {
    template <class Kernel, class... Parameters>
    __attribute__((no_sanitize("thread", "alignment"))) static void call(const void *addresses)
    {
        constexpr auto body = Kernel::simcc_body();
        body(*(typename simcc_stored<Parameters>::pointer)((void **)addresses)[Indices]...);
    }
};

/** A thread of an unchecked block starts here, in the unchecked pass if there is one. */
template <class Kernel, class... Parameters>
__attribute__((used, no_sanitize("thread"))) void simcc_unchecked(const void *addresses)
{
    simcc_caller<sizeof...(Parameters)>::template call<Kernel, Parameters...>(addresses);
}

/** Takes the arguments of `__launch_bounds__`, of which only the first limits a launch. */
constexpr unsigned simcc_thread_limit(unsigned threads, unsigned = 0, unsigned = 0)
{
    return threads;
}

/** The code that simcc adds to a kernel counts as being on this line. A finding therefore skips it
 *  and lands on the launch, and a debugger that steps here shows the remark. */
struct simcc_host_side; // The host is launching this kernel. `continue` enters its first thread.

template <class Kernel, class... Parameters>
__attribute__((noinline)) void simcc_enter(void (*)(Parameters...), const char *name,
                                           const simcc_argument *arguments)
{
    constexpr int count = sizeof...(Parameters);
    __attribute__((used)) static simcc_code simcc_code_of_kernel = {
        Kernel::simcc_address,
        simcc_caller<count>::template call<Kernel, Parameters...>,
        simcc_unchecked<Kernel, Parameters...>,
        unsigned(Kernel::simcc_limit),
        SIMCC_ARITHMETIC_OPTIONS,
        {}};
    const simcc_kernel kernel = {name, &simcc_code_of_kernel, arguments, count,
                                 SIMCC_RETURN_ADDRESS()};
    simcc_start(&kernel);
}
