#include "tools/trace/recording.h"
#include "core/events.h"
#include "core/memory/shared.h"
#include "platform/processes.h"

enum { LONGEST_FOLLOWED = 256 }; // Bytes of one access.

/* Those of the running launch: the trace and the stepper may want different blocks. */
static struct sim_recording *recordings;

/** The next event of @p thread, or null if it has had too many. */
static struct sim_event *record(struct sim_recording *recording, const struct sim_thread *thread,
                                struct sim_call call, enum sim_event_kind kind)
{
    struct sim_history *history = &recording->histories[thread->rank];
    if (history->count == recording->most_events) {
        history->cut = true;
        return NULL;
    }
    struct sim_event *event = ww_new(1, sizeof *event);
    *event = (struct sim_event){.kind = kind,
                                .thread = thread->rank,
                                .turn = history->count,
                                .time = recording->clock++,
                                .pc = call.pc,
                                .step = -1,
                                .instruction = sim_instruction_at(thread, call),
                                .position = sim_copy_position(&recording->positions[thread->rank])};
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
    struct sim_value value = {.size = size, .type = type};
    memcpy(value.bytes, address, size < sizeof value.bytes ? size : sizeof value.bytes);
    return value;
}

/* ---- Memory ---- */

/** What memory holds now, typed as its array's elements are if it is one of them. */
static struct sim_value value_of(const struct sim_access *access)
{
    const struct sim_element element = sim_element_at(access->region, access->offset);
    const bool whole = element.bytes == access->bytes;
    struct sim_value value =
        value_at(sim_address_of(access), access->bytes,
                 whole || element.type >= SIMCC_HALVES ? element.type : SIMCC_BYTES);
    value.is_struct = whole && element.type == SIMCC_BYTES;
    return value;
}

/** Takes a store's value from memory, where it lies until the next store to the same place. */
static void settle(const struct sim_recording *recording, struct sim_event *store)
{
    if (!store || !store->value_is_due)
        return;
    const struct sim_region *region = sim_region_at(store->address);
    const char *bytes = sim_bytes_in(recording->block, store->address);
    if (region && !region->freed)
        memcpy(store->value.bytes, value_at(bytes, store->value.size, SIMCC_BYTES).bytes,
               sizeof store->value.bytes);
    store->value_is_due = false;
}

/** @p writer is null if the store is not recorded. */
static void note_writer(struct sim_recording *recording, const char *address, size_t bytes,
                        struct sim_event *writer)
{
    for (size_t i = 0; i < bytes && i < LONGEST_FOLLOWED; i++) {
        const uintptr_t key = (uintptr_t)address + i;
        settle(recording, sim_lookup_get(&recording->writers, key));
        if (writer)
            sim_lookup_put(&recording->writers, key, writer);
        else
            sim_lookup_remove(&recording->writers, key);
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
    }
}

static void record_access(struct sim_recording *recording, const struct sim_access *access)
{
    if (access->region->owner && sim_current->block != recording->block)
        return;
    const char *address = sim_address_of(access);
    const enum sim_event_kind kind = access->kind == SIM_ATOMIC_WRITE ? SIM_UPDATED
                                     : sim_writes(access->kind)       ? SIM_STORED
                                                                      : SIM_LOADED;
    struct sim_event *event = sim_current->block == recording->block
                                  ? record(recording, sim_current, access->call, kind)
                                  : NULL;
    for (size_t i = 0; event && kind != SIM_STORED && i < access->bytes && i < LONGEST_FOLLOWED;
         i++)
        add_giver(event, sim_lookup_get(&recording->writers, (uintptr_t)address + i));
    if (kind != SIM_LOADED)
        note_writer(recording, address, access->bytes, event);
    if (!event)
        return;
    event->address = address;
    event->value = value_of(access);
    event->value_is_due = kind != SIM_LOADED;
    if (kind == SIM_LOADED) {
        event->source = sim_lookup_get(&recording->writers, (uintptr_t)address);
        if (event->source)
            event->source->was_read = true;
        put_load_first(&recording->histories[event->thread]);
    }
}

/* ---- Meetings ---- */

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
    if (operation == SIMCC_SYNCWARP) {
        SIM_EACH_LANE (lane, present)
            record(recording, &lanes[lane], lanes[lane].call, SIM_SYNCED_WARP);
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
    for (unsigned i = 0; i < count; i++) {
        if (!passed[i])
            continue;
        const struct sim_tile_request *request = tile[i].request.tile;
        struct sim_event *event =
            record_value(recording, &tile[i], SIM_RECEIVED, SIMCC_SHUFFLE,
                         value_at(request->result, request->bytes, SIMCC_BYTES));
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
    for (const struct sim_thread *thread = threads; thread < threads + count; thread++)
        if (thread->wait != SIM_EXITED)
            record(recording, thread, thread->call,
                   count < sim_grid.threads ? SIM_SYNCED_WARP : SIM_SYNCED_BLOCK);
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
    EACH_RECORDING (recording)
        if (block->rank == recording->block_rank)
            recording->block = block;
}

static void end_block(struct sim_block *block)
{
    EACH_RECORDING (recording) {
        if (block != recording->block)
            continue;
        for (unsigned rank = 0; rank < sim_grid.threads; rank++) {
            for (unsigned i = 0; i < recording->histories[rank].count; i++)
                settle(recording, recording->histories[rank].events[i]);
            sim_free_position(&recording->positions[rank]);
        }
        sim_lookup_clear(&recording->writers, NULL);
        recording->block = NULL;
    }
}

static void hear_step(struct sim_call call)
{
    EACH_RECORDING (recording) {
        struct sim_position *position = &recording->positions[sim_current->rank];
        if (recording->block == sim_current->block)
            sim_follow(position, sim_edge_from(position, call));
    }
}

static void hear_access(const struct sim_access *access)
{
    EACH_RECORDING (recording)
        if (recording->block)
            record_access(recording, access);
}

static void hear_warp_operation(const struct sim_thread *lanes, unsigned present)
{
    EACH_RECORDING (recording)
        if (recording->block == lanes->block)
            record_warp_operation(recording, lanes, present);
}

static void hear_meeting(const struct sim_block *block, unsigned first, unsigned count,
                         bool shuffle)
{
    EACH_RECORDING (recording)
        if (recording->block == block)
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

struct sim_recording *sim_record_block(uint64_t block_rank, unsigned most_events)
{
    struct sim_recording *recording = ww_new(1, sizeof *recording);
    *recording = (struct sim_recording){
        .block_rank = block_rank,
        .most_events = most_events,
        .histories = ww_new(sim_grid.threads, sizeof *recording->histories),
        .positions = ww_new(sim_grid.threads, sizeof *recording->positions),
        .next = recordings,
    };
    return recordings = recording;
}

void sim_free_recording(struct sim_recording *recording)
{
    recordings = NULL; // The launch is over.
    for (unsigned rank = 0; rank < sim_grid.threads; rank++) {
        for (unsigned i = 0; i < recording->histories[rank].count; i++) {
            struct sim_event *event = recording->histories[rank].events[i];
            sim_free_position(&event->position);
            free(event->givers);
            free(event);
        }
    }
    free(recording->histories);
    free(recording->positions);
    free(recording);
}
