#include "core/memory/mappings.h"
#include "core/fatal.h"
#include "platform/mappings.h"
#include "platform/program.h"

/* A region has a mapping of its own, with guards and an unmapped gap. But a process may have
 * only about 65,000, so once there are many, small regions share a slab, close together. */
enum {
    GAP_BYTES = 1 << 20,
    MOST_OWN_MAPPINGS = 4096,
    SLAB_BYTES = 64 << 20,
    LARGEST_IN_SLAB = SLAB_BYTES / 8,
    ALIGNMENT = 256,
    HUGE_PAGE_BYTES = 2 << 20
};

/* The address is only a hint: where the system picks another, everything still works. */
static const uint64_t first_hint = 0x200000000000, last_hint = 0x500000000000;

struct sim_slab {
    char *start;
    size_t used, region_count;
};

uintptr_t sim_arena_start, sim_arena_bytes, sim_adopted_start, sim_adopted_bytes;

static struct {
    uint64_t hint;
    size_t own_mappings;
    struct sim_slab *open_slab;
} arena;

static size_t rounded_up(size_t bytes, size_t unit)
{
    return (bytes + unit - 1) / unit * unit;
}

static void widen_span(uintptr_t *span_start, uintptr_t *span_bytes, const void *memory,
                       size_t bytes)
{
    uintptr_t start = (uintptr_t)memory, end = start + bytes;
    if (*span_bytes && end < *span_start + *span_bytes)
        end = *span_start + *span_bytes;
    if (!*span_bytes || start < *span_start)
        *span_start = start;
    *span_bytes = end - *span_start;
}

void sim_adopt_addresses(const void *start, size_t bytes)
{
    widen_span(&sim_adopted_start, &sim_adopted_bytes, start, bytes);
}

/** Each library in a process has a simulator, and leaves a page where its addresses start. */
static uint64_t claim_addresses(void)
{
    const uint64_t share = (last_hint - first_hint) / 64;
    uint64_t start = first_hint;
    while (start < last_hint - share && sim_has_page((void *)(uintptr_t)start))
        start += share;
    sim_map_pages((void *)(uintptr_t)start, 1);
    return start + GAP_BYTES;
}

static char *map_with_guards(size_t bytes)
{
    if (!arena.hint && sim_library_name())
        arena.hint = claim_addresses();
    if (arena.hint < first_hint || arena.hint > last_hint)
        arena.hint = first_hint;
    const size_t length = rounded_up(bytes + 1, SIM_GUARD_BYTES) + 2 * (size_t)SIM_GUARD_BYTES;
    char *memory = sim_map_pages((void *)(uintptr_t)arena.hint, length);
    if (!memory)
        return NULL;
    arena.hint += 2 * length + GAP_BYTES;
    widen_span(&sim_arena_start, &sim_arena_bytes, memory, length);
    return memory + SIM_GUARD_BYTES;
}

static void unmap_with_guards(char *start, size_t bytes)
{
    sim_unmap_pages(start - SIM_GUARD_BYTES,
                    rounded_up(bytes + 1, SIM_GUARD_BYTES) + 2 * (size_t)SIM_GUARD_BYTES);
}

bool sim_map_again(char *start, size_t bytes)
{
    const size_t lead = (uintptr_t)start % sim_page_bytes();
    return sim_has_page(start) ||
           sim_map_pages(start - lead, lead + bytes + SIM_GUARD_BYTES) == start - lead;
}

static void close_if_empty(struct sim_slab *slab)
{
    if (!slab || slab == arena.open_slab || slab->region_count)
        return;
    unmap_with_guards(slab->start, SLAB_BYTES);
    free(slab);
}

static char *map_in_slab(size_t bytes, struct sim_slab **slab)
{
    const size_t room = rounded_up(bytes + bytes / 8 + ALIGNMENT / 2, ALIGNMENT);
    if (!arena.open_slab || arena.open_slab->used + room > SLAB_BYTES) {
        char *start = map_with_guards(SLAB_BYTES);
        if (!start)
            return NULL;
        struct sim_slab *full = arena.open_slab;
        arena.open_slab = ww_new(1, sizeof *arena.open_slab);
        arena.open_slab->start = start;
        close_if_empty(full);
    }
    *slab = arena.open_slab;
    arena.open_slab->used += room;
    arena.open_slab->region_count++;
    return arena.open_slab->start + arena.open_slab->used - room;
}

char *sim_map(size_t bytes, struct sim_slab **slab)
{
    if (arena.own_mappings >= MOST_OWN_MAPPINGS && bytes <= LARGEST_IN_SLAB)
        return map_in_slab(bytes, slab);
    char *start = map_with_guards(bytes);
    arena.own_mappings += start != NULL;
    // Fewer faults, and fewer misses down a column.
    if (start && bytes >= 2 * (size_t)HUGE_PAGE_BYTES)
        sim_use_pages(start, bytes, SIM_PAGES_DENSE);
    return start;
}

void sim_unmap(char *start, size_t bytes, struct sim_slab *slab)
{
    if (!slab) {
        unmap_with_guards(start, bytes);
        arena.own_mappings--;
        return;
    }
    const size_t page = sim_page_bytes(), head = -(uintptr_t)start % page;
    if (bytes >= head + page)
        sim_use_pages(start + head, (bytes - head) / page * page, SIM_PAGES_SPENT);
    slab->region_count--;
    close_if_empty(slab);
}
