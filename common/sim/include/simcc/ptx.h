/** @file
 *  What inline PTX becomes. simcc/rewrite/ptx_instructions.c says which uses which. Every PTX
 *  register is an `unsigned long long` that holds the value's bits. */
#pragma once
#include "core.h"
#include "ptx_floats.h"
#include "qualifiers.h"
#include "tensor.h"
#include "unavailable.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The lane that `shfl` reads, or -1 if that is out of range. */
int simcc_ptx_source(enum simcc_warp_operation mode, unsigned lane, unsigned b, unsigned c);
unsigned long long simcc_ptx_extract(unsigned long long value, unsigned start, unsigned length,
                                     unsigned bits, int is_signed);
unsigned long long simcc_ptx_insert(unsigned long long field, unsigned long long into,
                                    unsigned start, unsigned length, unsigned bits);
unsigned simcc_ptx_permute(unsigned low, unsigned high, unsigned selector);
unsigned simcc_ptx_logic(unsigned a, unsigned b, unsigned c, unsigned table);
/** The sum of the products of their four bytes. */
unsigned simcc_ptx_dot(unsigned a, unsigned b, int a_is_signed, int b_is_signed);

/** PTX names shared memory by 32-bit addresses. */
size_t simcc_to_shared(const void *pointer);
void *simcc_from_shared(size_t address);

#ifdef __cplusplus
}

SIMCC_DEFINE(size_t, __cvta_generic_to_shared(const void *pointer), simcc_to_shared(pointer))
SIMCC_DEFINE(void *, __cvta_shared_to_generic(size_t address), simcc_from_shared(address))
SIMCC_DEFINE(size_t, __cvta_generic_to_global(const void *pointer), (size_t)pointer)
SIMCC_DEFINE(void *, __cvta_global_to_generic(size_t address), (void *)address)
SIMCC_INLINE unsigned __isGridConstant(const void *)
{
    simcc_refuse(SIMCC_CANNOT_RUN("__isGridConstant"));
}

/** Gives an output operand its value, whether it is an integer, an enumeration or a pointer. */
template <class T, class Value>
SIMCC_INLINE void simcc_ptx_output(T &operand, Value value)
{
    operand = (T)value;
}

SIMCC_INLINE unsigned simcc_ptx_shuffle(simcc_warp_operation mode, unsigned lane, unsigned value,
                                        unsigned b, unsigned c, unsigned mask,
                                        unsigned long long &in_range)
{
    const int source = simcc_ptx_source(mode, lane, b, c);
    in_range = source >= 0;
    return (unsigned)simcc_warp(SIMCC_SHUFFLE, mask, value, SIMCC_UNSIGNED, 4,
                                source >= 0 ? source : (int)lane, 32);
}

/** What one `ld` or `st` moves. */
template <class T, int Count>
struct __align__(Count * sizeof(T)) simcc_ptx_data
{
    T items[Count];

    SIMCC_INLINE void ordered(simcc_atomic_operation operation, void *address, simcc_scope scope,
                              simcc_order order)
    {
        if (sizeof items == 16)
            return simcc_wide_atomic(operation, address, items, scope, order);
        enum { BYTES = sizeof items < 8 ? sizeof items : 8 };
        unsigned long long bits = 0;
        __builtin_memcpy(&bits, items, BYTES);
        bits =
            simcc_ordered_atomic(operation, address, bits, 0, SIMCC_UNSIGNED, BYTES, scope, order);
        __builtin_memcpy(items, &bits, BYTES);
    }
};

SIMCC_INLINE void simcc_ptx_copy(void *to, const void *from, unsigned bytes, unsigned from_bytes)
{
    simcc_async_copy(to, from, bytes, from_bytes, bytes);
}
#endif
