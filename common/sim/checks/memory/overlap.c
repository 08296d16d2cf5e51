/** @file
 *  Two `extern __shared__` arrays that a kernel uses as if they were apart: it stores a value
 *  through one name, replaces it unseen through the other, and then wants it back.
 *
 *  The address does not tell the names apart, so simcc/rewrite/extern_names.c announces each
 *  subscript. Every block does much the same, so one block of a launch is watched. */
#include "core/lookup.h"
#include "core/memory/sites.h"
#include "report/findings.h"
#include "simcc/locals.h"

enum {
    UNKNOWN, /* The name behind a pointer. */
    MOST_NAMES = 8,
    MOST_PENDING = 4,
    FIRST_LAUNCHES = 8, /* Of each kernel. After these, only the 16th, 32nd and so on. */
    PATIENCE = 1 << 16  /* Subscripts, after which a block with one name is left alone. */
};

/** One byte of the dynamic shared memory. */
struct cell {
    uint8_t writer, readers; /**< A name, and a bit for each name since then. */
    uint8_t victim;          /**< The name whose value was replaced, if any. */
    bool was_wasted;         /**< That value had never been read. */
    bool was_zero;
    uint16_t write_site, victim_site, culprit_site;
    uint8_t culprit;
};

static struct {
    bool is_wanted;
    const struct sim_block *block;
    const struct sim_region *region;
    struct cell *cells;
    unsigned subscripts, name_count;
    struct name {
        const char *text;
        size_t element_bytes;
        bool is_unread, is_reported;
    } names[MOST_NAMES];
    /** Each thread's latest subscripts, newest first, whose accesses may be yet to come. */
    struct subscript {
        const char *start;
        uint8_t name;
        bool is_read, is_written;
    } (*pending)[MOST_PENDING];
} watch;

static void stop_watching(void)
{
    sim_grid.detours &= ~SIM_NAMES_WATCHED;
    free(watch.cells);
    free(watch.pending);
    watch.block = NULL;
}

static uint8_t number_of(const char *text, size_t element_bytes)
{
    for (unsigned name = UNKNOWN + 1; name < MOST_NAMES; name++) {
        if (name > watch.name_count)
            watch.names[++watch.name_count] = (struct name){text, .is_unread = true};
        if (strcmp(watch.names[name].text, text) == 0) {
            watch.names[name].element_bytes = element_bytes;
            return (uint8_t)name;
        }
    }
    return UNKNOWN;
}

void simcc_subscript(const char *name, const volatile void *element, size_t bytes)
{
    if (!sim_current || sim_is_unchecked() || sim_is_rehearsing() || sim_is_on_trial())
        return;
    if (watch.is_wanted) {
        watch = (__typeof__(watch)){
            .block = sim_current->block,
            .cells = ww_new(sim_grid.launch->shared_bytes + 1, sizeof *watch.cells),
            .pending = ww_new(sim_grid.threads, sizeof *watch.pending)};
        sim_grid.detours |= SIM_NAMES_WATCHED;
    }
    if (sim_current->block != watch.block)
        return;
    struct subscript *pending = watch.pending[sim_current->rank];
    memmove(pending + 1, pending, (MOST_PENDING - 1) * sizeof *pending);
    *pending = (struct subscript){(const char *)element, .name = number_of(name, bytes)};
    if (++watch.subscripts == PATIENCE && watch.name_count == 1)
        stop_watching();
}

/** A subscript serves for one read and one write, as in `a[i] += 1`, and then an older one does. */
static uint8_t name_behind(const struct sim_access *access)
{
    struct subscript *pending = watch.pending[sim_current->rank], *updated = NULL;
    const bool writes = sim_writes(access->kind);
    for (struct subscript *each = pending; each < pending + MOST_PENDING; each++) {
        if ((uintptr_t)sim_address_of(access) - (uintptr_t)each->start >=
                watch.names[each->name].element_bytes ||
            each->is_written)
            continue;
        if (!each->is_read) {
            *(writes ? &each->is_written : &each->is_read) = true;
            return each->name;
        }
        updated = writes && each == pending ? each : updated;
    }
    if (updated)
        updated->is_written = true;
    return updated ? updated->name : UNKNOWN;
}

static struct ww_phrase element_of(uint8_t name, size_t offset)
{
    return ww_phrase("%s[%zu]", watch.names[name].text, offset / watch.names[name].element_bytes);
}

static void report(const struct cell *cell, const struct sim_access *read, size_t offset)
{
    struct name *culprit = &watch.names[cell->culprit];
    if (culprit->is_reported)
        return;
    culprit->is_reported = true;
    struct sim_finding *finding = sim_open_finding(SIM_OVERLAP, SIM_ERROR, read->call);
    if (!finding)
        return;
    const struct ww_phrase lost = element_of(cell->victim, offset);
    sim_say(finding, "this write to %s replaces %s, since both are the same memory",
            element_of(cell->culprit, offset).text, lost.text);
    sim_note(finding, sim_site_place(cell->victim_site), "%s was written here", lost.text);
    sim_note(finding, &finding->place, "and it is read here");
    finding->place = *sim_site_place(cell->culprit_site);
    sim_advise(finding,
               "all extern __shared__ arrays start at the same address: declare only %s, make %s a "
               "pointer to just past its end, and give the launch the bytes of both",
               watch.names[cell->victim].text, culprit->text);
    finding->cause = &watch;
    // A name that is only written is a way to fill the other one.
    finding->excuse = &culprit->is_unread;
}

static void read_cell(struct cell *cell, uint8_t name, const struct sim_access *read, size_t offset)
{
    watch.names[name ? name : cell->writer].is_unread = false;
    cell->readers |= (uint8_t)(1U << name);
    // Through a pointer, only a value that was stored for nothing shows the mistake.
    if (cell->victim && (name ? name == cell->victim : cell->was_wasted && !cell->was_zero))
        report(cell, read, offset);
}

static void write_cell(struct cell *cell, uint8_t name, const struct sim_access *write,
                       bool was_zero)
{
    const bool has_seen = cell->readers >> name & 1;
    if (name && cell->writer && name != cell->writer && !has_seen) {
        *cell = (struct cell){.victim = cell->writer,
                              .was_wasted = !cell->readers,
                              .was_zero = was_zero,
                              .victim_site = cell->write_site,
                              .culprit_site = (uint16_t)write->site,
                              .culprit = name};
    } else if (!name || name == cell->victim || (has_seen && !cell->was_wasted)) {
        cell->victim = UNKNOWN; // What is computed in place may be a result for the other name.
    }
    cell->writer = name;
    cell->readers = 0;
    cell->write_site = (uint16_t)write->site;
}

static void check_access(const struct sim_access *access)
{
    const struct sim_region *region = access->region;
    if (!watch.block || region->owner != watch.block || region->variable->bytes)
        return;
    watch.region = region;
    const uint8_t name = name_behind(access);
    bool is_zero = true;
    for (size_t at = 0; at < access->bytes; at++)
        is_zero &= !sim_address_of(access)[at];
    for (size_t at = access->offset; at < access->offset + access->bytes; at++) {
        if (!sim_only_stores(access))
            read_cell(&watch.cells[at], name, access, at);
        if (sim_writes(access->kind))
            write_cell(&watch.cells[at], name, access, is_zero);
    }
}

/** Threads that mean different arrays race for the same bytes, and no barrier would cure that. */
static void excuse_races(void)
{
    static const bool always = true;
    size_t count;
    struct sim_finding *const *findings = sim_findings(&count);
    bool overlaps = false;
    for (size_t i = 0; i < count; i++)
        overlaps |= findings[i]->kind == SIM_OVERLAP && !findings[i]->dropped;
    for (size_t i = 0; overlaps && i < count; i++)
        if (findings[i]->kind == SIM_RACE &&
            sim_region_holds(watch.region, findings[i]->address, 1))
            findings[i]->excuse = &always;
}

static void end_block(struct sim_block *block)
{
    if (block != watch.block)
        return;
    excuse_races();
    stop_watching();
}

static bool begin_launch(void)
{
    static struct sim_lookup launches;
    uint64_t *number =
        sim_lookup_item(&launches, (uintptr_t)sim_grid.launch->kernel, sizeof *number);
    ++*number;
    watch.is_wanted =
        sim_grid.launch->shared_bytes && (*number <= FIRST_LAUNCHES || !(*number & (*number - 1)));
    return watch.is_wanted;
}

const struct sim_listener sim_overlap_listener = {.begin_launch = begin_launch,
                                                  .end_block = end_block,
                                                  .access = check_access,
                                                  .has_shortcut = true};
