/** @file
 *  The intrinsics and PTX instructions that take more than one expression. */
#include "core/grid.h"
#include "simcc/ptx.h"

typedef unsigned long long bits64;

static const unsigned NOT_FOUND = 0xffffffffu;

unsigned simcc_find_set_bit(unsigned mask, unsigned base, int offset)
{
    if (offset == 0)
        return base < SIM_WARP_SIZE && mask >> base & 1 ? base : NOT_FOUND;
    const int step = offset > 0 ? 1 : -1;
    for (unsigned bit = base; bit < SIM_WARP_SIZE; bit += (unsigned)step) {
        offset -= mask >> bit & 1 ? step : 0;
        if (offset == 0)
            return bit;
    }
    return NOT_FOUND;
}

unsigned simcc_tile_mask(unsigned mask, unsigned size, unsigned tile)
{
    unsigned lanes = 0;
    for (unsigned rank = 0; mask; rank++, mask &= mask - 1) {
        if (rank - tile * size < size)
            lanes |= mask & -mask;
    }
    return lanes;
}

unsigned simcc_to_ranks(unsigned lanes, unsigned mask)
{
    unsigned ranks = 0;
    for (unsigned rank = 0; mask; rank++, mask &= mask - 1) {
        if (lanes & mask & -mask)
            ranks |= 1u << rank;
    }
    return ranks;
}

unsigned simcc_is_local(const void *pointer)
{
    return sim_current && sim_is_on_stack(sim_current->stack, pointer);
}

/* ---- PTX ---- */

int simcc_ptx_source(enum simcc_warp_operation mode, unsigned lane, unsigned b, unsigned c)
{
    // c holds the bits that name a lane's segment, and the limit within the segment.
    const int self = (int)lane, distance = b & 31, segment = c >> 8 & 31;
    const int limit = (self & segment) | ((int)c & 31 & ~segment);
    if (mode == SIMCC_SHUFFLE_UP)
        return self - distance >= limit ? self - distance : -1;
    const int source = mode == SIMCC_SHUFFLE_DOWN  ? self + distance
                       : mode == SIMCC_SHUFFLE_XOR ? self ^ distance
                                                   : (self & segment) | (distance & ~segment);
    return source <= limit ? source : -1;
}

bits64 simcc_ptx_extract(bits64 value, unsigned start, unsigned length, unsigned bits,
                         int is_signed)
{
    start &= 0xff;
    length &= 0xff;
    if (length == 0)
        return 0;
    const unsigned end = start + length < bits ? start + length : bits;
    const bits64 fill = is_signed && value >> (end - 1) & 1 ? ~0ULL : 0;
    if (start >= bits)
        return fill;
    const bits64 mask = ~0ULL >> (64 - (end - start));
    return (value >> start & mask) | (fill & ~mask);
}

bits64 simcc_ptx_insert(bits64 field, bits64 into, unsigned start, unsigned length, unsigned bits)
{
    start &= 0xff;
    length &= 0xff;
    if (start >= bits)
        return into;
    const bits64 mask = (length < 64 ? (1ULL << length) - 1 : ~0ULL) << start;
    return (into & ~mask) | (field << start & mask);
}

unsigned simcc_ptx_dot(unsigned a, unsigned b, int a_is_signed, int b_is_signed)
{
    unsigned sum = 0;
    for (unsigned start = 0; start < 32; start += 8)
        sum += (unsigned)(simcc_ptx_extract(a, start, 8, 32, a_is_signed) *
                          simcc_ptx_extract(b, start, 8, 32, b_is_signed));
    return sum;
}

unsigned simcc_ptx_permute(unsigned low, unsigned high, unsigned selector)
{
    unsigned result = 0;
    for (int i = 0; i < 4; i++, selector >>= 4) {
        const unsigned byte = (selector & 4 ? high : low) >> 8 * (selector & 3) & 0xff;
        // The selector's top bit asks for eight copies of the byte's sign.
        result |= (selector & 8 ? (byte >> 7) * 0xff : byte) << 8 * i;
    }
    return result;
}

unsigned simcc_ptx_logic(unsigned a, unsigned b, unsigned c, unsigned table)
{
    unsigned result = 0;
    for (int row = 0; row < 8; row++) {
        if (table >> row & 1)
            result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
    }
    return result;
}

/* A shared address is the low half of the pointer. The other half is that of the latest pointer
 * converted, since all shared memory lies within 2 GiB of it. */
static _Thread_local const char *latest_shared;

size_t simcc_to_shared(const void *pointer)
{
    latest_shared = pointer;
    return (uint32_t)(uintptr_t)pointer;
}

void *simcc_from_shared(size_t address)
{
    return (void *)(latest_shared + (int32_t)(uint32_t)(address - (uintptr_t)latest_shared));
}
