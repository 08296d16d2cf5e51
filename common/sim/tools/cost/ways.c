#include "tools/cost/ways.h"
#include "core/lookup.h"
#include "tools/cost/divergence.h"

/* The logs may take this much memory, and a few times the size of the device data. */
enum { LOG_BYTES = 56 << 20, LOG_BYTES_PER_DATA_BYTE = 5 };
/* A way or a warp keeps its room from one meeting to the next, unless it has more than this. */
enum { KEPT_EVENTS = 1 << 12, KEPT_ROWS = 1 << 8 };

static const struct sim_event no_event, meeting = {.key = 1};
static struct sim_lookup events;
static struct sim_way *spare_ways;
static size_t logged_bytes;

/* ---- Room ---- */

static void resize_way(struct sim_way *way, size_t capacity)
{
    logged_bytes += (capacity - way->capacity) * sizeof(void *);
    way->events = ww_resize(way->events, way->capacity = capacity, sizeof(void *));
}

static void resize_rows(struct sim_warp_log *warp, size_t capacity)
{
    logged_bytes += (capacity - warp->row_capacity) * sizeof *warp->rows;
    warp->rows = ww_resize(warp->rows, warp->row_capacity = capacity, sizeof *warp->rows);
}

static size_t grown(size_t capacity)
{
    return capacity + capacity / 4 + 16;
}

static void empty_way(struct sim_way *way)
{
    if (!way->capacity || way->capacity > KEPT_EVENTS)
        resize_way(way, grown(0));
    way->events[0] = &no_event;
    way->count = way->replayed = 0;
}

static struct sim_way *add_way(struct sim_warp_log *warp)
{
    struct sim_way *way = spare_ways ? spare_ways : ww_new(1, sizeof *way), **link = &warp->ways;
    spare_ways = way->next;
    *way = (struct sim_way){way->events, .capacity = way->capacity};
    empty_way(way);
    while (*link)
        link = &(*link)->next;
    return *link = way;
}

static void remove_way(struct sim_way **link)
{
    struct sim_way *way = *link;
    *link = way->next;
    sim_free_position(&way->replay.position);
    empty_way(way);
    way->next = spare_ways;
    spare_ways = way;
}

bool sim_logs_are_too_long(void)
{
    return logged_bytes > LOG_BYTES &&
           logged_bytes > LOG_BYTES + LOG_BYTES_PER_DATA_BYTE * sim_allocations().bytes;
}

/* ---- Recording ---- */

/** The way that leaves the lane's where it now is, and starts with @p event. */
static struct sim_way *fork_for(struct sim_warp_log *warp, const struct sim_lane_log *lane,
                                const struct sim_event *event)
{
    struct sim_way *parent = lane->way;
    for (struct sim_way *way = parent->next; way; way = way->next)
        if (way->parent == parent && way->fork == lane->at && way->events[0] == event)
            return way;
    size_t at = lane->at;
    while (at && !parent->events[at - 1]->entered)
        at--;
    struct sim_way *way = add_way(warp);
    way->parent = parent;
    way->fork = lane->at;
    way->first_block = way->last_block =
        at ? parent->events[at - 1]->entered->block : parent->first_block;
    return way;
}

static void append(struct sim_way *way, const struct sim_event *event)
{
    if (way->count + 1 == way->capacity)
        resize_way(way, grown(way->capacity));
    way->events[way->count++] = event;
    way->events[way->count] = &no_event;
    if (!event->entered)
        return;
    // The replay needs to know of every loop that any lane has gone round.
    sim_edge_to(&(struct sim_position){.block = way->last_block}, event->entered->block);
    way->last_block = event->entered->block;
}

static void log_event(const struct sim_thread *thread, const struct sim_event *event)
{
    struct sim_warp_log *warp = sim_log_of(thread);
    struct sim_lane_log *lane = &warp->lanes[sim_lane(thread)];
    if (lane->at < lane->way->count && lane->way->events[lane->at] != event) {
        lane->way = fork_for(warp, lane, event);
        lane->at = 0;
    }
    if (lane->at++ == lane->way->count)
        append(lane->way, event);
}

void sim_log_new_step(struct sim_call call)
{
    const uint64_t key = sim_call_path(sim_current, call);
    struct sim_event *event = sim_lookup_item(&events, key, sizeof *event);
    if (!event->entered)
        *event = (struct sim_event){key, call.pc, .entered = sim_block_tally_at(call)};
    log_event(sim_current, event);
}

static enum sim_operation operation_of(const struct sim_access *access)
{
    const bool shared = access->region->space == SIMCC_SHARED;
    if (access->region->space == SIMCC_CONSTANT)
        return SIM_CONSTANT_LOAD;
    if (sim_is_atomic(access->kind))
        return shared ? SIM_SHARED_ATOMIC : SIM_GLOBAL_ATOMIC;
    if (sim_writes(access->kind))
        return shared ? SIM_SHARED_STORE : SIM_GLOBAL_STORE;
    return shared ? SIM_SHARED_LOAD : SIM_GLOBAL_LOAD;
}

/** As far as the array's type tells. The arithmetic tells better, where a thread is followed. */
static enum sim_atomic_class atomic_class_of(const struct sim_access *access)
{
    if (access->operation == SIMCC_ATOMIC_COMPARE_SWAP)
        return SIM_ATOMIC_SWAP;
    if (access->operation != SIMCC_ATOMIC_ADD ||
        sim_element_at(access->region, access->offset).type != SIMCC_FLOAT)
        return SIM_ATOMIC_INTEGER;
    return access->bytes == sizeof(double) ? SIM_ATOMIC_DOUBLE : SIM_ATOMIC_FLOAT;
}

/** Whether the lane's access before this one, which it has just logged, was of the same word. */
static bool reads_again(const struct sim_lane_log *lane, const struct sim_access *access)
{
    if (lane->last_end != access->offset + access->bytes)
        return false;
    const struct sim_way *way = lane->way;
    for (size_t at = lane->at - 1; way; at = way->fork, way = way->parent)
        while (at-- > 0)
            if (way->events[at]->tally && way->events[at]->tally->operation != SIM_CONSTANT_LOAD)
                return way->events[at]->region == access->region;
    return true;
}

void sim_log_new_access(const struct sim_access *access)
{
    struct sim_warp_log *warp = sim_log_of(sim_current);
    struct sim_lane_log *lane = &warp->lanes[sim_lane(sim_current)];
    const uint64_t key = sim_access_key(lane, access);
    struct sim_event *event = sim_lookup_item(&events, key, sizeof *event);
    if (!event->tally) {
        *event = (struct sim_event){
            .key = key,
            .pc = access->call.pc,
            .tally = sim_tally_at(sim_current, access->call, operation_of(access)),
            .region = access->region,
            .bytes = access->bytes,
            .high_offset = access->offset - (uint32_t)access->offset,
            .kind = access->kind,
            .field_gap = sim_field_gap(lane, access),
        };
        event->tally->fate.atomic_class = atomic_class_of(access);
    }
    log_event(sim_current, event);
    if (access->waits && lane->at == lane->way->count && lane->way->last_block &&
        reads_again(lane, access)) {
        event->tally->waits = true;
        sim_note_wait_in(lane->way->last_block);
    }
    if (lane->row == warp->row_capacity)
        resize_rows(warp, grown(warp->row_capacity));
    sim_log_offset(warp, lane, access);
}

void sim_log_meeting(const struct sim_thread *thread)
{
    log_event(thread, &meeting);
}

void sim_forget_events(void)
{
    sim_lookup_clear(&events, free);
}

/* ---- From one meeting to the next ---- */

void sim_begin_log(struct sim_warp_log *warp, struct sim_counted_block *block,
                   const struct sim_thread *threads)
{
    *warp = (struct sim_warp_log){.threads = threads, .block = block};
    struct sim_way *way = add_way(warp);
    way->lanes = sim_warp_of(threads)->live;
    SIM_EACH_LANE (lane, way->lanes)
        warp->lanes[lane].way = way;
}

void sim_end_log(struct sim_warp_log *warp)
{
    while (warp->ways)
        remove_way(&warp->ways);
    logged_bytes -= warp->row_capacity * sizeof *warp->rows;
    free(warp->rows);
    warp->rows = NULL;
    warp->row_capacity = 0;
}

void sim_end_ways(struct sim_warp_log *warp)
{
    unsigned lanes = 0;
    for (struct sim_way *way = warp->ways; way; way = way->next) {
        lanes |= way->lanes;
        way->lanes = 0;
    }
    SIM_EACH_LANE (number, lanes) {
        struct sim_lane_log *lane = &warp->lanes[number];
        if (lane->at < lane->way->count)
            lane->way = fork_for(warp, lane, &no_event);
        for (struct sim_way *way = lane->way; way; way = way->parent)
            way->lanes |= 1U << number;
    }
}

void sim_restart_ways(struct sim_warp_log *warp)
{
    for (struct sim_way **link = &warp->ways, *way; (way = *link);) {
        const struct sim_position *position = &way->replay.position;
        struct sim_way *same = warp->ways;
        while (same->replay.position.block != position->block ||
               same->replay.position.key != position->key)
            same = same->next;
        way->lanes &= sim_warp_of(warp->threads)->live;
        same->lanes |= way->lanes;
        SIM_EACH_LANE (lane, way->lanes)
            warp->lanes[lane] = (struct sim_lane_log){.way = same};
        if (same != way || !way->lanes) {
            remove_way(link);
            continue;
        }
        empty_way(way);
        way->parent = NULL;
        way->first_block = way->last_block = position->block;
        way->replay.row = 0;
        link = &way->next;
    }
    if (!warp->ways)
        sim_end_log(warp);
    else if (warp->row_capacity > KEPT_ROWS)
        resize_rows(warp, KEPT_ROWS);
}

void sim_drop_replayed(struct sim_warp_log *warp)
{
    struct sim_way *way = warp->ways;
    size_t rows = 0;
    SIM_EACH_LANE (number, way->lanes) {
        struct sim_lane_log *lane = &warp->lanes[number];
        lane->at -= (unsigned)way->replayed;
        lane->row -= (unsigned)way->replay.row;
        rows = lane->row > rows ? lane->row : rows;
    }
    if (rows)
        memmove(warp->rows, warp->rows + way->replay.row, rows * sizeof *warp->rows);
    resize_rows(warp, grown(rows));
    way->count -= way->replayed;
    memmove(way->events, way->events + way->replayed, (way->count + 1) * sizeof(void *));
    resize_way(way, grown(way->count));
    way->first_block = way->replay.position.block;
    way->replayed = way->replay.row = 0;
}
