/** @file
 *  What simcc makes of a call of printf in device code, so that the simulator learns the types of
 *  its arguments. */
#pragma once
#include "qualifiers.h"

enum simcc_printed_type {
    SIMCC_INT = 'i',
    SIMCC_LONG = 'l',
    SIMCC_SINGLE = 'f',
    SIMCC_DOUBLE = 'd',
    SIMCC_ADDRESS = 'p',
    SIMCC_STRUCT = 's'
};

#ifdef __cplusplus
extern "C" int simcc_printf_of_types(const char *types, const char *format, ...);

template <class T>
struct simcc_printed {
    static constexpr char type = __is_class(T) || __is_union(T) || sizeof(T) > 8 ? SIMCC_STRUCT
                                 : sizeof(T) > 4                                 ? SIMCC_LONG
                                                                                 : SIMCC_INT;
};
template <class T>
struct simcc_printed<T *> {
    static constexpr char type = SIMCC_ADDRESS;
};
template <>
struct simcc_printed<decltype(nullptr)> : simcc_printed<void *> {
};
template <>
struct simcc_printed<float> {
    static constexpr char type = SIMCC_SINGLE;
};
template <>
struct simcc_printed<double> {
    static constexpr char type = SIMCC_DOUBLE;
};

/** As on a GPU, a `long` is passed in 64 bits. In a browser it has only 32. */
template <class T>
struct simcc_as_printed {
    using type = T;
};
template <>
struct simcc_as_printed<long> {
    using type = long long;
};
template <>
struct simcc_as_printed<unsigned long> {
    using type = unsigned long long;
};

template <class... Arguments>
SIMCC_INLINE int simcc_typed_printf(const char *format, Arguments... arguments)
{
    static constexpr char types[] = {
        simcc_printed<typename simcc_as_printed<Arguments>::type>::type..., 0};
    return simcc_printf_of_types(
        types, format,
        static_cast<const typename simcc_as_printed<Arguments>::type &>(arguments)...);
}
#endif
