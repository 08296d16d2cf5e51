#include "cuda/host_accesses.h"
#include "checks/memory/host_access.h"
#include "checks/race/host_order.h"
#include "cuda/calls.h"

static void follow(const void *address, size_t bytes, enum sim_access_kind kind, bool is_swap)
{
    // Another thread's kernel may be waiting for this very access, so it must not wait for that.
    const bool began = sim_begin_host_call(false);
    if (!began && !sim_is_in_host_call()) // A stream's callback runs inside one.
        return;
    if (is_swap)
        sim_excuse_host_guess(address);
    sim_check_host_access(address, bytes, kind);
    uint64_t serial;
    const char *old_bytes = sim_check_host_order(address, bytes, kind, &serial);
    // A GPU has seldom set a flag by the time that the host first looks.
    if (old_bytes && began && !sim_has_slept_since(serial))
        sim_show_until_next_call((void *)address, old_bytes, bytes);
    if (sim_writes(kind))
        sim_note_write(address);
    sim_end_host_call(&began);
}

void sim_follow_host_access(const void *address, size_t bytes, enum sim_access_kind kind)
{
    follow(address, bytes, kind, false);
}

void sim_follow_host_swap(const void *address, size_t bytes)
{
    follow(address, bytes, SIM_ATOMIC_WRITE, true);
}
