/** @file
 *  What rewritten declarations use: a description of any type. */
#pragma once
#include "declarations.h"
#include "qualifiers.h"

/* These make the sections, with relocations, for simcc to fill. */
__attribute__((used, section("simcc_functions"))) static void *simcc_functions_list =
    &simcc_functions_list;
__attribute__((used, section("simcc_variables"))) static void *simcc_list = &simcc_list;

template <class T>
struct simcc_type_of {
    static constexpr simcc_type value = SIMCC_BYTES;
};
template <class T>
struct simcc_type_of<T *> {
    static constexpr simcc_type value = SIMCC_ANY_POINTER;
};
template <class T>
struct simcc_type_of<const T> : simcc_type_of<T> {
};
template <class T>
struct simcc_type_of<volatile T> : simcc_type_of<T> {
};
template <class T>
struct simcc_type_of<const volatile T> : simcc_type_of<T> {
};

#define SIMCC_TYPE(T, type)                                                                        \
    template <>                                                                                    \
    struct simcc_type_of<T> {                                                                      \
        static constexpr simcc_type value = type;                                                  \
    };
SIMCC_TYPE(bool, SIMCC_UNSIGNED)
SIMCC_TYPE(char, SIMCC_SIGNED)
SIMCC_TYPE(signed char, SIMCC_SIGNED)
SIMCC_TYPE(unsigned char, SIMCC_UNSIGNED)
SIMCC_TYPE(short, SIMCC_SIGNED)
SIMCC_TYPE(unsigned short, SIMCC_UNSIGNED)
SIMCC_TYPE(int, SIMCC_SIGNED)
SIMCC_TYPE(unsigned, SIMCC_UNSIGNED)
SIMCC_TYPE(long, SIMCC_SIGNED)
SIMCC_TYPE(unsigned long, SIMCC_UNSIGNED)
SIMCC_TYPE(long long, SIMCC_SIGNED)
SIMCC_TYPE(unsigned long long, SIMCC_UNSIGNED)
SIMCC_TYPE(float, SIMCC_FLOAT)
SIMCC_TYPE(double, SIMCC_FLOAT)
struct __half;
struct __half2;
struct __nv_bfloat16;
struct __nv_bfloat162;
SIMCC_TYPE(__half, SIMCC_HALVES)
SIMCC_TYPE(__half2, SIMCC_HALVES)
SIMCC_TYPE(__nv_bfloat16, SIMCC_BFLOAT16S)
SIMCC_TYPE(__nv_bfloat162, SIMCC_BFLOAT16S)
#undef SIMCC_TYPE

template <class T>
struct simcc_layout {
    using element = T;
    static constexpr size_t bytes = sizeof(T), last_length = 0, plane_rows = 0;
    static constexpr int dimensions = 0;
};

/** `__device__ F f;` reads like a variable, but F may be the type of a function. */
template <class Result, class... Parameters>
struct simcc_layout<Result(Parameters...)> : simcc_layout<char> {
};

template <class T, size_t Length>
struct simcc_array_layout {
    using element = typename simcc_layout<T>::element;
    static constexpr int dimensions = simcc_layout<T>::dimensions + 1;
    static constexpr size_t bytes = Length * sizeof(T);
    static constexpr size_t last_length = dimensions == 1 ? Length : simcc_layout<T>::last_length;
    static constexpr size_t plane_rows = dimensions == 2 ? Length : simcc_layout<T>::plane_rows;
};
template <class T, size_t Length>
struct simcc_layout<T[Length]> : simcc_array_layout<T, Length> {
};
template <class T>
struct simcc_layout<T[]> : simcc_array_layout<T, 0> {
};

template <class T, class Layout = simcc_layout<T>>
constexpr simcc_variable simcc_describe(const char *name)
{
    return {name,
            Layout::bytes,
            sizeof(typename Layout::element),
            Layout::dimensions > 1 ? Layout::last_length : 0,
            Layout::dimensions,
            simcc_type_of<typename Layout::element>::value,
            Layout::dimensions > 2 ? Layout::plane_rows : 0};
}
