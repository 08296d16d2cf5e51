/** @file
 *  Where the compiler's alignment check goes when it fails. A GPU faults on a `float4` or an
 *  `int2` at an address that a CPU accepts. */
#include "simcc_core.h"

#include <stdint.h>

/** What gcc and clang pass to `__ubsan_handle_type_mismatch_v1`, which simcc renames. */
struct alignment_check {
    const char *file;
    uint32_t line, column;
    const void *type;
    unsigned char log2_alignment, kind;
};

void simcc_alignment_failed(const struct alignment_check *check, const void *address)
{
    const size_t alignment = (size_t)1 << check->log2_alignment;
    // No instruction of a GPU needs more than 16 bytes, whatever the type asks for.
    const size_t needed = alignment < 16 ? alignment : 16;
    if ((uintptr_t)address % needed != 0)
        simcc_misaligned(address, needed, __builtin_return_address(0));
}
