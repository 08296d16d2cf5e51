/** @file
 *  A GPU faults on a `float4` or an `int2` at an address that a CPU accepts. */
#include "checks/sanitizer.h"
#include "core/faults.h"
#include "core/threads/memory_operations.h"

/** What gcc and clang pass to `__ubsan_handle_type_mismatch_v1`, which simcc renames. */
struct alignment_check {
    struct sim_location location;
    const struct sim_type *type;
    unsigned char log2_alignment, kind;
};

static void check_alignment(const void *address, size_t alignment, struct sim_call call)
{
    // No instruction of a GPU needs more than 16 bytes, whatever the type asks for.
    const size_t needed = alignment < 16 ? alignment : 16;
    if (((uintptr_t)address & (needed - 1)) && sim_current)
        sim_stop_misaligned(address, needed, call);
}

void simcc_alignment_failed(const struct alignment_check *failed, const void *address)
{
    check_alignment(address, (size_t)1 << failed->log2_alignment, SIM_CALLER());
}

/** With clang, simcc puts a call to this before each copy of a struct. */
void simcc_check_copy(size_t to_alignment, size_t from_alignment, const void *to, const void *from)
{
    check_alignment(from, from_alignment, SIM_CALLER());
    check_alignment(to, to_alignment, SIM_CALLER());
}
