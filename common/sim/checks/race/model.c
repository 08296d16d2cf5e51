#include "checks/race/model.h"
#include "checks/race/observed.h"
#include "checks/race/report.h"
#include "checks/race/windows.h"
#include "core/memory/sites.h"

static struct {
    bool has_narrow_atomics; /**< Until then, no two atomics can race. */
    /** The reads that fetch a first guess for their own thread's atomicCAS. */
    bool guesses[1 << SIM_SITE_BITS];
    bool trusted[1 << SIM_SITE_BITS]; /**< Those whose thread would not try again. */
} launch;

void sim_model_begin_launch(void)
{
    memset(&launch, 0, sizeof launch);
}

static sim_record record_of(const struct sim_access *access)
{
    const unsigned marks = !sim_is_atomic(access->kind)          ? 0
                           : access->scope == SIMCC_BLOCK_SCOPE  ? SIM_WITHIN_BLOCK
                           : access->scope == SIMCC_THREAD_SCOPE ? SIM_WITHIN_THREAD
                                                                 : 0;
    return sim_make_record(sim_current, access->site, access->kind) | marks;
}

/* ---- The model ---- */

/** Whether two unordered accesses, one of them a write, may overlap all the same. */
static bool may_overlap(const struct sim_access *access, sim_record old, enum sim_plane plane)
{
    const enum sim_access_kind old_kind = sim_record_kind(old);
    if (sim_is_plain(access->kind) || sim_is_plain(old_kind))
        return false;
    const sim_record marks = old | record_of(access);
    const bool same_block = sim_record_block(old) == sim_current->block->rank;
    if ((marks & SIM_WITHIN_THREAD) || ((marks & SIM_WITHIN_BLOCK) && !same_block))
        return false;
    return (sim_is_atomic(access->kind) && sim_is_atomic(old_kind)) || access->waits ||
           plane == SIM_WAITS;
}

/** Whether the write @p old comes first, though no barrier or pair of fences says so. */
static bool is_coherently_before(const struct sim_access *access, sim_record old, size_t offset)
{
    if (!sim_writes(sim_record_kind(old)))
        return false;
    // A volatile read passes the cache by, so it needs no fence of its own.
    if (!sim_is_plain(access->kind) && !sim_writes(access->kind) && sim_was_announced(old))
        return true;
    if (sim_is_plain(sim_record_kind(old)))
        return false;
    // Whoever has seen a write may overwrite it. To count on its value, it must not have come
    // last by mere luck.
    const enum sim_observation observation = sim_observation_of(access, offset);
    return observation == SIM_AWAITED ||
           (observation == SIM_OBSERVED &&
            (sim_writes(access->kind) ||
             sim_has_acquired_from(sim_record_block(old), sim_record_rank(old))));
}

static bool races(const struct sim_access *access, sim_record old, enum sim_plane plane,
                  size_t offset)
{
    if (!sim_writes(access->kind) && !sim_writes(sim_record_kind(old)))
        return false;
    if (plane == SIM_IN_FLIGHT)
        return true;
    // The order between two blocks may have passed through one that was not checked.
    if (sim_grid.has_unchecked_fences && sim_record_block(old) != sim_current->block->rank)
        return false;
    if (may_overlap(access, old, plane))
        return false;
    // Two atomics that are out of each other's scope need not even see each other.
    const bool both_atomic = sim_is_atomic(access->kind) && sim_is_atomic(sim_record_kind(old));
    // Views are asked last, since a "no" costs them most.
    return (both_atomic || !is_coherently_before(access, old, offset)) &&
           !sim_happens_before(old, access->region->space == SIMCC_SHARED);
}

/** A stale first guess only makes the atomicCAS try again. Its thread may have yet to get there. */
static const bool *excuse_for(const struct sim_access *access, sim_record old)
{
    if (!sim_writes(access->kind) && sim_record_kind(old) == SIM_ATOMIC_WRITE)
        return sim_is_atomic(access->kind) ? NULL : &launch.guesses[access->site];
    if (access->kind == SIM_ATOMIC_WRITE && !sim_writes(sim_record_kind(old)))
        return sim_is_atomic(sim_record_kind(old)) ? NULL : &launch.guesses[sim_record_site(old)];
    return NULL;
}

/* ---- Going through the shadow ---- */

/** The site at which sim_current has read a byte since its block's last barrier, or 0. */
static unsigned own_read_at(const struct sim_region *region, size_t offset, enum sim_plane plane)
{
    const sim_cell cell = sim_cell_at(region, offset, plane);
    const struct sim_set set = sim_records_in(cell);
    for (unsigned i = set.count; i-- > 0;) {
        const struct sim_set_entry *entry = &set.entries[i];
        if (entry->block == sim_current->block->rank && entry->lanes >> sim_lane(sim_current) & 1 &&
            sim_record_rank(entry->record) / SIM_WARP_SIZE == sim_current->rank / SIM_WARP_SIZE &&
            sim_record_epoch(entry->record) >= sim_order_of(sim_current->block)->barrier_epoch)
            return sim_record_site(entry->record);
    }
    // The shortcut may have left its read out, since another stands for it.
    const bool crowded = cell & (sim_set_in(cell) ? SIM_SPANS_BLOCKS : SIM_STANDS_FOR_MORE);
    return crowded && plane == SIM_READS ? sim_record_site(sim_latest_in(cell)) : 0;
}

static unsigned own_read_of(const struct sim_access *access)
{
    const unsigned site = own_read_at(access->region, access->offset, SIM_READS);
    return site ? site : own_read_at(access->region, access->offset, SIM_STRONG_READS);
}

bool sim_is_racing_update(const struct sim_access *access)
{
    if (!sim_only_stores(access) || sim_is_atomic(access->kind) || !sim_shadow_of(access->region))
        return false;
    const sim_record old = sim_cell_at(access->region, access->offset, SIM_WRITES);
    return old && races(access, old, SIM_WRITES, access->offset) && own_read_of(access);
}

static void sort_out_guesses(const struct sim_access *access)
{
    if (!access->trusted && !sim_is_swap(access))
        return;
    const unsigned site = access->trusted ? access->site : own_read_of(access);
    launch.trusted[site] |= access->trusted;
    launch.guesses[site] = !launch.trusted[site];
}

/** Returns whether the access races with any in @p cell, which stands for @p bytes of it. */
static bool examine(const struct sim_access *access, enum sim_plane plane, sim_cell cell,
                    size_t offset, size_t bytes)
{
    const struct sim_set set = sim_records_in(cell);
    bool raced = false;
    for (unsigned i = 0; i < set.count; i++) {
        SIM_EACH_LANE (lane, set.entries[i].lanes) {
            const sim_record old = sim_record_in_lane(set.entries[i].record, lane);
            const bool *excuse = excuse_for(access, old);
            if (excuse && *excuse)
                break;
            if (!races(access, old, plane, offset))
                continue;
            const unsigned read = sim_writes(access->kind) ? sim_record_site(old) : access->site;
            sim_report_race(&(struct sim_race){*access, old, plane, offset, bytes, excuse,
                                               &launch.trusted[read]});
            raced = true;
            break;
        }
    }
    return raced;
}

static enum sim_plane plane_of(const struct sim_access *access)
{
    if (access->in_flight)
        return SIM_IN_FLIGHT;
    if (sim_writes(access->kind))
        return sim_is_atomic(access->kind) ? SIM_ATOMICS : SIM_WRITES;
    if (access->kind == SIM_READ)
        return SIM_READS;
    // To read a flag again that one has waited for, as in `*turn = *turn + 1`, is part of the wait.
    return access->waits || sim_observation_of(access, access->offset) == SIM_AWAITED
               ? SIM_WAITS
               : SIM_STRONG_READS;
}

/** The planes that can hold an access that races with this one. The others are not looked at. */
static unsigned rival_planes(const struct sim_access *access)
{
    const unsigned writes =
        1 << SIM_WRITES | 1 << SIM_ATOMICS | 1 << SIM_IN_FLIGHT | 1 << SIM_NARROW_ATOMICS;
    unsigned planes = sim_writes(access->kind) ? (1 << SIM_PLANE_COUNT) - 1 : writes;
    if (!sim_is_plain(access->kind) && !launch.has_narrow_atomics) {
        planes &= ~(1U << SIM_WAITS);
        if (access->waits || sim_is_atomic(access->kind))
            planes &= ~(1U << SIM_ATOMICS);
    }
    return planes;
}

/** The planes that a write empties: whatever races with those from now on also races with it. */
static unsigned outdated_planes(const struct sim_access *access)
{
    if (access->kind == SIM_WRITE && !access->in_flight)
        return 1 << SIM_READS | 1 << SIM_ATOMICS | 1 << SIM_STRONG_READS | 1 << SIM_WAITS |
               1 << SIM_NARROW_ATOMICS;
    return access->kind == SIM_VOLATILE_WRITE ? 1 << SIM_ATOMICS : 0;
}

static bool check_stretch(const struct sim_access *access, struct sim_stretch stretch)
{
    const struct sim_shadow_page *page = &sim_shadow_of(access->region)->pages[stretch.page];
    const bool shared = access->region->space == SIMCC_SHARED;
    const unsigned outdated = outdated_planes(access);
    bool raced = false;
    SIM_EACH_LANE (plane, rival_planes(access)) {
        const size_t cell_bytes = (size_t)1 << page->shifts[plane];
        for (size_t from = stretch.from, to; page->cells[plane] && from < stretch.to; from = to) {
            sim_cell *cell = &page->cells[plane][from >> page->shifts[plane]];
            to = (from | (cell_bytes - 1)) + 1;
            to = to < stretch.to ? to : stretch.to;
            if (!*cell)
                continue;
            if (plane == SIM_IN_FLIGHT || sim_set_in(*cell) ||
                !sim_plainly_before(*cell, sim_current, shared))
                raced |=
                    examine(access, plane, *cell, stretch.page * SIM_PAGE_BYTES + from, to - from);
            if ((outdated >> plane & 1) && to - from == cell_bytes)
                sim_clear_cell(cell);
        }
    }
    return raced;
}

void sim_check_and_record(const struct sim_access *access)
{
    struct sim_region *region = access->region;
    if (!sim_shadow_of(region))
        sim_new_shadow(region);
    const sim_record record = record_of(access);
    const bool narrow =
        (record & SIM_WITHIN_THREAD) || ((record & SIM_WITHIN_BLOCK) && !region->owner);
    launch.has_narrow_atomics |= narrow;
    sort_out_guesses(access);
    const enum sim_plane plane = plane_of(access);
    bool raced = false;
    SIM_EACH_STRETCH (stretch, access->offset, access->bytes) {
        raced |= check_stretch(access, stretch);
        const struct sim_shadow_page *page = &sim_shadow_of(region)->pages[stretch.page];
        if (sim_changes_planes(page, stretch, plane))
            sim_close_windows();
        sim_record_stretch(region, stretch, plane, record);
        if (narrow && plane == SIM_ATOMICS)
            sim_record_stretch(region, stretch, SIM_NARROW_ATOMICS, record);
        if (access->kind == SIM_WRITE && !page->shifts[SIM_WRITES] && page->cells[SIM_READS])
            sim_note_overwrite(region, stretch.page);
    }
    if (!raced && !sim_is_plain(access->kind) && !sim_writes(access->kind))
        sim_note_observation(access, record);
}
