/** @file
 *  Records what each thread of one block, or of two, reads, writes and shuffles. */
#pragma once
#include "core/lookup.h"
#include "core/memory/access.h"
#include "tools/instructions.h"
#include "tools/loops.h"

/** A thread's events past this many are not recorded. */
enum { SIM_TRACED_EVENTS = 512 };
enum { SIM_RECORDED_BLOCKS = 2 };
/** Of a longer access, only this many bytes are followed from their writers to their readers. */
enum { SIM_LONGEST_FOLLOWED = 256 };

static inline size_t sim_followed_bytes(size_t bytes)
{
    return bytes < SIM_LONGEST_FOLLOWED ? bytes : SIM_LONGEST_FOLLOWED;
}

enum sim_event_kind {
    SIM_LOADED,
    SIM_STORED,
    SIM_UPDATED,  /**< By an atomic. Its value is what memory held afterwards. */
    SIM_PASSED,   /**< Into a shuffle or vote. */
    SIM_RECEIVED, /**< From a shuffle. */
    SIM_VOTED,    /**< The result of a vote, a match or a warp's reduction. */
    SIM_SYNCED_WARP,
    SIM_SYNCED_BLOCK
};

struct sim_value {
    unsigned char bytes[16]; /**< The first few, if it is larger. */
    size_t size;
    enum simcc_type type;
    bool is_struct; /**< SIMCC_BYTES without this means that the type is unknown. */
};

/** A barrier, a shuffle or a vote, which no thread leaves until all have come. */
struct sim_meeting {
    unsigned absent; /**< At first, all who take part. rows.c counts it down. */
    struct sim_meeting *next;
};

struct sim_event {
    enum sim_event_kind kind;
    enum simcc_warp_operation operation; /**< If it is part of a warp operation. */
    unsigned thread; /**< Its rank. The second block's threads are numbered after the first's. */
    unsigned turn;   /**< How many events of its thread were announced before it. */
    uint64_t time;   /**< The same for the whole recording. */
    const void *pc;
    int step; /**< The step of the trace that shows its value, or -1. */
    struct sim_instruction *instruction;
    struct sim_position position;
    struct sim_meeting *meeting; /**< The one that it leaves, or null. */

    const char *address; /**< Null unless it touches memory. */
    struct sim_value value;
    struct sim_value old_value; /**< Of an atomic. */
    bool adds;                  /**< It is an atomicAdd of `addend`. */
    uint64_t addend;
    bool value_is_due; /**< A store is announced before it happens. */
    bool was_read;

    struct sim_event *source; /**< What gave the value that it read. Null for input. */
    /** All that gave some of it: a wide load or a vote has several. */
    const struct sim_event **givers;
    size_t giver_count, giver_capacity;
    bool reads_past_cut;    /**< It reads what a recorded thread wrote after its record ended. */
    bool reads_other_block; /**< A block that is not recorded has changed the value meanwhile. */
    unsigned other_blocks_writes; /**< How often those have written its bytes. */

    /** Set this on the atomics that may change places with each other, before they are lined up. */
    bool commutes;
    struct sim_phase **phases; /**< See phases.h. */
    size_t phase_count;
    struct sim_event *before; /**< The same thread's previous event. */
    struct sim_group *group;  /**< With the other threads' events of this instruction and turn. */
    struct sim_row *row;      /**< With those that go at the same time. Null if it is left out. */
};

struct sim_history {
    struct sim_event *events[SIM_TRACED_EVENTS];
    unsigned count;
    bool cut;                       /**< The thread went on for longer. */
    struct sim_meeting *awaited_by; /**< The barrier that waited for it to exit, or null. */
};

struct sim_recording {
    uint64_t block_ranks[SIM_RECORDED_BLOCKS];
    unsigned block_count;
    unsigned threads;              /**< Of those blocks together. */
    unsigned most_events;          /**< Of each thread. */
    struct sim_history *histories; /**< One for each thread. */
    uint64_t clock;                /**< How many events there have been. */

    /* The rest belongs to recording.c. */
    const struct sim_block *blocks[SIM_RECORDED_BLOCKS]; /**< While they run. */
    unsigned ended;
    struct sim_position *positions;
    struct sim_lookup bytes; /**< Who last wrote each byte that these blocks have touched. */
    struct sim_meeting *meetings;
    struct sim_recording *next;
};

/** Call this as a launch begins, from a listener that hears before sim_recording_listener. */
struct sim_recording *sim_record_blocks(const uint64_t *ranks, unsigned count,
                                        unsigned most_events);

/** Which of the recorded blocks has this @p rank, or -1 if none has. */
int sim_recorded_block(const struct sim_recording *recording, uint64_t rank);

/** Which of the recorded blocks @p event is in. */
static inline unsigned sim_block_of(const struct sim_event *event)
{
    return event->thread / sim_grid.threads;
}

/** Like the address of a byte that @p block uses, but it differs between two blocks' copies of a
 *  shared variable. */
uint64_t sim_byte_key(const char *address, unsigned block);

/** Whether any listener has done so for this launch. */
bool sim_is_recording(void);
void sim_free_recording(struct sim_recording *recording);

static inline enum sim_event_kind sim_event_kind_of(const struct sim_access *access)
{
    if (sim_is_atomic(access->kind) && access->operation != SIMCC_ATOMIC_LOAD &&
        !sim_only_stores(access))
        return SIM_UPDATED;
    return sim_writes(access->kind) ? SIM_STORED : SIM_LOADED;
}
