#include "checks/race/parents.h"
#include "checks/race/shadow.h"
#include "core/memory/sites.h"
#include "report/findings.h"

/** What a parent did in one page. */
struct page {
    struct use {
        uint16_t offset, bytes;
        struct sim_set_entry entry;
    } * uses;
    size_t count, capacity;
};

static struct parent {
    const char *name;
    struct sim_lookup pages; /**< By address. */
    const struct sim_snapshot *before;
    bool has_children, has_raced;
} running, *ancestors;
static size_t ancestor_count, ancestor_capacity;

struct sim_snapshot sim_note_child(void)
{
    running.name = sim_grid.launch->name;
    running.has_children = true;
    return sim_take_snapshot();
}

static uintptr_t address_of(const struct sim_shadow *shadow, size_t page)
{
    return (uintptr_t)shadow->region->start + page * SIM_PAGE_BYTES;
}

static void keep_page(const struct sim_shadow *shadow, size_t number)
{
    struct page *page = sim_lookup_item(&running.pages, address_of(shadow, number), sizeof *page);
    const struct sim_shadow_page *cells = &shadow->pages[number];
    for (int plane = 0; plane < SIM_IN_FLIGHT; plane++) {
        const unsigned shift = cells->shifts[plane];
        const size_t count =
            cells->cells[plane] ? sim_cell_count(shadow->region, number, shift) : 0;
        for (size_t cell = 0; cell < count; cell++) {
            const struct sim_set set = sim_records_in(cells->cells[plane][cell]);
            for (unsigned i = 0; i < set.count; i++)
                WW_PUSH(page->uses, page->count, page->capacity,
                        (struct use){(uint16_t)(cell << shift), (uint16_t)(1 << shift),
                                     set.entries[i]});
        }
    }
}

/** The running launch's latest access to the byte that conflicts with one of this kind, or 0. */
static sim_record conflict_with(const struct sim_region *region, size_t offset,
                                enum sim_access_kind kind)
{
    for (int plane = 0; plane < SIM_IN_FLIGHT; plane++) {
        const sim_record mine = sim_latest_in(sim_cell_at(region, offset, plane));
        const enum sim_access_kind own = sim_record_kind(mine);
        if (mine && (sim_writes(own) || sim_writes(kind)) &&
            (sim_is_plain(own) || sim_is_plain(kind)))
            return mine;
    }
    return 0;
}

/** The rank of a thread whose access is not before the child, or -1. */
static int unordered_thread(const struct parent *parent, const struct sim_set_entry *entry)
{
    SIM_EACH_LANE (lane, entry->lanes) {
        const unsigned rank = sim_record_rank(sim_record_in_lane(entry->record, lane));
        if (!sim_snapshot_holds(parent->before, entry->block, rank,
                                sim_record_epoch(entry->record)))
            return (int)rank;
    }
    return -1;
}

static void report(const struct parent *parent, const struct sim_shadow *shadow, size_t offset,
                   sim_record mine, const struct sim_set_entry *theirs, unsigned rank)
{
    const char *address = shadow->region->start + offset;
    const char *first_bytes = shadow->pages[offset / SIM_PAGE_BYTES].first_bytes;
    const enum sim_access_kind kind = sim_record_kind(theirs->record);
    const size_t word = offset & ~(size_t)3, rest = shadow->region->bytes - word;
    const bool agree = sim_writes(kind) && sim_writes(sim_record_kind(mine)) && first_bytes &&
                       memcmp(first_bytes + word % SIM_PAGE_BYTES, shadow->region->start + word,
                              rest < 4 ? rest : 4) == 0;
    struct sim_finding *finding = sim_open_host_finding(SIM_RACE, agree ? SIM_WARNING : SIM_ERROR);
    finding->place = *sim_site_place(sim_record_site(mine));
    finding->paired = true;
    finding->address = address;
    sim_say(finding, "child kernel %s %s %s, which its parent %s may be %s at the same time%s",
            sim_grid.launch->name, sim_verb(sim_record_kind(mine), false),
            sim_element_name(shadow->region, address).text, parent->name,
            sim_writes(kind) ? "writing" : "reading", agree ? " with the same value" : "");
    sim_note(finding, sim_site_place(sim_record_site(theirs->record)),
             "the parent's thread %u of block %u %s it here", rank, theirs->block,
             sim_verb(kind, false));
    sim_note(finding, &sim_grid.place, "the child is launched here");
    if (theirs->block != parent->before->block)
        sim_advise(finding, "a child is not after its parent's other blocks: launch it in "
                            "cudaStreamTailLaunch, which waits for the whole grid");
    else if (rank != parent->before->rank &&
             sim_record_epoch(theirs->record) < parent->before->epoch)
        sim_advise(finding,
                   "a child is after only what its own thread has done or waited for: call "
                   "__syncthreads() before the launch");
    else
        sim_advise(finding, "a parent cannot wait for its child: use __syncthreads() to put this "
                            "before the launch, or move it to a kernel in cudaStreamTailLaunch");
}

static void compare_page(struct parent *parent, const struct sim_shadow *shadow, size_t number)
{
    const struct page *page = sim_lookup_get(&parent->pages, address_of(shadow, number));
    for (size_t i = 0; page && i < page->count && !parent->has_raced; i++) {
        const struct use *use = &page->uses[i];
        const size_t start = number * SIM_PAGE_BYTES + use->offset;
        size_t offset = start;
        sim_record mine = 0;
        while (offset < start + use->bytes && offset < shadow->region->bytes &&
               !(mine = conflict_with(shadow->region, offset, sim_record_kind(use->entry.record))))
            offset++;
        const int rank = mine ? unordered_thread(parent, &use->entry) : -1;
        if ((parent->has_raced = rank >= 0))
            report(parent, shadow, offset, mine, &use->entry, (unsigned)rank);
    }
}

void sim_compare_with_parents(void)
{
    for (const struct sim_shadow *shadow = ancestor_count || running.has_children ? sim_shadows()
                                                                                  : NULL;
         shadow; shadow = shadow->next) {
        for (size_t i = 0; !shadow->region->owner && i < shadow->used_count; i++) {
            for (size_t each = 0; each < ancestor_count; each++)
                if (ancestors[each].before->view)
                    compare_page(&ancestors[each], shadow, shadow->used[i]);
            if (running.has_children)
                keep_page(shadow, shadow->used[i]);
        }
    }
}

void sim_begin_generation(void)
{
    WW_PUSH(ancestors, ancestor_count, ancestor_capacity, running);
    running = (struct parent){0};
}

void sim_descend_by(const struct sim_snapshot *before)
{
    ancestors[ancestor_count - 1].before = before;
}

static void free_page(void *page)
{
    free(((struct page *)page)->uses);
    free(page);
}

void sim_end_generation(void)
{
    sim_lookup_clear(&ancestors[--ancestor_count].pages, free_page);
}
