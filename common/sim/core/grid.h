/** @file
 *  The running launch: its threads, warps and blocks. Only one launch runs at a time. */
#pragma once
#include "core/fatal.h"
#include "core/place.h"
#include "simcc/core.h"

enum { SIM_WARP_SIZE = 32, SIM_MAX_THREADS = 1024, SIM_MAX_BLOCKS = 1 << 25 };
enum { SIM_NAMED_BARRIERS = 16 };

/** Blocks and regions have this many pointers for listeners to hang their own state on. */
enum { SIM_ATTACHMENTS = 4 };

enum sim_wait {
    SIM_RUNNABLE,
    SIM_AT_SYNCTHREADS,
    SIM_AT_GROUP_SYNC,
    SIM_AT_GRID_SYNC,
    SIM_AT_WIDE_TILE,
    SIM_AT_NAMED_BARRIER,
    SIM_AT_WARP_OPERATION,
    SIM_AT_ACTIVE_MASK,
    SIM_EXITED
};

struct sim_thread;

/** A warp operation that brings its own rule. Each lane has one, at the start of its operands. */
struct sim_collective {
    const char *name;
    void (*carry_out)(struct sim_thread *lanes, unsigned present);
    uint64_t key; /**< Lanes meet only if they agree in this and in the rule. */
};

/** One lane's part in a warp operation. */
struct sim_warp_request {
    union {
        unsigned long long value;
        struct sim_collective *collective; /**< Of SIMCC_COLLECTIVE. */
    };
    unsigned long long result; /**< For SIMCC_COLLECTIVE, the lanes that were not live. */
    enum simcc_warp_operation operation;
    enum simcc_type type;
    unsigned mask, bytes;
    int source; /**< For a shuffle, the lane it reads: its own if the source is out of range. */
    bool lacks_source; /**< That lane is not in the mask, or has exited. */
};

/** One thread's part in a barrier or shuffle of a tile wider than a warp. */
struct sim_tile_request {
    unsigned first, count, source;
    const void *mine; /**< Null for a barrier. */
    void *result;
    size_t bytes;
};

struct sim_thread {
    void *context; /**< Its fiber, while it does not run. */
    char *stack;   /**< The low end of its stack. Null until it first runs. */
    struct sim_thread *next;
    struct sim_block *block;
    struct simcc_dim index;
    unsigned rank;
    enum sim_wait wait;
    unsigned short last_error; /**< For a kernel's own cudaGetLastError. */
    unsigned short failed_in;  /**< The low bits of the rank of the block that has that error. */
    struct sim_call call;      /**< Where it last waited or gave way. */
    union {
        struct sim_warp_request *warp;
        struct sim_tile_request *tile;
        unsigned together;      /**< The answer to `__activemask`. */
    } request;                  /**< On its own stack, while it waits. */
    uint64_t looks;             /**< Unchecked: 16 bits for each of its latest reads of flags. */
    struct simcc_local *locals; /**< Its variables that are being checked, innermost first. */
    struct simcc_trail *trail;  /**< Null unless it is in code that may ask who is with it. */
};

struct sim_queue {
    struct sim_thread *head, *tail;
};

struct sim_warp {
    unsigned live;                /**< Lanes that exist and have not exited. */
    unsigned waiting;             /**< Lanes at a warp operation that is not complete. */
    unsigned asking;              /**< Lanes that wait to learn who is with them. */
    unsigned spinning;            /**< Lanes that those have waited for in vain. */
    unsigned short votes, voters; /**< At the named barrier that it last waited at. */
};

struct sim_named_barrier {
    unsigned threads;  /**< That it waits for, or 0 for the whole block. */
    unsigned arrivals; /**< Of warps. */
    unsigned waiting;  /**< A bit for each of them that waits. */
    unsigned short votes, voters;
};

struct sim_barrier {
    struct sim_queue waiting;
    unsigned arrived;
    int votes, result;
    uintptr_t path; /**< The first arrival's sim_call_path(). */
    bool grid_wide;
};

/** A place for one resident block. The blocks of a launch take these over from each other. */
struct sim_block {
    struct sim_queue ready;
    struct sim_barrier barrier;
    struct sim_region *shared; /**< Its shared variables, linked by `next`. */
    /** A fresh block's hold only poison. While it takes turns, each has a recent copy aside. */
    enum { SIM_FRESH, SIM_IN_PLACE, SIM_TAKING_TURNS } shared_state;
    bool has_presumed; /**< The slot has any variables that it may use unannounced. */
    struct sim_thread *threads;
    void *host_context; /**< During its turn, what is resumed when that ends. */
    unsigned live;
    unsigned partial_waiters; /**< Threads at a wide tile, and warps at a named barrier. */
    unsigned slot;            /**< Its position in sim_grid.slots. */
    unsigned turns;           /**< How many whole turns it has used up. */
    uint64_t grid_barriers;   /**< Unchecked: how many it has come to. */
    uint64_t work;            /**< Steps run in this slot. The slot with the least runs next. */
    uint64_t rank;
    struct simcc_dim index;
    void *attached[SIM_ATTACHMENTS];
    /** The state of a tool that is told of all of this block's steps and accesses, or null. */
    void *follower;
    struct sim_warp warps[SIM_MAX_THREADS / SIM_WARP_SIZE];
    bool has_named_barriers;
    struct sim_named_barrier named[SIM_NAMED_BARRIERS];
};

/** Reasons why an access may not take the hooks' shortcut. */
enum sim_detour {
    SIM_WATCHED = 1,
    SIM_CALL_IS_DUE = 2,
    SIM_REHEARSING = 4,
    SIM_UNCHECKED = 8,
    SIM_BAD_INDEX = 16,
    SIM_FOREIGN_POINTER = 32,
    SIM_FOLLOWED = 64, /**< The running block has a follower. */
    SIM_MARKED_NAN = 1 << 9,
    SIM_ON_TRIAL = 1 << 10,
    SIM_NAMES_WATCHED = 1 << 11,
    SIM_CLOCKED = 1 << 12, /**< A thread has read its clock, which must hear of each access. */
    SIM_WRAPPED_INDEX = 1 << 13
};

/** How far the latest rehearsal got. */
struct sim_rehearsal_end {
    uint64_t step;
    const void *pc;  /**< Where its steps ran out, if they did. */
    bool met_others; /**< It has passed a barrier or a warp operation. */
};

struct sim_grid {
    const struct simcc_launch *launch;
    uint64_t serial;          /**< Counts the program's launches, from 1. */
    struct sim_place place;   /**< Of the launch. */
    unsigned threads;         /**< In each block. */
    uint64_t blocks, started; /**< In the grid, and begun so far. */
    uint64_t unchecked;       /**< How many of those were left unchecked. */
    struct sim_block *slots;
    unsigned slot_count;
    unsigned first_slots; /**< Only these are used, until their blocks seem to wait for others. */
    uint64_t at_grid_barrier;
    size_t shared_limit;
    uintptr_t kernel_return; /**< Where the kernel returns to: all frames beyond are ours. */
    unsigned detours;        /**< A set of sim_detour. */
    void (*due_call)(void);  /**< With SIM_CALL_IS_DUE. */
    void *after_rehearsal;   /**< With SIM_REHEARSING, the context that is resumed at its end. */
    struct sim_rehearsal_end rehearsal_end;
    bool watches_steps;   /**< Each step is announced. */
    bool starts_in_order; /**< Whatever the seed. */
    /** An unchecked block has fenced, and so may have ordered checked ones in a way unseen. */
    bool has_unchecked_fences;
    bool is_refused; /**< A block has asked for more shared memory than it may have. */
    /** It has done more than use memory: it has printed, say, or read a clock. */
    bool has_effects;
    bool has_volatile_writes, stopped;
};

extern struct sim_grid sim_grid;
/** The running GPU thread, or null in host code. */
extern SIM_PER_CORE struct sim_thread *sim_current;
extern SIM_PER_CORE struct simcc_dim threadIdx, blockIdx;
extern struct simcc_dim blockDim, gridDim;

/** sim_current, for a call that only a kernel may make. nvcc refuses such a call in host code. */
static inline struct sim_thread *sim_calling_thread(void)
{
    if (!sim_current)
        sim_give_up("host code calls a barrier, warp operation, atomic or fence: only kernels can");
    return sim_current;
}

/** Whether unchecked blocks are running, on any core. No checked one runs meanwhile. */
static inline bool sim_is_unchecked(void)
{
    return sim_grid.detours & SIM_UNCHECKED;
}

/** See threads/rehearsal.h. */
static inline bool sim_is_rehearsing(void)
{
    return sim_grid.detours & SIM_REHEARSING;
}

/** The same, for a barrier or a warp operation to ask. */
static inline bool sim_rehearses_meeting(void)
{
    if (sim_is_rehearsing())
        sim_grid.rehearsal_end.met_others = true;
    return sim_is_rehearsing();
}

/** See threads/trial.h. */
static inline bool sim_is_on_trial(void)
{
    return sim_grid.detours & SIM_ON_TRIAL;
}

/** For code that may run while another core stops the launch. */
static inline bool sim_is_stopped(void)
{
    return __atomic_load_n(&sim_grid.stopped, __ATOMIC_RELAXED);
}

static inline void sim_push_back(struct sim_queue *queue, struct sim_thread *thread)
{
    thread->next = NULL;
    *(queue->head ? &queue->tail->next : &queue->head) = thread;
    queue->tail = thread;
}

/** Moves all of @p front to the front of @p queue. */
static inline void sim_prepend(struct sim_queue *queue, struct sim_queue *front)
{
    if (!front->head)
        return;
    front->tail->next = queue->head;
    if (!queue->head)
        queue->tail = front->tail;
    queue->head = front->head;
    front->head = NULL;
}

static inline unsigned sim_lane(const struct sim_thread *thread)
{
    return thread->rank % SIM_WARP_SIZE;
}

static inline struct sim_warp *sim_warp_of(const struct sim_thread *thread)
{
    return &thread->block->warps[thread->rank / SIM_WARP_SIZE];
}

/** Lane 0 of the warp that holds @p thread. The other lanes follow it in memory. */
static inline struct sim_thread *sim_lanes_of(const struct sim_thread *thread)
{
    return &thread->block->threads[thread->rank - sim_lane(thread)];
}

/** What a lane has brought to the SIMCC_COLLECTIVE at which it waits. */
static inline void *sim_collective_of(const struct sim_thread *lane)
{
    return lane->request.warp->collective;
}

static inline uint64_t sim_volume(struct simcc_dim shape)
{
    const uint64_t area = (uint64_t)shape.x * shape.y;
    return shape.z && area > UINT64_MAX / shape.z ? UINT64_MAX : area * shape.z;
}

/** A number that differs between two calls if any of the calls that led to them differ. It walks
 *  the stack quickly enough to do so at every barrier. */
static inline uintptr_t sim_call_path(const struct sim_thread *thread, struct sim_call call)
{
    uintptr_t path = (uintptr_t)call.pc;
    const struct sim_frame *frame = call.frame;
    while (sim_is_frame_on(thread->stack, frame) &&
           frame->return_address != sim_grid.kernel_return) {
        path = path * 1000003 + frame->return_address;
        frame = sim_outer_frame(frame);
    }
    return path;
}

/** How many blocks of @p launch the card holds at a time. */
unsigned sim_resident_blocks(const struct simcc_launch *launch);
/** Sets sim_grid's slot_count and first_slots. */
void sim_count_slots(void);
/** The number of SMs, for a call that tells it to the program. */
int sim_tell_sms(void);
/** How much of an SM's shared memory is taken by a block that asks for these @p bytes. */
size_t sim_shared_taken(size_t bytes);

/** The coordinates of the thread or block with this @p rank. */
static inline struct simcc_dim sim_index_of(uint64_t rank, struct simcc_dim shape)
{
    return (struct simcc_dim){(unsigned)(rank % shape.x), (unsigned)(rank / shape.x % shape.y),
                              (unsigned)(rank / shape.x / shape.y)};
}

/** Runs the statement that follows once for each set bit of @p mask, lowest first. */
#define SIM_EACH_LANE(lane, mask)                                                                  \
    for (unsigned lane##_rest = (mask), lane;                                                      \
         lane##_rest && ((lane) = (unsigned)__builtin_ctz(lane##_rest), true);                     \
         lane##_rest &= lane##_rest - 1)
