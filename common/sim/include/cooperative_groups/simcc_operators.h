/** @file
 *  The operators that `reduce` and the scans take. `less` and `greater` give a value, not a bool.
 */
#pragma once
#include "../cooperative_groups.h"

namespace cooperative_groups {

#define SIMCC_OPERATOR(name, result)                                                               \
    template <class T>                                                                             \
    struct name {                                                                                  \
        SIMCC_INLINE T operator()(T x, T y) const { return result; }                               \
    };
SIMCC_OPERATOR(plus, x + y)
SIMCC_OPERATOR(less, y < x ? y : x)
SIMCC_OPERATOR(greater, x < y ? y : x)
SIMCC_OPERATOR(bit_and, x &y)
SIMCC_OPERATOR(bit_or, x | y)
SIMCC_OPERATOR(bit_xor, x ^ y)
#undef SIMCC_OPERATOR

} // namespace cooperative_groups
