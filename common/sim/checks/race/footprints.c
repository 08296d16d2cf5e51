#include "checks/race/footprints.h"
#include "checks/race/handover.h"
#include "checks/race/shadow.h"
#include "core/lookup.h"

enum { MASK_WORDS = SIM_PAGE_BYTES / 64 };

/** The bytes of one page that one instruction of some work used. */
struct footprint {
    struct footprint *next;
    struct sim_use use;
    uint64_t words; /**< A bit for each word of the mask that may have any. */
    uint64_t mask[MASK_WORDS];
    bool has_old_bytes; /**< Only a write to one word of the mask, such as that of a flag. */
    char old_bytes[64];
};
_Static_assert(MASK_WORDS == 64, "each has a bit");

/** Many streams may read one page, or update it with atomics. Those uses cannot race with each
 *  other, so each sort has a list, and a long one is gone through only when it has doubled. */
enum sort { WRITES, ATOMICS, READS, SORTS };
struct page {
    struct list {
        struct footprint *first; /**< The latest. */
        uint32_t count, count_when_tidy;
    } lists[SORTS];
};
enum { SHORT_LIST = 32 };

struct footprints {
    struct footprints *next, **link;
    struct sim_region *region;
    struct page pages[];
};

static struct footprints *all;

struct sim_trail {
    struct trodden {
        struct sim_region *region;
        size_t page;
        struct footprint footprint;
    } * steps;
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
        for (enum sort sort = 0; sort < SORTS; sort++)
            while (footprints->pages[page].lists[sort].first)
                remove_footprint(&footprints->pages[page].lists[sort].first);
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

static struct page *footprints_in(struct sim_region *region, size_t page)
{
    struct footprints *footprints = region->attached[SIM_FOOTPRINTS];
    if (!footprints) {
        footprints = ww_new(1, sizeof *footprints + sim_page_count(region) * sizeof(struct page));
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
    for (; from < to; from = (from | 63) + 1) {
        footprint->mask[from / 64] |= bits_from(from, to);
        footprint->words |= 1ULL << from / 64;
    }
}

/* ---- Between streams ---- */

/** As within a kernel, but that scopes are not followed. */
static bool conflict(const struct sim_use *a, const struct sim_use *b)
{
    if (!sim_writes(a->kind) && !sim_writes(b->kind))
        return false;
    return sim_is_plain(a->kind) || sim_is_plain(b->kind) ||
           !((sim_is_atomic(a->kind) && sim_is_atomic(b->kind)) || a->waits || b->waits);
}

static enum sim_stream_verdict judge(const struct sim_use *new, const struct sim_use *old,
                                     bool changes_nothing)
{
    if (!(new->handover &SIM_AFTER_WAIT) || old->work->awaited_by != new->work->serial)
        return changes_nothing && sim_writes(old->kind) ? SIM_STREAMS_AGREE : SIM_STREAMS_RACE;
    if (!sim_is_plain(old->kind) && sim_writes(new->kind))
        return SIM_HANDED_OVER; // Whoever has seen a flag may set it back.
    if (!(old->handover & SIM_IS_RELEASED))
        return SIM_NOT_RELEASED;
    return (new->handover &SIM_AFTER_FENCE) || !sim_is_plain(new->kind) ? SIM_HANDED_OVER
                                                                        : SIM_NOT_ACQUIRED;
}

/** Removes from @p old the bytes of @p new. Returns whether any are left. */
static bool subtract(struct footprint *old, const struct footprint *new)
{
    for (uint64_t both = old->words & new->words; both; both &= both - 1) {
        const int i = __builtin_ctzll(both);
        if (!(old->mask[i] &= ~new->mask[i]))
            old->words &= ~(1ULL << i);
    }
    return old->words;
}

static void compare(const struct sim_region *region, size_t page, const struct footprint *new,
                    const struct footprint *old, bool changes_nothing)
{
    const enum sim_stream_verdict verdict = judge(&new->use, &old->use, changes_nothing);
    if (verdict == SIM_HANDED_OVER)
        return;
    for (size_t i = 0; i < MASK_WORDS && old->use.work->last_race != new->use.work->serial; i++) {
        const uint64_t both = new->mask[i] & old->mask[i];
        if (!both)
            continue;
        old->use.work->last_race = new->use.work->serial;
        sim_report_stream_race(region, page * SIM_PAGE_BYTES + 64 * i + __builtin_ctzll(both),
                               &new->use, &old->use, verdict);
    }
}

static enum sort sort_of(enum sim_access_kind kind)
{
    return !sim_writes(kind) ? READS : sim_is_atomic(kind) ? ATOMICS : WRITES;
}

/** Drops what has finished, and what a later use of the same sort in the same stream covers. */
static void tidy(struct list *list)
{
    struct sim_lookup latest = {0};
    list->count = 0;
    for (struct footprint **link = &list->first, *old; (old = *link);) {
        const struct sim_use *use = &old->use;
        const uint64_t key = sim_mix((uintptr_t)use->work->timeline, 2 * use->kind + use->waits);
        const struct footprint *later = sim_lookup_get(&latest, key);
        if (sim_is_finished(use->work) || (later && !subtract(old, later))) {
            remove_footprint(link);
            continue;
        }
        sim_lookup_put(&latest, key, old);
        list->count++;
        link = &old->next;
    }
    list->count_when_tidy = list->count;
    sim_lookup_clear(&latest, NULL);
}

/** Compares a footprint of the current work with those before it, and drops what it outdates. */
static void go_through(struct list *list, const struct sim_region *region, size_t page,
                       const struct footprint *new, bool changes_nothing)
{
    const enum sim_access_kind kind = new->use.kind;
    for (struct footprint **link = &list->first, *old; (old = *link);) {
        if (!(old->words & new->words)) {
            link = &old->next;
            continue;
        }
        const bool ordered = sim_is_before_current_work(old->use.work);
        // Whatever races with the old one from now on also races with the new.
        const bool outdated =
            ordered &&
            (kind == SIM_WRITE || (kind == old->use.kind && new->use.waits == old->use.waits));
        if (sim_is_finished(old->use.work) || (outdated && !subtract(old, new))) {
            remove_footprint(link);
            list->count--;
            continue;
        }
        if (!ordered && conflict(&new->use, &old->use))
            compare(region, page, new, old, changes_nothing);
        link = &old->next;
    }
}

static void add(struct sim_region *region, size_t page, const struct footprint *new,
                bool changes_nothing)
{
    if (trail)
        WW_PUSH(trail->steps, trail->count, trail->capacity, (struct trodden){region, page, *new});
    struct list *lists = footprints_in(region, page)->lists;
    const enum sort own = sort_of(new->use.kind);
    struct list *list = &lists[own];
    if (list->count > SHORT_LIST + 2 * list->count_when_tidy)
        tidy(list);
    for (enum sort sort = 0; sort < SORTS; sort++)
        if (sort != own || own == WRITES || list->count <= SHORT_LIST)
            go_through(&lists[sort], region, page, new, changes_nothing);
    if (sim_is_finished(new->use.work))
        return;
    struct footprint *kept = ww_resize(NULL, 1, sizeof *kept);
    *kept = *new;
    kept->next = list->first;
    kept->use.work->users++;
    list->first = kept;
    list->count++;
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

void sim_note_rows_footprint(const char *start, size_t bytes, size_t pitch, size_t count,
                             enum sim_access_kind kind)
{
    struct sim_region *region = sim_region_at(start);
    if (!region)
        return;
    const struct footprint empty = {.use = {sim_current_work(), .kind = kind}};
    struct footprint new = empty;
    size_t page = 0;
    for (size_t row = 0, offset = (size_t)(start - region->start); row < count;
         row++, offset += pitch) {
        SIM_EACH_STRETCH (stretch, offset, bytes) {
            if (stretch.page != page && new.words) {
                add(region, page, &new, false);
                new = empty;
            }
            page = stretch.page;
            mark(&new, stretch.from, stretch.to);
        }
    }
    if (new.words)
        add(region, page, &new, false);
}

/** What all of a cell's accesses have in common. */
static unsigned handover_in(sim_cell cell)
{
    const struct sim_set set = sim_records_in(cell);
    unsigned handover = ~0U;
    for (unsigned i = 0; i < set.count; i++)
        SIM_EACH_LANE (lane, set.entries[i].lanes)
            handover &= sim_handover_of(sim_record_in_lane(set.entries[i].record, lane));
    return handover;
}

/** A cell's site and kind, with its handover in place of the rank; or 0. */
static inline uint32_t instruction_in(sim_cell cell, bool has_handovers)
{
    const uint32_t own =
        (uint32_t)sim_latest_in(cell) & ((1U << SIM_RANK_SHIFT) - 1) & ~SIM_STANDS_FOR_MORE;
    return has_handovers && cell ? own | handover_in(cell) << SIM_RANK_SHIFT : own;
}

static void keep_old_bytes(struct footprint *footprint, const struct sim_shadow *shadow,
                           size_t page)
{
    const char *first_bytes = shadow->pages[page].first_bytes;
    footprint->has_old_bytes = first_bytes && sim_writes(footprint->use.kind) &&
                               !(footprint->words & (footprint->words - 1));
    if (!footprint->has_old_bytes)
        return;
    const size_t from = 64 * (size_t)__builtin_ctzll(footprint->words);
    const size_t rest = sim_cell_count(shadow->region, page, 0) - from;
    memcpy(footprint->old_bytes, first_bytes + from, rest < 64 ? rest : 64);
}

static void note_plane(const struct sim_shadow *shadow, size_t page, enum sim_plane plane,
                       bool has_handovers)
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
        const uint32_t instruction = instruction_in(cells[from], has_handovers);
        for (to = from + 1; to < count && instruction_in(cells[to], has_handovers) == instruction;)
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
                                           sim_record_kind(instruction), plane == SIM_WAITS,
                                           instruction >> SIM_RANK_SHIFT}};
        }
        mark(&found[i], from << shift, to << shift);
    }
    for (size_t i = 0; i < found_count; i++) {
        keep_old_bytes(&found[i], shadow, page);
        add(shadow->region, page, &found[i], false);
    }
}

void sim_note_kernel_footprint(void)
{
    const bool has_handovers = sim_begin_handover_questions();
    for (const struct sim_shadow *shadow = sim_shadows(); shadow; shadow = shadow->next)
        for (size_t i = 0; !shadow->region->owner && i < shadow->used_count; i++)
            for (int plane = 0; plane < SIM_IN_FLIGHT; plane++)
                if (shadow->pages[shadow->used[i]].cells[plane])
                    note_plane(shadow, shadow->used[i], plane, has_handovers);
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

/* ---- Looking them up ---- */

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

bool sim_has_footprints(void)
{
    return all;
}

void sim_meet_uses(struct sim_region *region, size_t offset, size_t bytes,
                   enum sim_access_kind kind, void (*meet)(const struct sim_meeting *, void *),
                   void *data)
{
    if (!region->attached[SIM_FOOTPRINTS])
        return;
    SIM_EACH_STRETCH (stretch, offset, bytes) {
        const struct list *lists = footprints_in(region, stretch.page)->lists;
        for (enum sort sort = 0; sort < (sim_writes(kind) ? SORTS : READS); sort++) {
            for (const struct footprint *old = lists[sort].first; old; old = old->next) {
                size_t byte;
                if (!overlaps(old, stretch, &byte))
                    continue;
                const bool knows_all = old->has_old_bytes && offset % 64 + bytes <= 64;
                meet(&(struct sim_meeting){&old->use, region, stretch.page * SIM_PAGE_BYTES + byte,
                                           knows_all ? old->old_bytes + offset % 64 : NULL},
                     data);
            }
        }
    }
}

struct search {
    uint64_t allocation;
    const struct sim_use *unfinished;
};

static void look_for_unfinished(const struct sim_meeting *meeting, void *data)
{
    struct search *search = data;
    const struct sim_work *work = meeting->use->work;
    if (!search->unfinished && work->serial != search->allocation && !sim_is_finished(work))
        search->unfinished = meeting->use;
}

void sim_check_unused(struct sim_region *region, uint64_t allocation)
{
    struct search search = {.allocation = allocation};
    sim_meet_uses(region, 0, region->bytes, SIM_WRITE, look_for_unfinished, &search);
    if (search.unfinished)
        sim_report_early_free(region, search.unfinished);
}
