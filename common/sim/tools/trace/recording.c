#include "tools/trace/recording.h"
#include "core/events.h"
#include "core/memory/shared.h"
#include "platform/processes.h"

/* Those of the running launch: the trace and the stepper may want different blocks. */
static struct sim_recording *recordings;

int sim_recorded_block(const struct sim_recording *recording, uint64_t rank)
{
    for (unsigned block = 0; block < recording->block_count; block++)
        if (recording->block_ranks[block] == rank)
            return (int)block;
    return -1;
}

static bool is_recorded(const struct sim_recording *recording, const struct sim_block *block)
{
    return sim_recorded_block(recording, block->rank) >= 0;
}

static unsigned number_of(const struct sim_recording *recording, const struct sim_thread *thread)
{
    return sim_recorded_block(recording, thread->block->rank) * sim_grid.threads + thread->rank;
}

/** The next event of @p thread, or null if it has had too many. */
static struct sim_event *record(struct sim_recording *recording, const struct sim_thread *thread,
                                struct sim_call call, enum sim_event_kind kind)
{
    const unsigned number = number_of(recording, thread);
    struct sim_history *history = &recording->histories[number];
    if (history->count == recording->most_events) {
        history->cut = true;
        return NULL;
    }
    struct sim_event *event = ww_new(1, sizeof *event);
    *event =
        (struct sim_event){.kind = kind,
                           .thread = number,
                           .turn = history->count,
                           .time = recording->clock++,
                           .pc = call.pc,
                           .step = -1,
                           .before = history->count ? history->events[history->count - 1] : NULL,
                           .instruction = sim_instruction_at(thread, call),
                           .position = sim_copy_position(&recording->positions[number])};
    history->events[history->count++] = event;
    return event;
}

static void add_giver(struct sim_event *read, const struct sim_event *giver)
{
    if (!read || !giver || (read->giver_count && read->givers[read->giver_count - 1] == giver))
        return;
    WW_PUSH(read->givers, read->giver_count, read->giver_capacity, giver);
}

static struct sim_value value_at(const void *address, size_t size, enum simcc_type type)
{
    struct sim_value value = {.size = size, .type = type == SIMCC_ANY_POINTER ? SIMCC_BYTES : type};
    memcpy(value.bytes, address, size < sizeof value.bytes ? size : sizeof value.bytes);
    return value;
}

/* ---- Memory ---- */

struct byte {
    struct sim_event *writer;
    enum { AS_FOUND, BY_WRITER, PAST_CUT, BY_OTHER_BLOCK } written;
    unsigned other_blocks_writes;
};

uint64_t sim_byte_key(const char *address, unsigned block)
{
    const struct sim_region *region = block ? sim_region_at(address) : NULL;
    return (uintptr_t)address ^ (uint64_t)(region && region->owner ? block : 0) << 62;
}

/** What memory holds now, typed as its array's elements are if it is one of them. */
static struct sim_value value_of(const struct sim_access *access)
{
    const struct sim_element element = sim_element_at(access->region, access->offset);
    const bool whole = element.bytes == access->bytes;
    struct sim_value value =
        value_at(sim_address_of(access), access->bytes,
                 whole || element.type >= SIMCC_HALVES ? element.type : SIMCC_BYTES);
    value.is_struct = whole && value.type == SIMCC_BYTES;
    return value;
}

/** Takes a store's value from memory, where it lies until the next store to the same place. */
static void settle(const struct sim_recording *recording, struct sim_event *store)
{
    if (!store || !store->value_is_due)
        return;
    const struct sim_region *region = sim_region_at(store->address);
    const char *bytes = sim_bytes_in(recording->blocks[sim_block_of(store)], store->address);
    if (region && !region->freed)
        memcpy(store->value.bytes, value_at(bytes, store->value.size, SIMCC_BYTES).bytes,
               sizeof store->value.bytes);
    store->value_is_due = false;
}

static void note_other_blocks_write(struct sim_recording *recording,
                                    const struct sim_access *access)
{
    for (size_t i = 0; i < sim_followed_bytes(access->bytes); i++) {
        struct byte *byte =
            sim_lookup_get(&recording->bytes, (uintptr_t)sim_address_of(access) + i);
        if (!byte)
            continue;
        settle(recording, byte->writer);
        *byte = (struct byte){NULL, BY_OTHER_BLOCK, byte->other_blocks_writes + 1};
    }
}

/** @p event is null if it is past the end of its thread's record. */
static void follow_byte(struct sim_recording *recording, struct byte *byte,
                        enum sim_event_kind kind, struct sim_event *event)
{
    if (event)
        event->other_blocks_writes += byte->other_blocks_writes;
    if (event && kind != SIM_STORED) {
        add_giver(event, byte->writer);
        event->reads_past_cut |= byte->written == PAST_CUT;
        event->reads_other_block |= byte->written == BY_OTHER_BLOCK;
    }
    if (kind != SIM_LOADED) {
        settle(recording, byte->writer);
        byte->writer = event;
        byte->written = event ? BY_WRITER : PAST_CUT;
    }
}

/** gcc announces the store of a struct's copy before its load. */
static void put_load_first(struct sim_history *history)
{
    if (history->count < 2)
        return;
    struct sim_event **last_two = &history->events[history->count - 2];
    struct sim_event *store = last_two[0], *load = last_two[1];
    if (store->kind == SIM_STORED && store->value.type == SIMCC_BYTES &&
        store->value.size == load->value.size && store->position.block == load->position.block &&
        store->position.key == load->position.key && load->source != store &&
        sim_on_one_line(store->instruction, load->instruction)) {
        last_two[0] = load;
        last_two[1] = store;
        load->before = store->before;
        store->before = load;
    }
}

static void record_access(struct sim_recording *recording, const struct sim_access *access)
{
    const enum sim_event_kind kind = access->kind == SIM_ATOMIC_WRITE ? SIM_UPDATED
                                     : sim_writes(access->kind)       ? SIM_STORED
                                                                      : SIM_LOADED;
    struct sim_event *event = record(recording, sim_current, access->call, kind);
    const uint64_t key = sim_byte_key(sim_address_of(access),
                                      sim_recorded_block(recording, sim_current->block->rank));
    for (size_t i = 0; i < sim_followed_bytes(access->bytes); i++) {
        struct byte *byte = event || kind != SIM_LOADED
                                ? sim_lookup_item(&recording->bytes, key + i, sizeof *byte)
                                : NULL;
        if (event && kind == SIM_LOADED && i == 0)
            event->source = byte->writer;
        follow_byte(recording, byte, kind, event);
    }
    if (!event)
        return;
    event->address = sim_address_of(access);
    event->value = event->old_value = value_of(access);
    event->value_is_due = kind != SIM_LOADED;
    event->adds = kind == SIM_UPDATED && access->operation == SIMCC_ATOMIC_ADD;
    event->addend = access->operand;
    if (event->source)
        event->source->was_read = true;
    if (kind == SIM_LOADED)
        put_load_first(&recording->histories[event->thread]);
}

/* ---- Meetings ---- */

static struct sim_meeting *new_meeting(struct sim_recording *recording)
{
    struct sim_meeting *meeting = ww_new(1, sizeof *meeting);
    meeting->next = recording->meetings;
    return recording->meetings = meeting;
}

/** A thread that has no @p event for it, since its record is full, stays absent. */
static void attend(struct sim_meeting *meeting, struct sim_event *event)
{
    meeting->absent++;
    if (event)
        event->meeting = meeting;
}

static struct sim_event *record_value(struct sim_recording *recording,
                                      const struct sim_thread *thread, enum sim_event_kind kind,
                                      enum simcc_warp_operation operation, struct sim_value value)
{
    struct sim_event *event = record(recording, thread, thread->call, kind);
    if (event) {
        event->operation = operation;
        event->value = value;
    }
    return event;
}

static struct sim_value result_of(const struct sim_warp_request *request)
{
    const bool is_vote = request->operation > SIMCC_SHUFFLE_XOR &&
                         request->operation < SIMCC_REDUCE_ADD; // It gives a mask, or 0 or 1.
    return is_vote ? value_at(&request->result, sizeof(unsigned), SIMCC_UNSIGNED)
                   : value_at(&request->result, request->bytes, request->type);
}

static void record_warp_operation(struct sim_recording *recording, const struct sim_thread *lanes,
                                  unsigned present)
{
    const enum simcc_warp_operation operation =
        lanes[__builtin_ctz(present)].request.warp->operation;
    struct sim_meeting *meeting = new_meeting(recording);
    if (operation == SIMCC_SYNCWARP) {
        SIM_EACH_LANE (lane, present)
            attend(meeting, record(recording, &lanes[lane], lanes[lane].call, SIM_SYNCED_WARP));
        return;
    }
    struct sim_event *passed[SIM_WARP_SIZE] = {0};
    SIM_EACH_LANE (lane, present) {
        const struct sim_warp_request *request = lanes[lane].request.warp;
        passed[lane] = record_value(recording, &lanes[lane], SIM_PASSED, operation,
                                    value_at(&request->value, request->bytes, request->type));
    }
    const bool shuffle = operation <= SIMCC_SHUFFLE_XOR;
    SIM_EACH_LANE (lane, present) {
        const struct sim_warp_request *request = lanes[lane].request.warp;
        struct sim_event *event =
            record_value(recording, &lanes[lane], shuffle ? SIM_RECEIVED : SIM_VOTED, operation,
                         result_of(request));
        attend(meeting, event);
        if (event && shuffle)
            event->source = passed[request->source];
        SIM_EACH_LANE (giver, shuffle ? 1U << request->source : present)
            add_giver(event, passed[giver]);
    }
}

static void record_tile_shuffle(struct sim_recording *recording, const struct sim_thread *tile,
                                unsigned count)
{
    static struct sim_event *passed[SIM_MAX_THREADS];
    for (unsigned i = 0; i < count; i++) {
        const struct sim_tile_request *request = tile[i].request.tile;
        passed[i] = tile[i].wait == SIM_EXITED
                        ? NULL
                        : record_value(recording, &tile[i], SIM_PASSED, SIMCC_SHUFFLE,
                                       value_at(request->mine, request->bytes, SIMCC_BYTES));
    }
    struct sim_meeting *meeting = new_meeting(recording);
    for (unsigned i = 0; i < count; i++) {
        if (tile[i].wait == SIM_EXITED)
            continue;
        const struct sim_tile_request *request = tile[i].request.tile;
        struct sim_event *event =
            record_value(recording, &tile[i], SIM_RECEIVED, SIMCC_SHUFFLE,
                         value_at(request->result, request->bytes, SIMCC_BYTES));
        attend(meeting, event);
        if (event && request->source < count)
            add_giver(event, event->source = passed[request->source]);
    }
}

static void record_meeting(struct sim_recording *recording, const struct sim_block *block,
                           unsigned first, unsigned count, bool shuffle)
{
    const struct sim_thread *threads = &block->threads[first];
    if (shuffle) {
        record_tile_shuffle(recording, threads, count);
        return;
    }
    const enum sim_event_kind kind = count < sim_grid.threads ? SIM_SYNCED_WARP : SIM_SYNCED_BLOCK;
    struct sim_meeting *meeting = new_meeting(recording);
    for (const struct sim_thread *thread = threads; thread < threads + count; thread++) {
        struct sim_history *history = &recording->histories[number_of(recording, thread)];
        if (thread->wait != SIM_EXITED) {
            attend(meeting, record(recording, thread, thread->call, kind));
        } else if (!history->awaited_by) {
            history->awaited_by = meeting;
            meeting->absent++;
        }
    }
}

/* ---- Listening ---- */

/* A copy of the process has no use for them. */
#define EACH_RECORDING(each)                                                                       \
    for (struct sim_recording * (each) = recordings; (each) && !sim_is_copy; (each) = (each)->next)

bool sim_is_recording(void)
{
    return recordings != NULL;
}

static void begin_block(struct sim_block *block)
{
    EACH_RECORDING (recording) {
        const int which = sim_recorded_block(recording, block->rank);
        if (which >= 0)
            recording->blocks[which] = block;
    }
}

static void end_block(struct sim_block *block)
{
    EACH_RECORDING (recording) {
        const int which = sim_recorded_block(recording, block->rank);
        if (which < 0)
            continue;
        const unsigned first = which * sim_grid.threads;
        for (unsigned thread = first; thread < first + sim_grid.threads; thread++) {
            for (unsigned i = 0; i < recording->histories[thread].count; i++)
                settle(recording, recording->histories[thread].events[i]);
            sim_free_position(&recording->positions[thread]);
        }
        recording->ended++;
    }
}

static void hear_step(struct sim_call call)
{
    EACH_RECORDING (recording) {
        if (!is_recorded(recording, sim_current->block))
            continue;
        struct sim_position *position = &recording->positions[number_of(recording, sim_current)];
        sim_follow(position, sim_edge_from(position, call));
    }
}

static void hear_access(const struct sim_access *access)
{
    EACH_RECORDING (recording) {
        if (is_recorded(recording, sim_current->block))
            record_access(recording, access);
        else if (recording->ended < recording->block_count && sim_writes(access->kind) &&
                 !access->region->owner)
            note_other_blocks_write(recording, access);
    }
}

static void hear_warp_operation(const struct sim_thread *lanes, unsigned present)
{
    EACH_RECORDING (recording)
        if (is_recorded(recording, lanes->block))
            record_warp_operation(recording, lanes, present);
}

static void hear_meeting(const struct sim_block *block, unsigned first, unsigned count,
                         bool shuffle)
{
    EACH_RECORDING (recording)
        if (is_recorded(recording, block))
            record_meeting(recording, block, first, count, shuffle);
}

const struct sim_listener sim_recording_listener = {
    .begin_launch = sim_is_recording,
    .begin_block = begin_block,
    .end_block = end_block,
    .step = hear_step,
    .access = hear_access,
    .warp_operation = hear_warp_operation,
    .meeting = hear_meeting,
};

struct sim_recording *sim_record_blocks(const uint64_t *ranks, unsigned count, unsigned most_events)
{
    struct sim_recording *recording = ww_new(1, sizeof *recording);
    const unsigned threads = count * sim_grid.threads;
    *recording = (struct sim_recording){
        .block_count = count,
        .threads = threads,
        .most_events = most_events,
        .histories = ww_new(threads, sizeof *recording->histories),
        .positions = ww_new(threads, sizeof *recording->positions),
        .next = recordings,
    };
    memcpy(recording->block_ranks, ranks, count * sizeof *ranks);
    return recordings = recording;
}

void sim_free_recording(struct sim_recording *recording)
{
    recordings = NULL; // The launch is over.
    for (unsigned thread = 0; thread < recording->threads; thread++) {
        for (unsigned i = 0; i < recording->histories[thread].count; i++) {
            struct sim_event *event = recording->histories[thread].events[i];
            sim_free_position(&event->position);
            free(event->givers);
            free(event->phases);
            free(event);
        }
    }
    for (struct sim_meeting *meeting = recording->meetings, *next; meeting; meeting = next) {
        next = meeting->next;
        free(meeting);
    }
    sim_lookup_clear(&recording->bytes, free);
    free(recording->histories);
    free(recording->positions);
    free(recording);
}
