#include "tools/cost/caches.h"
#include "core/lookup.h"
#include <math.h>

enum { LINE_BITS = 17, MOST_REMEMBERED = 32 };

/** A line that a block has touched. Its masks have a bit for each sector. */
struct line {
    uint32_t tag;   /* Tells its launch, block and address. */
    uint32_t clock; /* Of the warp that touched it last: how many lines that one had come to. */
    unsigned char warp, loaded, stored;
};

static struct {
    struct sim_caches card;
    double l1_lines;
    unsigned blocks_per_sm, warps_per_sm, sms;
    struct sim_footprint *footprints;
    struct line *lines; /* A line that loses its place here counts as new when it comes back. */
} launch;

/** What has passed through L2, latest first. */
static struct stay {
    uintptr_t start, end;
    double bytes; /* Those between that were touched. */
} stays[MOST_REMEMBERED];

/* ---- L1 ---- */

void sim_begin_caches(struct sim_caches card, size_t shared_bytes)
{
    const unsigned warps = (sim_grid.threads + SIM_WARP_SIZE - 1) / SIM_WARP_SIZE;
    const double shared = (double)shared_bytes;
    const double room = fmin(card.threads_per_sm / (double)(warps * SIM_WARP_SIZE),
                             fmin(card.blocks_per_sm, (double)card.l1_bytes / (shared + 1)));
    const double blocks = fmax(1, fmin(floor(room), ceil((double)sim_grid.blocks / card.sms)));
    const double l1_bytes = (double)card.l1_bytes;
    launch.card = card;
    launch.l1_lines = fmax(l1_bytes / 8, l1_bytes - blocks * shared) / SIM_LINE_BYTES;
    launch.blocks_per_sm = (unsigned)blocks;
    launch.warps_per_sm = launch.blocks_per_sm * warps;
    launch.sms = sim_grid.blocks < card.sms ? (unsigned)sim_grid.blocks : card.sms;
    if (!launch.lines)
        launch.lines = ww_new(1 << LINE_BITS, sizeof *launch.lines);
}

static struct sim_footprint *footprint_of(const struct sim_region *region)
{
    struct sim_footprint **link = &launch.footprints;
    unsigned number = 1;
    for (; *link && (*link)->region != region; link = &(*link)->next)
        number++;
    if (!*link) {
        *link = ww_new(1, sizeof **link);
        **link = (struct sim_footprint){region, number, .lowest = SIZE_MAX};
    }
    return *link;
}

/** The chance that L1 has lost a line, when @p lines others have come in since. */
static double l1_loss(double lines)
{
    const double fitting = launch.l1_lines / lines;
    return fitting >= 1 ? 0 : 1 - fitting * fitting;
}

/** The share of @p bytes, used over and over, that L2 loses. Its sets fill unevenly. */
static double l2_loss(double bytes)
{
    return fmin(1, fmax(0, 2 * (bytes / (double)launch.card.l2_bytes - 0.75)));
}

/** How many lines one SM has brought in since @p line was last touched. */
static double distance_to(const struct line *line, const struct sim_warp_log *warp)
{
    const double by_warp = fabs((double)warp->clock - line->clock) * launch.warps_per_sm;
    return fmin(by_warp, (double)warp->block->lines_touched * launch.blocks_per_sm);
}

/** Memory gives a sector together with its partner. */
static unsigned in_pairs(unsigned sectors)
{
    return sectors | (sectors & 5) << 1 | (sectors & 10) >> 1;
}

double sim_touch_line(struct sim_warp_log *warp, const struct sim_request *request, size_t offset,
                      unsigned sectors)
{
    struct sim_measures *measures = &request->tally->measures;
    if (!measures->footprint || measures->footprint->region != request->region)
        measures->footprint = footprint_of(request->region);
    struct sim_footprint *footprint = measures->footprint;
    const size_t first = offset + SIM_SECTOR_BYTES * (size_t)__builtin_ctz(sectors);
    const size_t last = offset + SIM_SECTOR_BYTES * (size_t)(31 - __builtin_clz(sectors));
    footprint->lowest = first < footprint->lowest ? first : footprint->lowest;
    footprint->highest = last > footprint->highest ? last : footprint->highest;

    const uint64_t key = sim_mix(warp->threads->block->rank << 16 | footprint->number, offset);
    struct line *line = &launch.lines[key >> (64 - LINE_BITS)];
    const unsigned char me = (unsigned char)(warp->threads->rank / SIM_WARP_SIZE);
    const uint32_t tag = (uint32_t)(key + sim_grid.serial);
    const bool is_new = line->tag != tag;
    if (is_new)
        *line = (struct line){tag, .clock = warp->clock};
    const double distance = distance_to(line, warp);
    const double lost = distance ? l1_loss(distance) : 0;
    warp->block->lines_touched += is_new;
    warp->clock += is_new || line->warp != me || lost > 0.5;
    line->clock = warp->clock;
    line->warp = me;

    // Stores and atomics go through to L2, and so do volatile loads.
    const bool loads = request->tally->operation == SIM_GLOBAL_LOAD;
    const double miss = loads && request->is_plain ? lost : 1;
    const unsigned before = line->stored | (loads ? line->loaded : 0);
    const int fresh = __builtin_popcount(sectors & ~before);
    const int first_sectors =
        loads ? __builtin_popcount(in_pairs(sectors & ~before) & ~in_pairs(line->loaded)) : fresh;
    const int known = __builtin_popcount(sectors) - fresh;
    *(loads ? &line->loaded : &line->stored) |= (unsigned char)sectors;

    const double weight = (double)warp->block->weights.measured;
    measures->first_sectors += weight * first_sectors;
    measures->first_lines += weight * !before;
    measures->far_sectors += weight * known * l2_loss(distance * launch.sms * SIM_LINE_BYTES);
    measures->traffic.l2_sectors += weight * (fresh + known * miss);
    measures->traffic.l2_lines += weight * (fresh ? 1 : miss);
    return fresh ? 1 : miss;
}

/* ---- L2 ---- */

static void remember(struct stay latest)
{
    // It takes the place of one that it covers, or else of the oldest.
    size_t at = 0;
    while (at < MOST_REMEMBERED - 1 &&
           !(stays[at].start >= latest.start && stays[at].end <= latest.end))
        at++;
    memmove(stays + 1, stays, at * sizeof *stays);
    stays[0] = latest;
}

void sim_leave_in_l2(const void *start, size_t bytes)
{
    remember((struct stay){(uintptr_t)start, (uintptr_t)start + bytes, (double)bytes});
}

static double span_sectors(const struct sim_footprint *footprint)
{
    return (double)(footprint->highest - footprint->lowest) / SIM_SECTOR_BYTES + 1;
}

static struct stay stay_of(const struct sim_footprint *footprint)
{
    const struct sim_region *region = footprint->region;
    const size_t end = footprint->highest + SIM_SECTOR_BYTES;
    return (struct stay){(uintptr_t)region->start + footprint->lowest,
                         (uintptr_t)region->start + (end < region->bytes ? end : region->bytes),
                         SIM_SECTOR_BYTES * fmin(span_sectors(footprint),
                                                 fmax(footprint->loaded, footprint->stored))};
}

/** The share of @p part that lies within @p other. */
static double share_within(struct stay part, struct stay other)
{
    const uintptr_t start = part.start > other.start ? part.start : other.start;
    const uintptr_t end = part.end < other.end ? part.end : other.end;
    return start < end ? (double)(end - start) / (double)(part.end - part.start) : 0;
}

/** The share of @p wanted that L2 still holds when a launch of @p launch_bytes comes to it. */
static double share_in_l2(struct stay wanted, double launch_bytes)
{
    double since = launch_bytes, found = 0, kept = 0;
    for (const struct stay *stay = stays; stay < stays + MOST_REMEMBERED && stay->end; stay++) {
        double used_again = 0;
        for (const struct sim_footprint *each = launch.footprints; each; each = each->next)
            used_again += share_within(*stay, stay_of(each));
        since += stay->bytes * fmax(0, 1 - used_again);
        const double share = fmin(1 - found, share_within(wanted, *stay));
        found += share;
        kept += share * (1 - l2_loss(since));
    }
    return kept;
}

/** Blocks that run on one SM share what its L1 holds, such as a small table. */
static void share_l1(struct sim_measures *measures)
{
    const struct sim_footprint *footprint = measures->footprint;
    const double span = span_sectors(footprint);
    const double held = fmin(1, launch.l1_lines / 2 * SIM_LINE_BYTES / SIM_SECTOR_BYTES / span);
    const double needed = fmin(1, span * launch.sms / footprint->l2_loaded);
    const double share = footprint->stored ? 1 : held * needed + (1 - held);
    measures->traffic.l2_sectors *= share;
    measures->traffic.l2_lines *= share;
    measures->l2_requests *= share;
}

static void settle(struct sim_tally *tally, double launch_bytes)
{
    struct sim_measures *measures = &tally->measures;
    const struct sim_footprint *footprint = measures->footprint;
    const bool loads = tally->operation == SIM_GLOBAL_LOAD;
    const double touched = loads ? footprint->loaded : footprint->stored;
    const struct stay stay = stay_of(footprint);
    const double different = fmin(span_sectors(footprint), touched);
    const double first = touched ? measures->first_sectors * different / touched : 0;
    // Blocks that share a sector run at about the same time, unless each lane goes its own way.
    const double scatter = (double)measures->scatter;
    const double roamed = measures->traffic.bytes < measures->traffic.lines * SIM_SECTOR_BYTES / 2
                              ? fmin(scatter, stay.bytes)
                              : 0;
    const double again = (measures->first_sectors - first) *
                         fmax(0, 1 - (double)launch.card.l2_bytes / (roamed + 1));
    const double absent = first * (1 - share_in_l2(stay, launch_bytes));
    const double far = measures->far_sectors * l2_loss(launch_bytes) + again;
    if (loads) {
        share_l1(measures);
        measures->traffic.memory_sectors = absent + far;
    } else {
        // A sector that is never filled has to be read before it is written back.
        const bool reads = tally->operation == SIM_GLOBAL_ATOMIC ||
                           footprint->stored_bytes < different * SIM_SECTOR_BYTES * 0.75;
        measures->traffic.memory_sectors = first * l2_loss(launch_bytes) + far * 2 + reads * absent;
    }
    const double lines = fmin(footprint->lines, span_sectors(footprint) / 4 + 1);
    const double per_line = stay.bytes / SIM_SECTOR_BYTES / lines;
    const double lost = fmin(measures->traffic.memory_sectors, far);
    measures->traffic.memory_lines = (measures->traffic.memory_sectors - lost) / fmax(1, per_line) +
                                     lost * measures->traffic.lines / measures->traffic.sectors;
}

void sim_settle_caches(void)
{
    for (const struct sim_tally *tally = sim_tallies(); tally; tally = tally->next) {
        const struct sim_measures *measures = &tally->measures;
        struct sim_footprint *footprint = measures->footprint;
        if (!footprint)
            continue;
        footprint->lines += measures->first_lines;
        if (tally->operation == SIM_GLOBAL_LOAD) {
            footprint->loaded += measures->first_sectors;
            footprint->l2_loaded += measures->traffic.l2_sectors;
        } else {
            footprint->stored += measures->first_sectors;
            footprint->stored_bytes += measures->traffic.bytes;
        }
    }
    double launch_bytes = 0;
    for (const struct sim_footprint *each = launch.footprints; each; each = each->next)
        launch_bytes += stay_of(each).bytes;
    for (struct sim_tally *tally = sim_tallies(); tally; tally = tally->next)
        if (tally->measures.footprint)
            settle(tally, launch_bytes);
    for (const struct sim_footprint *each = launch.footprints; each; each = each->next)
        remember(stay_of(each));
}

void sim_forget_footprints(void)
{
    for (struct sim_footprint *next; launch.footprints; launch.footprints = next) {
        next = launch.footprints->next;
        free(launch.footprints);
    }
}
