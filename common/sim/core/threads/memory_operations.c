#include "core/threads/memory_operations.h"
#include "core/faults.h"
#include "core/memory/shared.h"
#include "core/memory/sites.h"
#include "core/threads/guesses.h"
#include "core/threads/questions.h"
#include "core/threads/rehearsal.h"
#include "core/threads/taking_turns.h"
#include "core/threads/waiting.h"

/** The live region that holds all of the access and that this block may use, or null. */
static struct sim_region *find_region(const void *address, size_t bytes, struct sim_site *site)
{
    for (struct sim_region *region = sim_current->block->shared; region; region = region->next)
        if (sim_region_holds(region, address, bytes))
            return site->region = region;
    struct sim_region *region = site->region;
    if (!region || !sim_region_holds(region, address, bytes))
        region = sim_region_at(address);
    if (!region || region->freed || region->space == SIMCC_SHARED ||
        !sim_region_holds(region, address, bytes))
        return NULL;
    return site->region = region;
}

/** A variable outside any function has no declaration that a thread must pass through. */
static struct sim_region *find_unannounced(const void *address, const struct sim_access *access)
{
    const struct simcc_declaration *declaration = sim_shared_declaration_at(address, access->bytes);
    if (!declaration || !declaration->is_unannounced)
        return NULL;
    sim_use_shared(sim_current->block, declaration, access->call);
    return find_region(address, access->bytes, &sim_sites[access->site]);
}

void sim_stop_misaligned(const void *address, size_t alignment, struct sim_call call)
{
    sim_stop_at_fault(cudaErrorMisalignedAddress,
                      (struct sim_fault){SIM_MISALIGNED_ACCESS, sim_current, .call = call,
                                         .address = address, .amount = (long long)alignment});
}

bool sim_begin_access(const void *address, size_t alignment, struct sim_access *access)
{
    sim_charge(SIM_ACCESS_STEPS);
    if (sim_is_rehearsing()) {
        sim_rehearse_access(address, access);
        return false;
    }
    if (access->kind != SIM_READ)
        sim_settle_write();
    access->site = sim_site_of(access->call);
    // The first swap goes ahead at once, so that some read comes after it and is tried as a guess.
    const bool is_first_swap = sim_is_swap(access) && !sim_sites[access->site].region;
    access->region = find_region(address, access->bytes, &sim_sites[access->site]);
    if (!access->region && sim_is_among_shared(address))
        access->region = find_unannounced(address, access);
    if (!access->region || (sim_writes(access->kind) && access->region->space == SIMCC_CONSTANT)) {
        SIM_ANNOUNCE(stray_access, (address, access));
        return false;
    }
    if ((uintptr_t)address & (alignment - 1))
        sim_stop_misaligned(address, alignment, access->call);
    access->offset = (size_t)((const char *)address - access->region->start);

    // Atomic and volatile accesses are how threads wait for each other, so others get to run.
    if (access->kind == SIM_VOLATILE_READ)
        sim_give_way(access->call);
    else if (!sim_is_plain(access->kind) && access->region->space != SIMCC_SHARED && !is_first_swap)
        sim_keep_pace(access->call);
    return true;
}

void sim_load_or_store(const void *address, size_t alignment, struct sim_access access)
{
    if (sim_is_unchecked()) {
        if (access.kind == SIM_VOLATILE_READ)
            sim_poll_unchecked(address, 0, true, access.call);
        return;
    }
    if (!sim_begin_access(address, alignment, &access))
        return;
    if (access.kind == SIM_VOLATILE_READ)
        access.waits = sim_is_waiting(&access);
    if (!sim_writes(access.kind) && !access.waits && !access.in_flight && !sim_is_rehearsing())
        access.trusted = sim_trusts_guess(&access);
    if (sim_is_rehearsing())
        return;
    if (access.kind == SIM_VOLATILE_READ) {
        SIM_ANNOUNCE(poll, (&access, 0));
    } else if (access.kind == SIM_VOLATILE_WRITE) {
        sim_grid.has_volatile_writes = true;
        sim_note_old_value(&access);
    }
    SIM_ANNOUNCE(access, (&access));
    sim_core.changes += sim_writes(access.kind);
}

/* ---- Asynchronous copies. The bytes move at once, and listeners hear that they might not. ---- */

void simcc_async_copy(void *to, const void *from, size_t bytes, size_t from_bytes, size_t alignment)
{
    sim_calling_thread();
    if (!bytes)
        return;
    from_bytes = from_bytes < bytes ? from_bytes : bytes;
    struct sim_access access = {.bytes = from_bytes, .call = SIM_CALLER(), .in_flight = true};
    if (from_bytes > 0)
        sim_load_or_store(from, alignment, access);
    access.kind = SIM_WRITE;
    access.bytes = bytes;
    sim_load_or_store(to, alignment, access);
    if (from_bytes > 0)
        memmove(to, from, from_bytes);
    memset((char *)to + from_bytes, 0, bytes - from_bytes);
}

void simcc_async_commit(void)
{
    sim_calling_thread();
    sim_end_any_rehearsal();
    SIM_ANNOUNCE(commit_copies, ());
}

void simcc_async_wait(unsigned pending)
{
    sim_calling_thread();
    sim_end_any_rehearsal();
    SIM_ANNOUNCE(await_copies, (pending));
}
