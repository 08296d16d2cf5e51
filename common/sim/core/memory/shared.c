#include "core/memory/shared.h"
#include "core/faults.h"
#include "core/memory/variables.h"
#include "core/steps.h"
#include "core/worker_lock.h"
#include <string.h>

/** simcc makes this the guard of every shared variable's constructor, which a GPU never runs. */
SIM_PER_CORE uint64_t simcc_constructed = 1;

SIM_PER_CORE struct sim_span sim_shared_span;
/* The block whose bytes the variables hold, and its launch, at whose end it is freed. */
static SIM_PER_CORE struct sim_block *holder;
static SIM_PER_CORE uint64_t holders_launch;

/** The function is the program's, and so counts steps. They must not ring the alarm. */
static char *locate(const struct simcc_declaration *declaration)
{
    const int64_t budget = sim_core.budget;
    sim_core.budget = INT32_MAX;
    char *start = (char *)declaration->locate();
    sim_core.budget = budget;
    return start;
}

static struct sim_span span_of(const struct simcc_declaration *declaration)
{
    const size_t bytes = declaration->variable.bytes;
    return (struct sim_span){(uintptr_t)locate(declaration) - SIMCC_SHARED_GAP,
                             (bytes ? bytes : SIMCC_MOST_DYNAMIC_SHARED) +
                                 2 * (size_t)SIMCC_SHARED_GAP};
}

static void find_span(void)
{
    uintptr_t start = UINTPTR_MAX, end = 0;
    size_t row = 0;
    for (const struct simcc_declaration *each; (each = sim_next_shared_declaration(&row));) {
        const struct sim_span span = span_of(each);
        start = span.start < start ? span.start : start;
        end = span.start + span.bytes > end ? span.start + span.bytes : end;
    }
    sim_shared_span = (struct sim_span){start, end ? end - start : 0};
}

const struct simcc_declaration *sim_shared_declaration_at(const void *address, size_t bytes)
{
    const struct simcc_declaration *best = NULL;
    uint64_t least = UINT64_MAX;
    size_t row = 0;
    for (const struct simcc_declaration *each; (each = sim_next_shared_declaration(&row));) {
        const struct sim_span span = span_of(each);
        const uint64_t distance = sim_distance_from(span.start, span.bytes, address);
        const uint64_t misfit =
            4 * distance + 2ULL * !each->is_unannounced + (each->variable.element_bytes != bytes);
        if (misfit < least)
            best = each, least = misfit;
    }
    return best;
}

const struct simcc_declaration *sim_largest_shared_declaration(const struct simcc_code *kernel)
{
    const struct simcc_declaration *largest = NULL;
    size_t row = 0;
    for (const struct simcc_declaration *each; (each = sim_next_shared_declaration(&row));)
        if (each->kernel == kernel->body && each->variable.bytes <= kernel->shared.bytes &&
            each->variable.bytes > (largest ? largest->variable.bytes : 0))
            largest = each;
    return largest;
}

/* ---- A block's regions ---- */

/** An unchecked block is given each variable that it might use unannounced, so those do not count.
 */
static bool is_presumed(const struct simcc_variable *variable)
{
    return sim_is_unchecked() && ((const struct simcc_declaration *)variable)->is_unannounced;
}

/** For a kernel whose variables could not all be counted before its launch. */
static void check_total(const struct simcc_variable *variable, struct sim_call call)
{
    const size_t dynamic = sim_grid.launch->shared_bytes;
    size_t fixed = variable->bytes;
    for (const struct sim_region *region = sim_current->block->shared; region;
         region = region->next)
        fixed += is_presumed(region->variable) ? 0 : region->variable->bytes;
    if (fixed <= simcc_card()->shared_per_block && fixed + dynamic <= sim_grid.shared_limit)
        return;
    sim_announce_fault((struct sim_fault){SIM_TOO_MUCH_SHARED, sim_current, .call = call,
                                          .variable = variable, .amount = (long long)fixed});
    // A GPU refuses this launch before it starts, so the error does not stick.
    sim_grid.is_refused = true;
    sim_stop_grid(cudaSuccess);
}

/** Several declarations may name the same bytes, as all `extern __shared__` arrays do. */
void sim_use_shared(struct sim_block *block, const struct simcc_declaration *declaration,
                    struct sim_call call)
{
    const struct simcc_variable *variable = &declaration->variable;
    char *start = locate(declaration);
    struct sim_region **link = &block->shared;
    while (*link && (*link)->start != start)
        link = &(*link)->next;
    if (!*link) {
        if (sim_grid.launch->kernel->shared.is_partial && !is_presumed(variable))
            check_total(variable, call);
        SIM_ALONE;
        *link = sim_share_region(
            start, variable->bytes ? variable->bytes : sim_grid.launch->shared_bytes, block);
    } else if (strcmp((*link)->variable->name, variable->name) != 0) {
        (*link)->aliased = true;
    }
    (*link)->variable = variable;
}

void simcc_shared(const struct simcc_declaration *declaration)
{
    if (!sim_current)
        sim_give_up("host code uses the __shared__ variable %s", declaration->variable.name);
    for (const struct sim_region *region = sim_current->block->shared; region;
         region = region->next)
        if (region->variable == &declaration->variable)
            return;
    sim_use_shared(sim_current->block, declaration, SIM_CALLER());
}

/* ---- Changing blocks ---- */

static void presume_variables(struct sim_block *block)
{
    size_t row = 0;
    for (const struct simcc_declaration *each; (each = sim_next_shared_declaration(&row));)
        if (each->is_unannounced)
            sim_use_shared(block, each, (struct sim_call){0});
}

void sim_bring_in_shared(struct sim_block *block)
{
    if (!sim_shared_span.start)
        find_span();
    struct sim_block *last = holders_launch == sim_grid.serial ? holder : NULL;
    if (last && last != block && last->live && last->shared_state != SIM_FRESH) {
        for (struct sim_region *region = last->shared; region; region = region->next)
            memcpy(region->aside, region->start, region->bytes);
        last->shared_state = SIM_TAKING_TURNS;
    }
    for (struct sim_region *region = block->shared; region; region = region->next) {
        if (block->shared_state == SIM_FRESH)
            memset(region->start, SIM_POISON, region->bytes);
        else if (last != block)
            memcpy(region->start, region->aside, region->bytes);
    }
    if (block->shared_state == SIM_FRESH || last == block)
        block->shared_state = SIM_IN_PLACE;
    if (sim_is_unchecked() && !block->has_presumed)
        presume_variables(block);
    block->has_presumed = true;
    holder = block;
    holders_launch = sim_grid.serial;
}

const char *sim_bytes_in(const struct sim_block *block, const char *address)
{
    for (const struct sim_region *region = block->shared; region && block != holder;
         region = region->next)
        if (sim_region_holds(region, address, 1))
            return region->aside + (address - region->start);
    return address;
}
