/** @file
 *  A pointer into shared memory that one block leaves in global memory for another. Every block has
 *  its variables at the same addresses, so only the pointer's way tells whose it is. */
#include "checks/race/observed.h"
#include "checks/race/shadow.h"
#include "core/memory/shared.h"
#include "core/stopping.h"
#include "report/findings.h"
#include "tools/instructions.h"

/** How many other accesses may come between the load of a pointer and its use. */
enum { PATIENCE = 4 };

static struct {
    const struct sim_thread *thread;
    const char *pointer;
    int patience;
    bool needs_proof;
} loaded;

/** Many a number looks like a pointer of 32 bits. Unless it comes from an array of pointers, it
 * must be one that another block of this launch has written, and the very address that is then
 * used. */
static bool may_be_number(const struct sim_access *access)
{
    return sizeof(void *) < sizeof(uint64_t) &&
           sim_element_at(access->region, access->offset).type != SIMCC_ANY_POINTER;
}

static void note_pointer(const struct sim_access *access)
{
    const char *pointer;
    memcpy(&pointer, sim_address_of(access), sizeof pointer);
    if (!sim_is_among_shared(pointer))
        return;
    const sim_record write =
        sim_shadow_of(access->region) ? sim_latest_write(access->region, access->offset) : 0;
    const bool needs_proof = may_be_number(access);
    if (write ? sim_record_block(write) == sim_current->block->rank : needs_proof)
        return;
    loaded.thread = sim_current, loaded.pointer = pointer, loaded.patience = PATIENCE;
    loaded.needs_proof = needs_proof;
    sim_grid.detours |= SIM_FOREIGN_POINTER;
}

static void check_use(const struct sim_access *access)
{
    const bool is_mine = loaded.thread == sim_current;
    if (!is_mine || --loaded.patience == 0)
        sim_grid.detours &= ~SIM_FOREIGN_POINTER;
    if (!is_mine || !sim_region_holds(access->region, loaded.pointer, 1) ||
        (loaded.needs_proof && sim_address_of(access) != loaded.pointer))
        return;
    struct sim_finding *finding = sim_open_finding(SIM_OUT_OF_BOUNDS, SIM_ERROR, access->call);
    sim_accuse(finding, "%s %s in another block's shared memory", sim_verb(access->kind, false),
               sim_element_name(access->region, sim_address_of(access)).text);
    sim_advise(finding, "each block has its own shared memory: pass data through global memory");
    sim_stop_grid(cudaErrorIllegalAddress);
}

static void check_access(const struct sim_access *access)
{
    if (sim_grid.detours & SIM_FOREIGN_POINTER)
        check_use(access);
    if (sim_may_hold_pointer(access->bytes) && !sim_only_stores(access) && !access->region->owner)
        note_pointer(access);
}

const struct sim_listener sim_foreign_listener = {.access = check_access, .has_shortcut = true};
