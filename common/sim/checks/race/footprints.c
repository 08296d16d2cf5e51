#include "checks/race/footprints.h"
#include "checks/race/shadow.h"
#include "checks/race/stream_report.h"

enum { MASK_WORDS = SIM_PAGE_BYTES / 64 };

/** The bytes of one page that one instruction of some work used. */
struct footprint {
    struct footprint *next;
    struct sim_use use;
    uint64_t mask[MASK_WORDS];
};

struct footprints {
    struct footprints *next, **link;
    struct sim_region *region;
    struct footprint *pages[];
};

static struct footprints *all;

struct sim_trail {
    struct trodden {
        struct sim_region *region;
        size_t page;
        struct footprint footprint;
    } *steps;
    size_t count, capacity;
};

static struct sim_trail *trail;

/* ---- Keeping them ---- */

static void remove_footprint(struct footprint **link)
{
    struct footprint *footprint = *link;
    *link = footprint->next;
    sim_release_work(footprint->use.work);
    free(footprint);
}

void sim_drop_footprints(struct sim_region *region)
{
    struct footprints *footprints = region->attached[SIM_FOOTPRINTS];
    if (!footprints)
        return;
    for (size_t page = 0; page < sim_page_count(region); page++)
        while (footprints->pages[page])
            remove_footprint(&footprints->pages[page]);
    *footprints->link = footprints->next;
    if (footprints->next)
        footprints->next->link = footprints->link;
    free(footprints);
    region->attached[SIM_FOOTPRINTS] = NULL;
}

void sim_drop_finished_footprints(void)
{
    while (all && sim_all_is_finished())
        sim_drop_footprints(all->region);
}

static struct footprint **footprints_in(struct sim_region *region, size_t page)
{
    struct footprints *footprints = region->attached[SIM_FOOTPRINTS];
    if (!footprints) {
        footprints =
            ww_new(1, sizeof *footprints + sim_page_count(region) * sizeof(struct footprint *));
        *footprints = (struct footprints){all, &all, region};
        if (all)
            all->link = &footprints->next;
        region->attached[SIM_FOOTPRINTS] = all = footprints;
    }
    return &footprints->pages[page];
}

/** The bits of the word at byte @p from that stand for bytes before @p to. */
static uint64_t bits_from(size_t from, size_t to)
{
    return (to - from >= 64 ? ~0ULL : (1ULL << (to - from)) - 1) << from % 64;
}

static void mark(struct footprint *footprint, size_t from, size_t to)
{
    for (; from < to; from = (from | 63) + 1)
        footprint->mask[from / 64] |= bits_from(from, to);
}

/* ---- Between streams ---- */

/** As within a kernel. Kernels run one at a time here, so scopes and fences are not followed. */
static bool conflict(const struct sim_use *a, const struct sim_use *b)
{
    if (!sim_writes(a->kind) && !sim_writes(b->kind))
        return false;
    return sim_is_plain(a->kind) || sim_is_plain(b->kind) ||
           !((sim_is_atomic(a->kind) && sim_is_atomic(b->kind)) || a->waits || b->waits);
}

/** Removes from @p old the bytes of @p new. Returns whether any are left. */
static bool subtract(struct footprint *old, const struct footprint *new)
{
    uint64_t left = 0;
    for (size_t i = 0; i < MASK_WORDS; i++)
        left |= old->mask[i] &= ~new->mask[i];
    return left;
}

static void compare(const struct sim_region *region, size_t page, const struct footprint *new,
                    const struct footprint *old, bool changes_nothing)
{
    for (size_t i = 0; i < MASK_WORDS && old->use.work->last_race != new->use.work->serial; i++) {
        const uint64_t both = new->mask[i] & old->mask[i];
        if (!both)
            continue;
        old->use.work->last_race = new->use.work->serial;
        sim_report_stream_race(region, page * SIM_PAGE_BYTES + 64 * i + __builtin_ctzll(both),
                               &new->use, &old->use, changes_nothing && sim_writes(old->use.kind));
    }
}

/** Compares a footprint of the current work with those before it, then keeps a copy. */
static void add(struct sim_region *region, size_t page, const struct footprint *new,
                bool changes_nothing)
{
    if (trail)
        WW_PUSH(trail->steps, trail->count, trail->capacity, (struct trodden){region, page, *new});
    struct footprint **first = footprints_in(region, page);
    const enum sim_access_kind kind = new->use.kind;
    for (struct footprint **link = first, *old; (old = *link);) {
        const bool ordered = sim_is_before_current_work(old->use.work);
        // Whatever races with the old one from now on also races with the new.
        const bool outdated =
            ordered &&
            (kind == SIM_WRITE || (kind == old->use.kind && new->use.waits == old->use.waits));
        if (sim_is_finished(old->use.work) || (outdated && !subtract(old, new))) {
            remove_footprint(link);
            continue;
        }
        if (!ordered && conflict(&new->use, &old->use))
            compare(region, page, new, old, changes_nothing);
        link = &old->next;
    }
    if (sim_is_finished(new->use.work))
        return;
    struct footprint *kept = ww_resize(NULL, 1, sizeof *kept);
    *kept = *new;
    kept->next = *first;
    kept->use.work->users++;
    *first = kept;
}

void sim_note_footprint(const void *start, size_t bytes, enum sim_access_kind kind,
                        const void *source)
{
    struct sim_region *region = sim_region_at(start);
    if (!region || (sim_is_finished(sim_current_work()) && !region->attached[SIM_FOOTPRINTS]))
        return;
    const size_t offset = (size_t)((const char *)start - region->start);
    const bool changes_nothing =
        source && region->attached[SIM_FOOTPRINTS] && memcmp(start, source, bytes) == 0;
    SIM_EACH_STRETCH (stretch, offset, bytes) {
        struct footprint new = {.use = {sim_current_work(), .kind = kind}};
        mark(&new, stretch.from, stretch.to);
        add(region, stretch.page, &new, changes_nothing);
    }
}

/** A cell's site and kind, or 0. */
static uint32_t instruction_in(sim_cell cell)
{
    return (uint32_t)sim_latest_in(cell) & ((1U << SIM_RANK_SHIFT) - 1) & ~SIM_STANDS_FOR_MORE;
}

static void note_plane(const struct sim_shadow *shadow, size_t page, enum sim_plane plane)
{
    // If more instructions than this share a page, the last is named for the rest.
    enum { MOST_INSTRUCTIONS = 8 };
    struct footprint found[MOST_INSTRUCTIONS];
    uint32_t instructions[MOST_INSTRUCTIONS];
    size_t found_count = 0;

    const sim_cell *cells = shadow->pages[page].cells[plane];
    const unsigned shift = shadow->pages[page].shifts[plane];
    const size_t count = sim_cell_count(shadow->region, page, shift);
    for (size_t from = 0, to; from < count; from = to) {
        const uint32_t instruction = instruction_in(cells[from]);
        for (to = from + 1; to < count && instruction_in(cells[to]) == instruction;)
            to++;
        if (!instruction)
            continue;
        size_t i = 0;
        while (i < found_count && instructions[i] != instruction && i + 1 < MOST_INSTRUCTIONS)
            i++;
        if (i == found_count) {
            instructions[found_count] = instruction;
            found[found_count++] =
                (struct footprint){.use = {sim_current_work(), sim_record_site(instruction),
                                           sim_record_kind(instruction), plane == SIM_WAITS}};
        }
        mark(&found[i], from << shift, to << shift);
    }
    for (size_t i = 0; i < found_count; i++)
        add(shadow->region, page, &found[i], false);
}

void sim_note_kernel_footprint(void)
{
    for (const struct sim_shadow *shadow = sim_shadows(); shadow; shadow = shadow->next)
        for (size_t page = 0; !shadow->region->owner && page < sim_page_count(shadow->region);
             page++)
            for (int plane = 0; plane < SIM_IN_FLIGHT; plane++)
                if (shadow->pages[page].cells[plane])
                    note_plane(shadow, page, plane);
}

void sim_begin_trail(void)
{
    trail = ww_new(1, sizeof *trail);
}

struct sim_trail *sim_end_trail(void)
{
    struct sim_trail *whole = trail;
    trail = NULL;
    return whole;
}

void sim_follow_trail(struct sim_trail *old)
{
    for (size_t i = 0; i < old->count; i++) {
        struct trodden *step = &old->steps[i];
        step->footprint.use.work = sim_current_work();
        add(step->region, step->page, &step->footprint, false);
    }
}

void sim_free_trail(struct sim_trail *old)
{
    free(old->steps);
    free(old);
}

/* ---- Between a stream and the host ---- */

static bool overlaps(const struct footprint *footprint, struct sim_stretch stretch, size_t *byte)
{
    for (size_t from = stretch.from; from < stretch.to; from = (from | 63) + 1) {
        const uint64_t both = footprint->mask[from / 64] & bits_from(from, stretch.to);
        if (both) {
            *byte = from / 64 * 64 + (size_t)__builtin_ctzll(both);
            return true;
        }
    }
    return false;
}

void sim_check_host_order(const void *address, size_t bytes, enum sim_access_kind kind)
{
    if (!all)
        return;
    struct sim_region *region = sim_region_at(address);
    if (!region || !region->attached[SIM_FOOTPRINTS] || !sim_region_holds(region, address, bytes) ||
        (region->space != SIMCC_MANAGED && region->space != SIMCC_PINNED))
        return;
    const size_t offset = (size_t)((const char *)address - region->start);
    SIM_EACH_STRETCH (stretch, offset, bytes) {
        for (const struct footprint *old = *footprints_in(region, stretch.page); old;
             old = old->next) {
            struct sim_work *work = old->use.work;
            size_t byte;
            if (work->raced_with_host || sim_is_before_host_code(work) ||
                !(sim_writes(kind) || sim_writes(old->use.kind)) || !overlaps(old, stretch, &byte))
                continue;
            // The host cannot rehearse, so its volatile accesses are all taken to be flags.
            if (kind == SIM_VOLATILE_READ)
                sim_host_waits_for_work(work);
            if (!sim_is_plain(kind))
                continue;
            work->raced_with_host = true;
            sim_report_host_race(region, stretch.page * SIM_PAGE_BYTES + byte, kind, &old->use);
        }
    }
}
