#include "checks/memory/locals.h"
#include "checks/memory/indices.h"
#include "core/stopping.h"
#include "report/findings.h"

/* A rehearsal is taken back, so it announces nothing and is not checked. */

void simcc_enter_local(struct simcc_local *local, const struct simcc_variable *variable,
                       void *start, unsigned flags)
{
    struct sim_thread *self = sim_current;
    local->variable = NULL;
    if (!self || sim_is_unchecked() || sim_is_rehearsing())
        return;
    *local = (struct simcc_local){self->locals, variable, start, flags, {0}};
    self->locals = local;
    if (flags & SIMCC_UNSET)
        memset(start, SIM_LOCAL_POISON, variable->bytes);
    if (flags & SIMCC_GUARDED) {
        memset(local->start - SIMCC_GAP_BYTES, SIM_LOCAL_POISON, SIMCC_GAP_BYTES);
        memset(local->start + variable->bytes, SIM_LOCAL_POISON, SIMCC_GAP_BYTES);
    }
}

void simcc_leave_local(struct simcc_local *local)
{
    if (local->variable && !sim_is_rehearsing())
        sim_current->locals = local->outer;
}

static struct ww_phrase element_name(const struct simcc_local *local, const void *address)
{
    const struct sim_region as_region = {.start = (char *)local->start,
                                         .bytes = local->variable->bytes,
                                         .variable = local->variable};
    return sim_element_name(&as_region, address);
}

static void report_overrun(const struct simcc_local *local, const unsigned char *address,
                           enum sim_access_kind kind, struct sim_call call)
{
    const struct simcc_variable *array = local->variable;
    const unsigned char *end = local->start + array->bytes;
    struct sim_finding *finding = sim_open_finding(SIM_OUT_OF_BOUNDS, SIM_ERROR, call);
    sim_accuse(finding, "%s %s, but that local array has %zu elements", sim_verb(kind, false),
               element_name(local, address >= local->start && address < end ? end : address).text,
               array->bytes / array->element_bytes);
    sim_advise(finding, "an index runs from 0 to the length less 1, and a pointer or an array "
                        "parameter does not know the length");
    // The next step of the loop might overwrite the thread's other variables.
    sim_stop_grid(cudaErrorIllegalAddress);
}

static size_t part_of(const struct simcc_local *local, size_t offset)
{
    return offset / ((local->variable->bytes - 1) / (8 * sizeof local->written) + 1);
}

static bool is_all_poison(const unsigned char *start, size_t bytes)
{
    while (bytes && start[bytes - 1] == SIM_LOCAL_POISON)
        bytes--;
    return !bytes;
}

/** Code that the compiler does not instrument sets variables too, so the bytes must agree. */
static bool is_unset(const struct simcc_local *local, size_t offset, size_t bytes)
{
    const size_t part = part_of(local, offset);
    return !(local->written[part / 8] >> part % 8 & 1) &&
           is_all_poison(local->start + offset, bytes);
}

bool sim_is_unset_local(const void *address, size_t bytes)
{
    if (!is_all_poison(address, bytes))
        return false;
    for (const struct simcc_local *local = sim_current->locals; local; local = local->outer)
        if ((uintptr_t)address - (uintptr_t)local->start < local->variable->bytes)
            return local->flags & SIMCC_UNSET;
    return false;
}

static void take_unset(const struct simcc_local *local, size_t offset, size_t bytes, bool is_part,
                       struct sim_call call)
{
    const struct simcc_variable *variable = local->variable;
    struct sim_finding *finding = sim_open_if_used(
        (struct sim_undefined){SIM_UNINITIALISED, call, local->start + offset, bytes, is_part});
    if (!finding)
        return;
    finding->cause = variable;
    sim_accuse(finding, "reads %s, a local variable that it has not set",
               element_name(local, local->start + offset).text);
    sim_advise(finding,
               "a local variable does not start at zero: give it a value where it is "
               "declared, as in `%s%s`",
               variable->name,
               variable->dimensions                  ? "[N] = {}"
               : variable->type <= SIMCC_ANY_POINTER ? " = {}"
                                                     : " = 0");
}

static void check_read(const struct simcc_local *local, size_t offset, size_t bytes,
                       struct sim_call call)
{
    if (local->variable->type == SIMCC_BYTES && bytes == 1)
        return;
    if (is_unset(local, offset, bytes)) {
        take_unset(local, offset, bytes, false, call);
        return;
    }
    for (size_t at = offset; at + SIM_LOCAL_WORD <= offset + bytes; at += SIM_LOCAL_WORD)
        if (is_unset(local, at, SIM_LOCAL_WORD))
            take_unset(local, at, SIM_LOCAL_WORD, true, call);
}

void sim_check_local(const void *address, size_t bytes, enum sim_access_kind kind,
                     struct sim_call call)
{
    if (sim_is_unchecked() || sim_is_rehearsing())
        return;
    sim_explain_index(address, kind);
    for (struct simcc_local *local = sim_current->locals; local; local = local->outer) {
        const size_t size = local->variable->bytes;
        const size_t gap = local->flags & SIMCC_GUARDED ? SIMCC_GAP_BYTES : 0;
        const size_t offset = (uintptr_t)address - (uintptr_t)local->start;
        if (offset + gap >= size + 2 * gap)
            continue;
        if (offset >= size || bytes > size - offset) {
            if (gap)
                report_overrun(local, address, kind, call);
        } else if (sim_writes(kind)) {
            for (size_t part = part_of(local, offset); part <= part_of(local, offset + bytes - 1);
                 part++)
                local->written[part / 8] |= (unsigned char)(1U << part % 8);
        } else if (local->flags & SIMCC_UNSET) {
            check_read(local, offset, bytes, call);
        }
        return;
    }
}
