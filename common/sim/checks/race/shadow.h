/** @file
 *  Who has touched each byte of device memory in this launch.
 *
 *  A region's shadow is cut into pages. A page has a plane for each sort of access, which costs
 *  nothing until it is used. A plane has a cell for every 16 bytes, and is split finer, down to
 *  single bytes, only when a smaller access needs it. */
#pragma once
#include "checks/race/record.h"

enum sim_plane {
    SIM_WRITES,         /**< The latest plain or volatile write. */
    SIM_READS,          /**< Plain ones. */
    SIM_ATOMICS,        /**< Atomic writes since that write. */
    SIM_STRONG_READS,   /**< Volatile and atomic reads that take what they find. */
    SIM_WAITS,          /**< Those that wait. */
    SIM_IN_FLIGHT,      /**< Asynchronous copies that nobody has waited for. */
    SIM_NARROW_ATOMICS, /**< Atomic writes of a small scope again, where no others replace them. */
    SIM_PLANE_COUNT
};
enum { SIM_PAGE_BYTES = 4096, SIM_SET_SIZE = 6 };

/** A cell is 0, a record, or the number of a set of records above these two bits. */
typedef uint64_t sim_cell;
enum { SIM_IS_SET = 1, SIM_SPANS_BLOCKS = 2 };

/** Accesses that are not ordered among themselves, such as reads by many threads. */
struct sim_set {
    unsigned count, next_spare;
    sim_cell *cell; /**< The cell that refers to it, or null. */
    struct sim_set_entry {
        sim_record record; /**< Of the lane that came last. */
        unsigned lanes;    /**< Every lane of that warp that made the same access. */
        uint32_t block;
    } entries[SIM_SET_SIZE]; /**< Oldest first. */
};

extern struct sim_set sim_sets[];

static inline struct sim_set *sim_set_in(sim_cell cell)
{
    return cell & SIM_IS_SET ? &sim_sets[cell >> 2] : NULL;
}

static inline struct sim_set_entry sim_entry_of(sim_record record)
{
    return (struct sim_set_entry){record, 1U << sim_record_rank(record) % SIM_WARP_SIZE,
                                  sim_record_block(record)};
}

/** The cell's records as a set, whether it holds one or several. */
struct sim_set sim_records_in(sim_cell cell);

/** The cell's latest record, or 0. */
static inline sim_record sim_latest_in(sim_cell cell)
{
    const struct sim_set *set = sim_set_in(cell);
    return set ? set->entries[set->count - 1].record : cell;
}

/** The usual ways to add to a set, as when many threads read one word between two barriers.
 *  Returns false if only sim_add_to_cell() can do it. */
static inline __attribute__((always_inline)) bool sim_add_like_latest(struct sim_set *set,
                                                                      sim_record record,
                                                                      const struct sim_thread *self,
                                                                      bool shared)
{
    const uint64_t lane_bits = (uint64_t)(SIM_WARP_SIZE - 1) << SIM_RANK_SHIFT;
    const uint64_t rank_bits = (uint64_t)(SIM_MAX_THREADS - 1) << SIM_RANK_SHIFT;
    struct sim_set_entry *latest = &set->entries[set->count - 1];
    const uint64_t difference = latest->record ^ record;
    if (!(difference & ~lane_bits)) {
        latest->record = record;
        latest->lanes |= 1U << sim_lane(self);
        return true;
    }
    if (difference >> 32) { // Another epoch.
        if (!shared || sim_record_epoch(latest->record) >= sim_order_of(self->block)->barrier_epoch)
            return false;
        set->count = 1;
        latest = set->entries;
    } else if (!(difference & rank_bits) && latest->lanes == 1U << sim_lane(self)) {
        // This thread has come to it again, somewhere else.
    } else if (set->count < SIM_SET_SIZE) {
        latest = &set->entries[set->count++];
    } else if ((difference & ~rank_bits) && (difference & rank_bits & ~lane_bits)) {
        return false; // A full set gives up its latest entry only to one that is much like it.
    }
    *latest = (struct sim_set_entry){record, 1U << sim_lane(self), (uint32_t)self->block->rank};
    return true;
}

struct sim_shadow_page {
    sim_cell *cells[SIM_PLANE_COUNT];
    uint8_t shifts[SIM_PLANE_COUNT]; /**< A cell stands for 1 << shift bytes. */
    bool unusual;                    /**< It has more planes than the first two. */
    bool is_used;
    unsigned overwrites; /**< Writes to single bytes that had been read. */
    char *first_bytes;   /**< Of global memory, before the launch changed it; or null. */
};

static inline bool sim_is_changed(const struct sim_shadow_page *page)
{
    return page->cells[SIM_WRITES] || page->cells[SIM_ATOMICS];
}

/** See windows.h. */
struct sim_read_log {
    uint64_t *reads;
    size_t count, capacity;
    size_t room; /**< The capacity while reads may be added, and otherwise 0. */
    uint32_t epoch;
};

struct sim_shadow {
    struct sim_shadow *next, **link;
    struct sim_region *region;
    uint32_t last_change; /**< The epoch of the latest access that was no plain read. */
    struct sim_read_log log;
    /** The numbers of the pages that have had a plane. A small launch may use few of many. */
    size_t *used, used_count, used_capacity;
    struct sim_shadow_page pages[];
};

static inline struct sim_shadow *sim_shadow_of(const struct sim_region *region)
{
    return region->attached[SIM_SHADOW];
}

/** The first of the shadows that exist. */
const struct sim_shadow *sim_shadows(void);

static inline size_t sim_page_count(const struct sim_region *region)
{
    return (region->bytes + SIM_PAGE_BYTES - 1) / SIM_PAGE_BYTES;
}

size_t sim_cell_count(const struct sim_region *region, size_t page, unsigned shift);

/** The cell for one byte of a region that has a shadow. */
static inline sim_cell sim_cell_at(const struct sim_region *region, size_t offset,
                                   enum sim_plane plane)
{
    const struct sim_shadow_page *page = &sim_shadow_of(region)->pages[offset / SIM_PAGE_BYTES];
    return page->cells[plane] ? page->cells[plane][offset % SIM_PAGE_BYTES >> page->shifts[plane]]
                              : 0;
}

/** The part of an access that lies in one page. */
struct sim_stretch {
    size_t page, from, to;
};

/** Runs the statement that follows for each stretch of @p bytes bytes from @p offset on. */
#define SIM_EACH_STRETCH(stretch, offset, bytes)                                                   \
    for (struct sim_stretch stretch = sim_stretch_at(offset, (offset) + (bytes));                  \
         (stretch).from < (stretch).to;                                                            \
         (stretch) = sim_stretch_at(((stretch).page + 1) * SIM_PAGE_BYTES, (offset) + (bytes)))

static inline struct sim_stretch sim_stretch_at(size_t offset, size_t end)
{
    const size_t page = offset / SIM_PAGE_BYTES, start = page * SIM_PAGE_BYTES;
    const size_t rest = end > start ? end - start : 0;
    return (struct sim_stretch){page, offset - start,
                                rest < SIM_PAGE_BYTES ? rest : SIM_PAGE_BYTES};
}

/** The largest cells that a stretch fills exactly. */
static inline unsigned sim_shift_for(struct sim_stretch stretch)
{
    return (unsigned)__builtin_ctzll(stretch.from | stretch.to | 16);
}

/** Whether recording the stretch adds a plane to a page that has some, or splits one. */
static inline bool sim_changes_planes(const struct sim_shadow_page *page,
                                      struct sim_stretch stretch, enum sim_plane plane)
{
    return page->cells[plane] ? page->shifts[plane] > sim_shift_for(stretch)
                              : page->cells[SIM_WRITES] || page->cells[SIM_READS];
}

void sim_new_shadow(struct sim_region *region);
/** Records an access by a thread of the running block in each cell of the stretch. */
void sim_record_stretch(struct sim_region *region, struct sim_stretch stretch, enum sim_plane plane,
                        sim_record record);
/** Adds an access by sim_current to a cell that holds others. @p shared is its memory's space. */
void sim_add_to_cell(sim_cell *cell, sim_record record, bool shared);
void sim_clear_cell(sim_cell *cell);
/** Frees a plane of reads once writes have cleared all of it, as an update in place does. */
void sim_note_overwrite(struct sim_region *region, size_t page);

void sim_drop_shadow(struct sim_region *region);
/** Everything so far is ordered before everything to come. */
void sim_forget_accesses(void);
