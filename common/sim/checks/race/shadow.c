#include "checks/race/shadow.h"
#include "core/steps.h"
#include "platform/mappings.h"

/* A large launch takes gigabytes of cells and gives all back at once, so they come in huge pages: a
 * page fault for every 4 KiB would cost more than the checks do. */
enum { HUGE_PAGE_BYTES = 2 << 20, CHUNK_BYTES = 8 << 20, CHUNKS_KEPT = 4, SIZE_CLASSES = 13 };

static struct {
    char **chunks;
    size_t count, capacity;
    size_t used;               /**< Bytes handed out, as if the chunks stood end to end. */
    void *spare[SIZE_CLASSES]; /**< Returned cells, by size, linked through their first word. */
} pool;

/** Sizes are rounded up to a power of two. */
static unsigned class_of(size_t count)
{
    return count > 1 ? 64 - (unsigned)__builtin_clzll(count - 1) : 0;
}

static void *take_new(size_t bytes)
{
    if (pool.used % CHUNK_BYTES + bytes > CHUNK_BYTES)
        pool.used += CHUNK_BYTES - pool.used % CHUNK_BYTES;
    if (pool.used / CHUNK_BYTES == pool.count) {
        char *chunk = ww_needed(aligned_alloc(HUGE_PAGE_BYTES, CHUNK_BYTES));
        const size_t plain = pool.count ? 0 : HUGE_PAGE_BYTES; // Most launches are small.
        sim_use_pages(chunk + plain, CHUNK_BYTES - plain, SIM_PAGES_DENSE);
        WW_PUSH(pool.chunks, pool.count, pool.capacity, chunk);
    }
    void *memory = pool.chunks[pool.used / CHUNK_BYTES] + pool.used % CHUNK_BYTES;
    pool.used += bytes;
    return memory;
}

/** Zeroed. @p count is at most 4096. */
static sim_cell *take_cells(size_t count)
{
    void **spare = &pool.spare[class_of(count)], *cells = *spare;
    if (cells)
        memcpy(spare, cells, sizeof *spare);
    else
        cells = take_new(sizeof(sim_cell) << class_of(count));
    return memset(cells, 0, count * sizeof(sim_cell));
}

static void return_cells(sim_cell *cells, size_t count)
{
    void **spare = &pool.spare[class_of(count)];
    memcpy(cells, spare, sizeof *spare);
    *spare = cells;
}

static void empty_pool(void)
{
    while (pool.count > CHUNKS_KEPT)
        free(pool.chunks[--pool.count]);
    memset(pool.spare, 0, sizeof pool.spare);
    pool.used = 0;
}

/* Sets come from a fixed pool, so their memory does not grow with the data. When it runs out,
 * the oldest set shrinks to one record: that can hide a race, but cannot invent one. */
enum { POOL_SIZE = 1 << 16 };

struct sim_set sim_sets[POOL_SIZE + 1]; // Number 0 is not used.
static size_t sets_taken;
static unsigned first_spare;
static struct sim_shadow *shadows;

enum { MOST_KEPT_PAGES = 1 << 12 };
static unsigned kept_pages;

static struct sim_set *new_set(sim_cell *cell)
{
    struct sim_set *set = &sim_sets[first_spare];
    if (first_spare) {
        first_spare = set->next_spare;
    } else {
        set = &sim_sets[1 + sets_taken % POOL_SIZE];
        if (sets_taken++ >= POOL_SIZE)
            *set->cell = set->entries[0].record;
    }
    set->cell = cell;
    set->count = 0;
    *cell = (sim_cell)(set - sim_sets) << 2 | SIM_IS_SET;
    return set;
}

void sim_clear_cell(sim_cell *cell)
{
    struct sim_set *set = sim_set_in(*cell);
    if (set) {
        set->cell = NULL;
        set->next_spare = first_spare;
        first_spare = (unsigned)(set - sim_sets);
    }
    *cell = 0;
}

struct sim_set sim_records_in(sim_cell cell)
{
    if (sim_set_in(cell))
        return *sim_set_in(cell);
    return cell ? (struct sim_set){.count = 1, .entries = {sim_entry_of(cell)}}
                : (struct sim_set){0};
}

static void make_pair(sim_cell *cell, sim_record record, bool shared)
{
    const struct sim_set_entry old = sim_entry_of(*cell), new = sim_entry_of(record);
    struct sim_set *set = new_set(cell);
    const bool alike = sim_record_in_lane(old.record, 0) == sim_record_in_lane(record, 0);
    set->entries[0] = old;
    set->entries[!alike] = new;
    set->entries[0].lanes |= old.lanes;
    set->count = 1 + !alike;
    if (!shared && old.block != new.block)
        *cell |= SIM_SPANS_BLOCKS;
}

/* A later write races unless it is ordered after all of the set. Barriers order whole warps or
 * blocks, so a full set first gives up an entry from the newcomer's own warp, then its block. */
void sim_add_to_cell(sim_cell *cell, sim_record record, bool shared)
{
    struct sim_set *set = sim_set_in(*cell);
    if (!set) {
        make_pair(cell, record, shared);
        return;
    }
    struct sim_set_entry new = sim_entry_of(record);
    const uint32_t barrier_epoch = sim_order_of(sim_current->block)->barrier_epoch;
    const unsigned own_lane = new.lanes, own_warp = sim_record_rank(record) / SIM_WARP_SIZE;
    unsigned kept = 0, victim = SIM_SET_SIZE / 2, victim_likeness = 1;
    for (unsigned i = 0; i < set->count; i++) {
        struct sim_set_entry old = set->entries[i];
        const bool same_block = shared || old.block == new.block;
        const bool same_warp =
            same_block && sim_record_rank(old.record) / SIM_WARP_SIZE == own_warp;
        if (same_block && sim_record_epoch(old.record) < barrier_epoch)
            continue;
        if (same_warp && sim_record_in_lane(old.record, 0) == sim_record_in_lane(record, 0)) {
            new.lanes |= old.lanes;
            continue;
        }
        if (same_warp && (old.lanes &= ~own_lane) == 0)
            continue;
        if ((unsigned)same_block + same_warp >= victim_likeness) {
            victim = kept;
            victim_likeness = (unsigned)same_block + same_warp;
        }
        set->entries[kept++] = old;
    }
    if (kept == SIM_SET_SIZE)
        memmove(set->entries + victim, set->entries + victim + 1, (--kept - victim) * sizeof new);
    set->entries[kept] = new;
    set->count = kept + 1;
    if (!shared && set->entries[0].block != new.block)
        *cell |= SIM_SPANS_BLOCKS;
}

size_t sim_cell_count(const struct sim_region *region, size_t page, unsigned shift)
{
    const size_t rest = region->bytes - page * SIM_PAGE_BYTES;
    return (((rest < SIM_PAGE_BYTES ? rest : SIM_PAGE_BYTES) - 1) >> shift) + 1;
}

/** Empty shadows from the last launches, so that a large one need not be cleared for each. */
static struct spare {
    struct sim_shadow *shadow;
    size_t page_count;
} spares[61];

static struct spare *spare_for(const struct sim_region *region)
{
    return &spares[(uintptr_t)region % (sizeof spares / sizeof *spares)];
}

static struct sim_shadow *take_empty_shadow(const struct sim_region *region)
{
    struct spare *spare = spare_for(region);
    struct sim_shadow *shadow = spare->shadow;
    if (!shadow || spare->page_count != sim_page_count(region))
        return ww_new(1, sizeof *shadow + sim_page_count(region) * sizeof *shadow->pages);
    spare->shadow = NULL;
    memset(shadow, 0, sizeof *shadow);
    return shadow;
}

void sim_new_shadow(struct sim_region *region)
{
    struct sim_shadow *shadow = take_empty_shadow(region);
    shadow->region = region;
    shadow->link = &shadows;
    shadow->next = shadows;
    if (shadows)
        shadows->link = &shadow->next;
    region->attached[SIM_SHADOW] = shadows = shadow;
}

const struct sim_shadow *sim_shadows(void)
{
    return shadows;
}

static void copy_cell(sim_cell *to, sim_cell from)
{
    if (!sim_set_in(from)) {
        *to = from;
        return;
    }
    struct sim_set copy = *sim_set_in(from); // Taking a set may recycle the original.
    copy.cell = to;
    *new_set(to) = copy;
    *to |= from & SIM_SPANS_BLOCKS;
}

static void free_cells(sim_cell *cells, size_t count)
{
    for (size_t i = 0; i < count; i++)
        sim_clear_cell(&cells[i]);
    return_cells(cells, count);
}

static void keep_first_bytes(struct sim_region *region, size_t number)
{
    struct sim_shadow_page *page = &sim_shadow_of(region)->pages[number];
    if (region->owner || sim_is_changed(page) || kept_pages == MOST_KEPT_PAGES)
        return;
    kept_pages++;
    const size_t bytes = sim_cell_count(region, number, 0);
    page->first_bytes = memcpy(take_cells((bytes + sizeof(sim_cell) - 1) / sizeof(sim_cell)),
                               region->start + number * SIM_PAGE_BYTES, bytes);
}

/** Makes the plane, or splits it so that each cell is 1 << @p shift bytes. */
static void refine(struct sim_region *region, size_t number, enum sim_plane plane, unsigned shift)
{
    struct sim_shadow_page *page = &sim_shadow_of(region)->pages[number];
    const size_t count = sim_cell_count(region, number, shift);
    sim_cell *old = page->cells[plane], *new = take_cells(count);
    struct sim_shadow *shadow = sim_shadow_of(region);
    if (!page->is_used)
        WW_PUSH(shadow->used, shadow->used_count, shadow->used_capacity, number);
    page->is_used = true;
    if (plane == SIM_WRITES || plane == SIM_ATOMICS)
        keep_first_bytes(region, number);
    if (old) {
        for (size_t i = 0; i < count; i++)
            copy_cell(&new[i], old[i >> (page->shifts[plane] - shift)]);
        free_cells(old, sim_cell_count(region, number, page->shifts[plane]));
    } else if (!page->cells[SIM_WRITES]) {
        sim_note_advance();
    }
    page->cells[plane] = new;
    page->shifts[plane] = (uint8_t)shift;
    page->unusual |= plane > SIM_READS;
}

void sim_record_stretch(struct sim_region *region, struct sim_stretch stretch, enum sim_plane plane,
                        sim_record record)
{
    struct sim_shadow_page *page = &sim_shadow_of(region)->pages[stretch.page];
    const bool shared = region->space == SIMCC_SHARED;
    const bool keeps_latest = plane == SIM_WRITES || plane == SIM_IN_FLIGHT;
    const unsigned needed = sim_shift_for(stretch);
    if (!page->cells[plane] || page->shifts[plane] > needed)
        refine(region, stretch.page, plane, needed);
    // A copy stays in flight across barriers, so its variable is never again taken to be quiet.
    const uint32_t change = plane == SIM_IN_FLIGHT ? UINT32_MAX : sim_record_epoch(record);
    if (plane != SIM_READS && change > sim_shadow_of(region)->last_change)
        sim_shadow_of(region)->last_change = change;
    const unsigned shift = page->shifts[plane];
    for (size_t i = stretch.from >> shift; i < stretch.to >> shift; i++) {
        sim_cell *cell = &page->cells[plane][i];
        if (keeps_latest) {
            *cell = record;
            continue;
        }
        const struct sim_thread *thread = &sim_current->block->threads[sim_record_rank(record)];
        struct sim_set *set = sim_set_in(*cell);
        if (!*cell || (!set && sim_plainly_before(*cell, thread, shared)))
            *cell = record;
        else if (!set || !sim_add_like_latest(set, record, thread, shared))
            sim_add_to_cell(cell, record, shared);
    }
}

void sim_note_overwrite(struct sim_region *region, size_t number)
{
    struct sim_shadow_page *page = &sim_shadow_of(region)->pages[number];
    if (++page->overwrites % SIM_PAGE_BYTES)
        return;
    const size_t count = sim_cell_count(region, number, page->shifts[SIM_READS]);
    for (size_t i = 0; i < count; i++)
        if (page->cells[SIM_READS][i])
            return;
    return_cells(page->cells[SIM_READS], count);
    page->cells[SIM_READS] = NULL;
}

static void unlink_shadow(struct sim_shadow *shadow)
{
    *shadow->link = shadow->next;
    if (shadow->next)
        shadow->next->link = shadow->link;
    shadow->region->attached[SIM_SHADOW] = NULL;
    free(shadow->log.reads);
    for (size_t i = 0; i < shadow->used_count; i++)
        shadow->pages[shadow->used[i]] = (struct sim_shadow_page){0};
    free(shadow->used);
    struct spare *spare = spare_for(shadow->region);
    free(spare->shadow);
    *spare = (struct spare){shadow, sim_page_count(shadow->region)};
}

void sim_drop_shadow(struct sim_region *region)
{
    struct sim_shadow *shadow = sim_shadow_of(region);
    if (!shadow)
        return;
    for (size_t number = 0; number < sim_page_count(region); number++) {
        const struct sim_shadow_page *page = &shadow->pages[number];
        for (int plane = 0; plane < SIM_PLANE_COUNT; plane++)
            if (page->cells[plane])
                free_cells(page->cells[plane], sim_cell_count(region, number, page->shifts[plane]));
    }
    unlink_shadow(shadow);
}

void sim_forget_accesses(void)
{
    sets_taken = first_spare = kept_pages = 0;
    for (struct sim_shadow *shadow = shadows, *next; shadow; shadow = next) {
        next = shadow->next;
        unlink_shadow(shadow);
    }
    empty_pool();
}
