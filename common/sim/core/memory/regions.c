#include "core/memory/regions.h"
#include "core/events.h"
#include "core/memory/sites.h"
#include "platform/mappings.h"
#include <search.h>

enum { FREED_REGIONS_KEPT = 1024 };

static struct {
    void *tree; /* Of all regions, in order of address. */
    struct sim_allocations live;
    struct sim_region *freed[FREED_REGIONS_KEPT]; /* The latest, in a ring. */
    size_t next_freed;
} map;

struct sim_allocations sim_allocations(void)
{
    return map.live;
}

uint64_t sim_region_changes;

static int compare_regions(const void *one, const void *other)
{
    uintptr_t a = (uintptr_t)((const struct sim_region *)one)->start;
    uintptr_t b = (uintptr_t)((const struct sim_region *)other)->start;
    if (a == b) // As for each block's shared variables.
        a = (uintptr_t)one, b = (uintptr_t)other;
    return (a > b) - (a < b);
}

/** The last region that starts at or before an address, and the first that starts after it. */
struct neighbours {
    uintptr_t address, tie; /* Of those that start there, the last that counts as before it. */
    struct sim_region *below, *above;
};

/** A search that never finds anything passes both of them on its way down the tree. */
static int pass_region(const void *key, const void *item)
{
    struct neighbours *found = (struct neighbours *)key;
    struct sim_region *region = (struct sim_region *)item;
    const bool is_below = (uintptr_t)region->start == found->address
                              ? (uintptr_t)region <= found->tie
                              : (uintptr_t)region->start < found->address;
    *(is_below ? &found->below : &found->above) = region;
    return is_below ? 1 : -1;
}

static struct neighbours neighbours_of(const void *address)
{
    struct neighbours found = {(uintptr_t)address, UINTPTR_MAX, NULL, NULL};
    tfind(&found, &map.tree, pass_region);
    return found;
}

static struct sim_region *enter(struct sim_region described)
{
    struct sim_region *region = ww_new(1, sizeof *region);
    *region = described;
    sim_region_changes += !region->owner;
    ww_needed(tsearch(region, &map.tree, compare_regions));
    return region;
}

struct sim_region *sim_adopt_region(void *start, size_t bytes, enum simcc_space space)
{
    sim_adopt_addresses(start, bytes);
    return enter((struct sim_region){.start = start, .bytes = bytes, .space = space});
}

/** The system has handed out again what these regions gave back. */
static void forget_freed_within(const char *start, size_t bytes)
{
    for (struct sim_region *region; (region = neighbours_of(start + bytes - 1).below) &&
                                    region->freed &&
                                    (uintptr_t)region->start + region->bytes > (uintptr_t)start;)
        sim_forget_region(region);
}

static void poison(struct sim_region *region)
{
    memset(region->start, SIM_POISON, region->bytes);
    SIM_TELL(sim_listeners, fresh_region, (region));
}

struct sim_region *sim_map_region(size_t bytes, enum simcc_space space)
{
    struct sim_region described = {.bytes = bytes, .space = space, .guarded = true};
    described.start = sim_map(bytes, &described.slab);
    if (!described.start)
        return NULL;
    const size_t guard = described.slab ? 0 : SIM_GUARD_BYTES;
    forget_freed_within(described.start - guard, bytes + 2 * guard);
    struct sim_region *region = enter(described);
    map.live = (struct sim_allocations){map.live.count + 1, map.live.bytes + bytes};
    // The host fills managed and pinned memory in ways that we cannot see, such as fread.
    if (space == SIMCC_GLOBAL)
        poison(region);
    return region;
}

struct sim_region *sim_share_region(void *start, size_t bytes, const struct sim_block *owner)
{
    struct sim_region *region =
        enter((struct sim_region){start, bytes, .owner = owner,
                                  .aside = ww_resize(NULL, bytes + 1, 1), .space = SIMCC_SHARED});
    poison(region);
    return region;
}

void sim_renew_region(struct sim_region *region)
{
    region->freed = false;
    sim_region_changes++;
    poison(region);
}

static void unmap(struct sim_region *region)
{
    if (region->freed)
        return;
    sim_region_changes += !region->owner;
    if (sim_is_allocation(region))
        map.live = (struct sim_allocations){map.live.count - 1, map.live.bytes - region->bytes};
    if (sim_current)
        sim_forget_site_regions();
    SIM_TELL(sim_listeners, lost_region, (region));
    if (region->owner) // Host code that has kept a pointer to it must not find the values.
        memset(region->start, SIM_POISON, region->bytes);
    if (region->guarded)
        sim_unmap(region->start, region->bytes, region->slab);
}

static void discard(struct sim_region *region)
{
    tdelete(region, &map.tree, compare_regions);
    free(region->aside);
    free(region);
}

void sim_forget_region(struct sim_region *region)
{
    for (size_t i = 0; region->freed && i < FREED_REGIONS_KEPT; i++)
        if (map.freed[i] == region)
            map.freed[i] = NULL;
    unmap(region);
    discard(region);
}

void sim_retire_region(struct sim_region *region)
{
    unmap(region);
    region->freed = true;
    if (map.freed[map.next_freed])
        discard(map.freed[map.next_freed]);
    map.freed[map.next_freed] = region;
    map.next_freed = (map.next_freed + 1) % FREED_REGIONS_KEPT;
}

struct sim_region *sim_region_at(const void *address)
{
    struct sim_region *region = neighbours_of(address).below;
    return region && sim_region_holds(region, address, 1) ? region : NULL;
}

struct sim_region *sim_region_after(const void *address)
{
    return neighbours_of(address).above;
}

struct sim_region *sim_next_region(const struct sim_region *region)
{
    struct neighbours found = {(uintptr_t)region->start, (uintptr_t)region, NULL, NULL};
    tfind(&found, &map.tree, pass_region);
    return found.above;
}

struct sim_region *sim_region_near(const void *address, size_t *distance)
{
    const struct neighbours found = neighbours_of(address);
    *distance = SIZE_MAX;
    if (found.below) {
        const size_t offset = found.address - (uintptr_t)found.below->start;
        *distance = offset < found.below->bytes ? 0 : offset - found.below->bytes;
    }
    if (!found.above || (uintptr_t)found.above->start - found.address >= *distance)
        return found.below;
    *distance = (uintptr_t)found.above->start - found.address;
    return found.above;
}

bool sim_is_mapped(const void *address)
{
    const struct sim_region *region = sim_region_at(address);
    if (region && region->freed && region->slab) // Only its neighbours keep the pages there.
        return false;
    return sim_has_page(address);
}
