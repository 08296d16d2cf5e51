#include "tools/cost/replay.h"
#include "core/lookup.h"
#include "tools/cost/cost_requests.h"
#include "tools/cost/paths.h"

enum { WIDEST_ACCESS = 16 };

/** One stretch of one way, in which its lanes do not change. */
struct stretch {
    struct sim_warp_log *warp;
    struct sim_replay *replay;
    unsigned lanes;
    bool is_whole; /* No other lane does any of it. */
    bool is_last;  /* No other lane has yet to do any of it. */
};

/* What some lanes have done and others may join. Each is found by its key, as 1 + its index. */
static struct {
    struct sim_lookup numbers;
    struct sim_request *requests;
    struct sim_visit *visits;
    size_t request_count, request_capacity, visit_count, visit_capacity;
} open;

/* ---- Gathering ---- */

static bool may_have_company(const struct stretch *stretch)
{
    return !stretch->is_whole && (!stretch->is_last || open.numbers.count);
}

static uint64_t key_in_lap(const struct stretch *stretch, struct sim_basic_block *block,
                           uint64_t what)
{
    struct sim_position position = stretch->replay->position;
    position.block = block;
    return sim_mix(sim_iteration_key(&position), what);
}

static size_t number_of(uint64_t key)
{
    return (uintptr_t)sim_lookup_get(&open.numbers, key);
}

static void give_number(uint64_t key, size_t number)
{
    sim_lookup_put(&open.numbers, key, (void *)number); // NOLINT(performance-no-int-to-ptr)
}

static void join_visit(const struct stretch *stretch, struct sim_visit part)
{
    if (may_have_company(stretch)) {
        const uint64_t key = key_in_lap(stretch, part.tally->block, (uintptr_t)part.tally);
        const size_t number = number_of(key);
        if (number) {
            struct sim_visit *whole = &open.visits[number - 1];
            whole->lanes |= part.lanes;
            whole->splits |= whole->next && part.next && whole->next != part.next;
            whole->next = part.next ? part.next : whole->next;
            whole->starts_lap |= part.starts_lap;
            return;
        }
        if (!stretch->is_last) {
            WW_PUSH(open.visits, open.visit_count, open.visit_capacity, part);
            give_number(key, open.visit_count);
            return;
        }
    }
    sim_count_visit(stretch->warp, &part);
}

static void join_request(const struct stretch *stretch, const struct sim_request *part,
                         struct sim_basic_block *block, size_t piece)
{
    if (may_have_company(stretch)) {
        const uint64_t what = sim_mix((uintptr_t)part->tally, 2 * piece + part->lane_bytes);
        const uint64_t key = key_in_lap(stretch, block, what);
        const size_t number = number_of(key);
        if (number && !(open.requests[number - 1].lanes & part->lanes)) {
            struct sim_request *whole = &open.requests[number - 1];
            SIM_EACH_LANE (lane, part->lanes)
                whole->addresses[lane] = part->addresses[lane];
            whole->lanes |= part->lanes;
            whole->repeating_lanes |= part->repeating_lanes;
            return;
        }
        if (!stretch->is_last) {
            WW_PUSH(open.requests, open.request_count, open.request_capacity, *part);
            give_number(key, open.request_count);
            return;
        }
    }
    sim_count_request(stretch->warp, part);
}

static void close_all(struct sim_warp_log *warp)
{
    for (size_t i = 0; i < open.request_count; i++)
        sim_count_request(warp, &open.requests[i]);
    for (size_t i = 0; i < open.visit_count; i++)
        sim_count_visit(warp, &open.visits[i]);
    open.request_count = open.visit_count = 0;
    sim_lookup_clear(&open.numbers, NULL);
}

/* ---- Accesses ----
 *
 * Compilers differ in two ways that must not show in the counts. For `p[i] = {x, y}` gcc stores
 * each field and clang the whole, so neighbouring fields stored by one line are joined. And only
 * one of them reads p[i] again in `y = ++p[i]` or `p[i] + p[i]`, so such a read is free. */

/** A struct moves in the widest pieces that its size and address allow. */
static unsigned piece_bytes(size_t bytes, size_t offset)
{
    return 1U << __builtin_ctzll(bytes | offset | WIDEST_ACCESS);
}

static void make_requests(const struct stretch *stretch, const struct sim_run *run,
                          unsigned repeating)
{
    const uint32_t *offsets = stretch->warp->rows[run->row];
    const uint64_t start = sim_request_address(run->latest->region, run->latest->high_offset);
    uint32_t bits = 0;
    SIM_EACH_LANE (lane, stretch->lanes)
        bits |= offsets[lane];
    for (unsigned left = stretch->lanes; left;) {
        struct sim_request request;
        request.lanes = left;
        request.lane_bytes = piece_bytes(run->bytes, offsets[__builtin_ctz(left)]);
        if (piece_bytes(run->bytes, bits) != piece_bytes(run->bytes, 0))
            SIM_EACH_LANE (lane, left)
                if (piece_bytes(run->bytes, offsets[lane]) != request.lane_bytes)
                    request.lanes &= ~(1U << lane);
        left &= ~request.lanes;
        request.tally = run->latest->tally;
        request.region = run->latest->region;
        request.is_plain = sim_is_plain(run->latest->kind);
        request.repeating_lanes = repeating & request.lanes;
        for (size_t done = 0; done < run->bytes; done += request.lane_bytes) {
            request.first_piece = done == 0;
            SIM_EACH_LANE (lane, request.lanes)
                request.addresses[lane] = start + offsets[lane] + done;
            join_request(stretch, &request, run->block, done);
        }
    }
}

/** Ends the run of accesses that may be joined, or that may repeat each other. */
static void end_run(const struct stretch *stretch)
{
    struct sim_run *run = &stretch->replay->run;
    if (run->is_held) {
        const size_t field = run->widest_field;
        run->bytes = (run->bytes + field - 1) / field * field; // With padding.
        make_requests(stretch, run, 0);
    }
    run->is_held = false;
    run->latest = NULL;
}

static bool on_one_line(const struct sim_event *a, const struct sim_event *b)
{
    return sim_on_one_line(a->tally->instruction, b->tally->instruction);
}

static size_t offset_of(const struct stretch *stretch, const struct sim_event *access,
                        unsigned lane)
{
    return access->high_offset + stretch->warp->rows[stretch->replay->row][lane];
}

static bool stores_next_field(const struct stretch *stretch, const struct sim_event *store)
{
    const struct sim_run *run = &stretch->replay->run;
    if (!store->field_gap || !run->is_held || store->region != run->latest->region)
        return false;
    const size_t offset = offset_of(stretch, store, (unsigned)__builtin_ctz(stretch->lanes));
    return store->bytes != sim_element_at(store->region, offset).bytes &&
           on_one_line(run->latest, store);
}

static unsigned repeating_lanes(const struct stretch *stretch, const struct sim_event *load)
{
    const struct sim_run *run = &stretch->replay->run;
    if (load->kind != SIM_READ || !run->latest || load->region != run->latest->region ||
        load->bytes != run->bytes || load->high_offset != run->latest->high_offset)
        return 0;
    const uint32_t *before = stretch->warp->rows[run->row];
    const uint32_t *now = stretch->warp->rows[stretch->replay->row];
    unsigned lanes = 0;
    SIM_EACH_LANE (lane, stretch->lanes)
        lanes |= (unsigned)(before[lane] == now[lane]) << lane;
    return lanes && on_one_line(run->latest, load) ? lanes : 0;
}

static void replay_access(const struct stretch *stretch, const struct sim_event *access)
{
    struct sim_replay *replay = stretch->replay;
    const struct sim_run mine = {access,
                                 replay->row,
                                 access->bytes,
                                 access->bytes,
                                 replay->position.block,
                                 access->kind == SIM_WRITE && access->bytes <= sizeof(double)};
    if (access->tally->operation == SIM_CONSTANT_LOAD) {
        make_requests(stretch, &mine, 0);
    } else if (stores_next_field(stretch, access)) {
        replay->run.bytes += access->field_gap - 1 + access->bytes;
        if (access->bytes > replay->run.widest_field)
            replay->run.widest_field = access->bytes;
    } else {
        const unsigned repeating = repeating_lanes(stretch, access);
        end_run(stretch);
        if (sim_is_plain(access->kind))
            replay->run = mine;
        if (!mine.is_held)
            make_requests(stretch, &mine, repeating);
    }
    replay->row++;
}

/* ---- Ways ---- */

static void replay_step(const struct stretch *stretch, struct sim_block_tally *entered)
{
    struct sim_replay *replay = stretch->replay;
    const struct sim_edge edge = sim_edge_to(&replay->position, entered->block);
    if (edge.starts_lap)
        end_run(stretch);
    if (replay->inside) {
        sim_note_edge(replay->inside, entered, edge.starts_lap);
        join_visit(stretch, (struct sim_visit){replay->inside, .next = entered});
    }
    sim_follow(&replay->position, edge);
    replay->inside = entered;
    join_visit(stretch,
               (struct sim_visit){entered, .lanes = stretch->lanes, .starts_lap = edge.starts_lap});
}

static void replay_until(const struct stretch *stretch, struct sim_way *way, size_t end)
{
    struct sim_path *path = stretch->warp->block->path;
    const unsigned followed = path ? path->rank - stretch->warp->threads->rank : ~0U;
    if (followed >= SIM_WARP_SIZE || !(stretch->lanes >> followed & 1))
        path = NULL;
    for (; way->replayed < end; way->replayed++) {
        const struct sim_event *event = way->events[way->replayed];
        if (path && (event->entered || event->tally))
            sim_extend_path(path, event, event->tally ? offset_of(stretch, event, followed) : 0);
        if (event->entered)
            replay_step(stretch, event->entered);
        else if (event->tally)
            replay_access(stretch, event);
        else
            end_run(stretch);
    }
}

/** Hands its lanes to each fork that starts where @p way now is. Returns where the next one does.
 */
static size_t start_forks(struct sim_way *way)
{
    size_t next = way->count;
    for (struct sim_way *fork = way->next; fork; fork = fork->next) {
        if (fork->parent != way)
            continue;
        if (fork->fork > way->replayed) {
            next = fork->fork < next ? fork->fork : next;
            continue;
        }
        fork->replay = way->replay;
        fork->replay.position = sim_copy_position(&way->replay.position);
        fork->parent = NULL;
        way->lanes &= ~fork->lanes;
    }
    return next;
}

static size_t events_left(const struct sim_way *way)
{
    return way->count - way->replayed + way->replay.run.is_held;
}

/** The longest way goes last, since nothing of the last need be kept for others to join. */
static struct sim_way *shortest_way(const struct sim_warp_log *warp, unsigned *unfinished)
{
    struct sim_way *shortest = NULL;
    *unfinished = 0;
    for (struct sim_way *way = warp->ways; way; way = way->next) {
        if (!events_left(way))
            continue;
        ++*unfinished;
        if (!way->parent && (!shortest || events_left(way) < events_left(shortest)))
            shortest = way;
    }
    return shortest;
}

void sim_replay_ways(struct sim_warp_log *warp)
{
    sim_end_ways(warp);
    unsigned lanes = 0, unfinished;
    for (const struct sim_way *way = warp->ways; way; way = way->next)
        lanes |= way->lanes;
    for (struct sim_way *way; (way = shortest_way(warp, &unfinished));) {
        const unsigned before = way->lanes;
        const size_t end = start_forks(way);
        if (way->lanes != before)
            continue;
        const struct stretch stretch = {warp, &way->replay, way->lanes, way->lanes == lanes,
                                        unfinished == 1 && end == way->count};
        replay_until(&stretch, way, end);
        if (end == way->count)
            end_run(&stretch);
    }
    for (struct sim_way *way = warp->ways; way; way = way->next)
        way->replay.run.latest = NULL;
    close_all(warp);
    sim_restart_ways(warp);
}

bool sim_replay_common_start(struct sim_warp_log *warp)
{
    struct sim_way *way = warp->ways;
    size_t end = way->count;
    SIM_EACH_LANE (lane, way->lanes)
        end = warp->lanes[lane].at < end ? warp->lanes[lane].at : end;
    while (end && !way->events[end - 1]->entered)
        end--;
    if (way->next || end <= way->count / 8)
        return false;
    const struct stretch stretch = {warp, &way->replay, way->lanes, true, true};
    replay_until(&stretch, way, end);
    end_run(&stretch);
    sim_drop_replayed(warp);
    return true;
}
