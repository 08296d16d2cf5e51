#include "checks/memory/wraps.h"
#include "core/events.h"
#include "core/stopping.h"
#include "report/findings.h"
#include "report/names.h"

/** How many other accesses may come first, and how far into an element its member may lie. */
enum { PATIENCE = 4, MOST_ELEMENT_BYTES = 256 };

static struct suspicion {
    const struct sim_thread *thread;
    uintptr_t base, element;
    int patience;
} suspicion;

void simcc_pointer_failed(const void *check, uintptr_t base, uintptr_t element)
{
    (void)check;
    if (!sim_current || !base || sim_is_unchecked() || sim_is_rehearsing())
        return;
    suspicion = (struct suspicion){sim_current, base, element, PATIENCE};
    sim_grid.detours |= SIM_WRAPPED_INDEX;
}

bool sim_has_wrapped_to(const void *address)
{
    const uintptr_t offset = (uintptr_t)address - suspicion.element;
    const uintptr_t gap = suspicion.base - suspicion.element;
    return (sim_grid.detours & SIM_WRAPPED_INDEX) && suspicion.thread == sim_current &&
           offset < MOST_ELEMENT_BYTES && (offset < gap || !gap);
}

static void check_access(const struct sim_access *access)
{
    if (!(sim_grid.detours & SIM_WRAPPED_INDEX))
        return;
    const void *address = sim_address_of(access);
    const bool is_it = sim_has_wrapped_to(address);
    if (is_it || suspicion.thread != sim_current || --suspicion.patience == 0)
        sim_grid.detours &= ~SIM_WRAPPED_INDEX;
    if (!is_it)
        return;
    struct sim_finding *finding = sim_open_finding(SIM_OUT_OF_BOUNDS, SIM_ERROR, access->call);
    sim_accuse(finding, "%s far outside %s, with an index of billions",
               sim_verb(access->kind, false), sim_region_name(access->region, address).text);
    sim_advise(finding, suspicion.element < suspicion.base ? SIM_UNSIGNED_INDEX_ADVICE
                                                           : "check how the index is worked out");
    sim_stop_grid(cudaErrorIllegalAddress);
}

static bool can_wrap(void)
{
    return sizeof(void *) < sizeof(uint64_t);
}

const struct sim_listener sim_wrap_listener = {
    .begin_launch = can_wrap, .access = check_access, .has_shortcut = true};
